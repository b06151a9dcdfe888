//! The standard library, with and without the runtime among a program's crates.

use mode13_emulator_tests::*;
use std::fs;

fn conform(args: &str) -> Program {
    Program::new(Package::new("std").bin("conform").build()).args(args.split(' '))
}

fn with_drivers(args: &str) -> Program {
    Program::new(build("std-drivers")).args([args])
}

#[track_caller]
fn assert_passed(run: &Run) {
    assert_eq!((run.exit_code, &*run.stderr), (Some(0), ""), "{run}");
}

#[test]
fn a_plain_program_is_small() {
    let exe = Package::new("std").bin("plain").build();
    let size = fs::metadata(&exe).unwrap().len();
    assert!(size <= 40 * 1024, "it takes {size} bytes");
    let run = Machine::default().run_clean(Program::new(exe));
    assert_eq!(run.stdout, "Hello from Rust, with std!\n");
}

#[test]
fn it_conforms_on_every_machine() {
    on_each(Machine::matrix(), |machine| {
        let drive = folder();
        // A resident DPMI host keeps the memory that this takes.
        let runs = match machine.memory {
            Memory::Dpmi => machine.run_in(&drive, [conform("all")]),
            _ => machine.run_clean_in(&drive, [conform("all")]),
        };
        assert_passed(&runs[0]);
        assert_eq!(fs::read_dir(&drive).unwrap().count(), 0);
    });
    let drive = folder();
    let boot = Machine::dosbox().boot(&drive).command("set BASIC=1");
    assert_passed(&boot.program(conform("all")).run().unwrap().runs[0]);
}

#[test]
fn a_debug_build_conforms_too() {
    let exe = Package::new("std").bin("conform").debug().build();
    assert_passed(&Machine::default().run(Program::new(exe).args(["all"])));
}

#[test]
fn long_names_work_where_dos_has_them() {
    let machine = Machine::default().with("[dos]\nver=7.1\nlfn=true");
    assert_passed(&machine.run(conform("long-names")));
}

#[test]
fn the_clocks_pass_midnight() {
    let drive = folder();
    let boot = Machine::default().boot(&drive).command("time 23:59:59");
    let report = boot.program(conform("midnight")).run().unwrap();
    assert_passed(&report.runs[0]);
}

#[test]
fn the_terminal_gets_text_and_gives_lines() {
    let typing = conform("streams")
        .key(500, "h")
        .key(700, "i")
        .key(900, "enter");
    let run = Machine::default().run(typing);
    assert!(run.stdout.ends_with("\"hi\\n\"\n"), "{run}");
    assert!(run.stderr.starts_with("é░\n[") && run.stderr.ends_with("is_terminal() = true\n"));
}

#[test]
fn every_ending_is_clean() {
    let endings = [
        ("code", 42, "ready", ""),
        ("exit", 43, "ready", ""),
        ("thread-left", 0, "ready", ""),
        ("error", 1, "ready", "Error: \"on purpose\""),
        ("abort", 101, "", "aborted\nbacktrace: "),
        ("panic", 101, "", ":\non purpose\nbacktrace: "),
        ("hook", 101, "ready hooked\n", "aborted"),
        ("oom", 101, "", "1073741824 bytes failed"),
        ("stack", 255, "", "stack overflow"),
        ("thread-panic", 101, "", "thread 'worker'"),
        ("thread-stack", 255, "", "stack overflow"),
    ];
    let mut machines = Machine::emulators();
    machines.extend(
        ["dosbox-x-cwsdpmi-386", "bochs-jemm386"]
            .into_iter()
            .flat_map(Machine::extra),
    );
    on_each(machines, |machine| {
        let runs = machine.run_clean_in(folder(), endings.map(|(how, ..)| conform(how)));
        for (run, (how, code, stdout, report)) in runs.iter().zip(endings) {
            assert_eq!((run.exit_code, &*run.stdout), (Some(code), stdout), "{how}");
            assert!(run.stderr.contains(report), "{how}");
            let has_frames = run.stderr.contains("backtrace: 000");
            assert_eq!(has_frames, code > 100, "{how}");
        }
    });
}

#[test]
fn it_shares_the_timer_and_interrupts_with_the_drivers() {
    let mut machines = Machine::emulators();
    machines.extend(Machine::extra("dosbox-x-hdpmi32i-486"));
    on_each(machines, |machine| {
        let runs = machine.run_clean_in(folder(), ["clock", "atomics", "local"].map(with_drivers));
        assert_passed(&runs[0]);
        assert_eq!(runs[0].stdout.lines().count(), 3);
        for (length, step) in runs[0].stdout.lines().flat_map(|line| line.split_once(' ')) {
            assert!(
                (248..=252).contains(&length.parse().unwrap()),
                "{}",
                runs[0]
            );
            assert!(step.parse::<u32>().unwrap() <= 3, "{}", runs[0]);
        }
        assert_eq!(runs[1].stdout, "0\n");
        assert_eq!(runs[2].exit_code, Some(101));
        assert!(runs[2].stderr.contains("handler used a thread-local"));
    });
}

#[test]
fn printing_reaches_the_terminal_and_never_spoils_the_picture() {
    let drive = folder();
    fs::copy(build("std-drivers"), drive.path().join("A.EXE")).unwrap();
    // From a batch file its output is the screen, as on a real machine.
    let boot = Machine::default().boot(&drive).command("A picture");
    let boot = boot.command("if not errorlevel 1 md SHOWN");
    let report = boot.program(with_drivers("picture")).run().unwrap();
    assert!(drive.path().join("SHOWN").exists());
    assert_eq!(report.runs[0].stdout, "printed\n");
}
