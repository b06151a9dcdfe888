//! Floats give the host's results on every machine, with an FPU and without.

use mode13_emulator_tests::*;
use std::{env, fs, process::Command};

fn check(args: &[&str]) -> Program {
    Program::new(build("floats")).args(args.iter().copied())
}

fn machines() -> Vec<Machine> {
    let mut machines = Machine::matrix();
    // XMS changes nothing that floats depend on.
    machines.retain(|machine| machine.memory != Memory::Xms);
    machines.push(Machine::dosbox());
    machines
}

/// What the program's `orbit` gives, and that it never gave anything else.
fn orbit() -> String {
    format!("{} 0", floats::orbit(200))
}

/// `FLOAT_ROUNDS=200000` tries more operands.
#[test]
fn results_are_the_hosts_and_the_same_bits_everywhere() {
    let rounds = env::var("FLOAT_ROUNDS").unwrap_or("3000".into());
    let mut expected = Vec::new();
    let mut expect = |name: &str, digest: floats::Digest| {
        expected.push(format!("{name} {}", digest.values));
    };
    floats::singles(rounds.parse().unwrap(), &mut expect);
    floats::doubles(rounds.parse().unwrap(), &mut expect);
    expected.push("waves 0".into());

    let mut first = None;
    on_each(machines(), |machine| {
        let programs = [check(&["results", &rounds]), check(&["handler"])];
        let runs = machine.run_clean_in(folder(), programs);
        let lines = runs[0].stdout.lines();
        let values: Vec<_> = lines.map(|line| line.rsplit_once(' ').unwrap().0).collect();
        assert_eq!(values, expected);
        assert_eq!(first.get_or_insert(runs[0].stdout.clone()), &runs[0].stdout);
        assert_eq!(runs[1].stdout.trim(), orbit(), "{}", runs[1]);
    });
}

#[test]
fn the_fpu_is_left_as_found_and_set_up_again_after_real_mode() {
    let mut machines = machines();
    // A DPMI host resets the FPU itself.
    machines.retain(|machine| machine.cpu == Cpu::I486 && machine.memory != Memory::Dpmi);
    on_each(machines, |machine| {
        let names = ["odd", "state", "child", "state", "panic", "state"];
        let runs = machine.run_in(folder(), names.map(|name| check(&[name])));
        assert_eq!(runs[2].stdout.trim(), orbit(), "{}", runs[2]);
        assert!(runs[4].stderr.contains("4.5"), "{}", runs[4]);
        for run in [&runs[1], &runs[3], &runs[5]] {
            assert_eq!(run.stdout.trim(), 0x0B7F_3000.to_string());
        }
    });
}

#[test]
fn software_takes_over_when_cr0_denies_the_fpu() {
    let mut machines = machines();
    machines.retain(|machine| matches!(machine.memory, Memory::Raw));
    on_each(machines, |machine| {
        // The first sets TS in mid-run, so that the second starts with it.
        let names = ["taken", "handler", "set-em", "handler"];
        let runs = machine.run_in(folder(), names.map(|name| check(&[name])));
        for run in [&runs[0], &runs[1], &runs[3]] {
            assert_eq!(run.stdout.trim(), orbit(), "{run}");
        }
    });
}

#[test]
fn a_sum_or_product_takes_at_most_20_cycles_with_an_fpu() {
    let bench = Program::new(Package::new("bench").bin("rtbench").build());
    let machine = Machine::dosbox_x(Memory::Xms, Cpu::I486);
    let run = machine.run(bench);
    let rows = run.stdout.lines().filter_map(|line| line.split_once('\t'));
    let rows = rows.filter(|(name, _)| name.ends_with(" sum") || name.ends_with(" product"));
    let cycles: Vec<u32> = rows.map(|(_, cycles)| cycles.parse().unwrap()).collect();
    assert!(
        cycles.len() == 4 && cycles.iter().all(|&n| n <= 20),
        "{run}"
    );
}

#[test]
fn a_program_without_floats_links_no_x87_code() {
    let has_mark = |name| {
        fs::read(build(name))
            .unwrap()
            .windows(3)
            .any(|text| text == b"x87")
    };
    assert!(has_mark("floats") && !has_mark("hello"));
}

const LIBM_USER: &str = r#"#![no_std]
#![no_main]
use core::{fmt::Write, hint::black_box};
ia32_dos_rt::entry!(main);
fn main() {
    let x = black_box(2.7);
    let results = (libm::floor(x), libm::ceil(x), libm::exp(x), libm::exp2f(x as f32));
    write!(ia32_dos_rt::io::stdout(), "{results:.4?}").unwrap();
}
"#;

#[test]
fn libm_is_right_without_an_fpu_or_else_does_not_link() {
    let work = folder();
    let made = cargo_dos(&work).args(["new", "--no-git", "sums"]).output();
    assert!(made.unwrap().status.success());
    let project = work.path().join("sums");
    let manifest = format!(
        "package = {{ name = 'sums', edition = '2024' }}\n\
         dependencies = {{ libm = '=0.2.16', ia32-dos-rt.path = {:?} }}",
        root()
    );
    fs::write(project.join("Cargo.toml"), manifest).unwrap();
    fs::write(project.join("src/main.rs"), LIBM_USER).unwrap();
    fs::remove_file(project.join("build.rs")).unwrap();
    let cargo = |args: &str, wrapper: Option<&str>| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(args.split(' ')).current_dir(&project);
        cargo
            .env("PATH", search_path())
            .env("CARGO_TARGET_DIR", "target");
        cargo.envs(wrapper.map(|name| ("RUSTC_WRAPPER", name)));
        let output = cargo.output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        if output.status.success() {
            Ok(())
        } else {
            Err(said)
        }
    };

    let refusal = cargo("build", Some("")).unwrap_err();
    assert!(refusal.contains("frndint  in libm::"), "{refusal}");
    assert!(refusal.contains("cargo clean -p libm"), "{refusal}");
    // `env` stands for another wrapper, such as sccache.
    for (command, wrapper) in [("build", None), ("dos build", cfg!(unix).then_some("env"))] {
        cargo("clean -p libm", None).unwrap();
        cargo(command, wrapper).unwrap();
        let run =
            Machine::default().run(Program::new(project.join("target/i386-dos/debug/sums.exe")));
        assert_eq!(run.stdout, "(2.0000, 3.0000, 14.8797, 6.4980)", "{run}");
    }
}
