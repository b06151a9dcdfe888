//! Getting into protected mode, living there, and getting out.

use mode13_emulator_tests::{
    Cpu, End, Machine, Memory, Package, Program, assert_same_machine, build, folder, on_each, probe,
};
use std::fs;

fn check(name: &str) -> Program {
    Program::new(Package::new("runtime").bin("machine").build()).args([name])
}

fn every_machine() -> Vec<Machine> {
    let mut machines = Machine::matrix();
    machines.push(Machine::dosbox());
    machines
}

#[test]
fn each_way_in_gives_the_same_machine() {
    let large = Package::new("runtime").bin("large").build();
    on_each(every_machine(), |machine| {
        let checks = ["way", "numbers", "dma", "irq"].map(check);
        let programs = checks.into_iter().chain([Program::new(&large)]);
        let runs = machine.run_clean_in(folder(), programs);
        assert!(runs.iter().all(|run| run.exit_code == Some(0)));
        assert_eq!(runs[0].stdout.trim(), format!("{:?}", machine.memory));
        assert_eq!(
            runs[1].stdout,
            "0.30000000000000004 -5.208 1.5 2.225073858507201e-308\n\
             -15 142857142857142\n78563412\nefcdab8967452301\n"
        );
        assert_eq!(runs[3].stdout.lines().count(), 3);
        for line in runs[3].stdout.lines() {
            let (handled, ticked) = line.split_once(' ').unwrap();
            assert_eq!(handled, ticked);
        }
        assert_eq!(runs[4].stdout, format!("{}\n", 1024 * 1023));
    });
}

#[test]
fn the_heap_takes_all_memory_and_gives_it_back() {
    on_each(every_machine(), |machine| {
        let programs = [check("heap"), check("heap")];
        let runs = match machine.memory {
            // A resident host keeps, for its next client, what it took from XMS.
            Memory::Dpmi => machine.run_in(folder(), programs),
            _ => machine.run_clean_in(folder(), programs),
        };
        // Of 16 MB.
        assert!(runs[0].stdout.trim().parse::<u32>().unwrap() > 13_500);
        assert_eq!(runs[0].stdout, runs[1].stdout);
    });
}

#[test]
fn a_debug_build_runs() {
    let exe = Package::new("runtime").bin("machine").debug().build();
    let programs = ["irq", "panic@dos"].map(|name| Program::new(&exe).args([name]));
    let runs = Machine::default().run_clean_in(folder(), programs);
    assert_eq!((runs[0].exit_code, runs[1].exit_code), (Some(0), Some(101)));
}

#[test]
fn memory_comes_from_vcpi_where_xms_has_none() {
    let machine = Machine::dosbox_x(Memory::Vcpi, Cpu::I386).with("[dos]\nxms=false");
    let run = machine.run_clean(check("heap"));
    assert!(run.stdout.trim().parse::<u32>().unwrap() > 13_500);
}

#[test]
fn every_awkward_ending_is_clean() {
    const NULL: &str = "a null or stray pointer";
    let endings = [
        ("panic@critical", 101, "on purpose"),
        ("panic@irq", 101, "on purpose"),
        ("panic@idle", 101, "on purpose"),
        ("panic@dos", 101, "on purpose"),
        ("panic@cleanup", 101, "on purpose"),
        ("exit@irq", 7, ""),
        ("exit@dos", 7, ""),
        ("heap@irq", 101, "an interrupt handler used the heap"),
        ("message", 101, "endings.rs:"),
        ("graphics", 101, "on purpose"),
        ("stack", 255, "stack overflow"),
        ("stack@irq", 255, "stack overflow"),
        ("stack@cleanup", 255, "stack overflow"),
        ("null", 255, NULL),
        ("wild", 255, NULL),
        ("null@irq", 255, NULL),
        ("null@dos", 255, NULL),
        ("null@cleanup", 255, NULL),
    ];
    on_each(every_machine(), |machine| {
        let mut endings = endings.to_vec();
        // These are beyond the program's control: see docs/compatibility.md.
        endings.retain(|&(name, ..)| name != "stack@irq" || machine.memory != Memory::Dpmi);
        endings.retain(|&(name, ..)| name != "null@dos" || !machine.name.contains("cwsdpmi"));
        let runs = machine.run_clean_in(folder(), endings.iter().map(|(name, ..)| check(name)));
        for (run, (name, code, message)) in runs.iter().zip(endings) {
            assert_eq!(run.exit_code, Some(code), "{name}");
            assert_eq!(run.stdout, "ready\ncleaned up\n", "{name}");
            assert!(run.stderr.contains(message), "{name}");
        }
    });
}

#[test]
fn an_exit_action_may_allocate_even_if_the_program_was_doing_so() {
    // Each speed has the timer strike at other instructions.
    for cycles in [3001, 4567, 7919] {
        let machine = Machine::default().with(&format!("[cpu]\ncycles=fixed {cycles}"));
        for run in machine.run_in(folder(), vec![check("busy-heap"); 12]) {
            assert_eq!((&*run.stdout, run.exit_code), ("true\n", Some(7)), "{run}");
        }
    }
}

#[test]
fn a_driver_may_close_a20() {
    let mut machines = every_machine();
    machines.retain(|machine| matches!(machine.memory, Memory::Raw | Memory::Xms));
    on_each(machines, |machine| {
        assert_eq!(machine.run_clean(check("a20")).stdout, "true true\n");
    });
}

#[test]
fn real_mode_gets_every_nmi() {
    const WATCHDOG: &str =
        "-cpu 486 -m 16 -icount shift=7,sleep=off -device ib700 -action watchdog=inject-nmi";
    let machines = ["freedos-bare", "freedos-jemm386"].map(Machine::extra);
    on_each(machines.into_iter().flatten(), |machine| {
        let drive = folder();
        let boot = machine.boot(&drive).qemu_hardware(WATCHDOG);
        let report = boot.program(check("nmi")).run().unwrap();
        assert_eq!(report.runs[0].stdout, "1\n2\n", "{report}");
    });
}

#[test]
fn a_stuck_program_can_be_stopped() {
    let mut machines = Machine::matrix();
    machines.retain(|machine| !machine.kind.boots_dos() || machine.memory != Memory::Xms);
    on_each(machines, |machine| {
        let once = |name| check(name).key(500, "c-break");
        let twice = once("stuck-caught").key(1500, "c-break");
        let runs = machine.run_clean_in(folder(), [once("stuck"), twice, once("polling")]);
        let codes: Vec<_> = runs.iter().map(|run| run.exit_code.unwrap()).collect();
        assert_eq!(codes, [130, 130, 0]);
        // SBEMU tells DOS of the key too, which echoes it.
        let printed = |index: usize| runs[index].stdout.replace("^C", "");
        assert_eq!(printed(0), "ready\ncleaned up\n");
        assert_eq!(printed(2), "ready\nasked to stop\ncleaned up\n");
    });
}

#[test]
fn two_hundred_starts_lose_no_memory() {
    let hello = build("hello");
    on_each(Machine::matrix(), |machine| {
        let drive = folder();
        fs::copy(&hello, drive.path().join("HELLO.EXE")).unwrap();
        let boot = machine.boot(&drive).program(probe());
        let boot = (0..200).fold(boot, |boot, _| boot.command("HELLO >>OUT.TXT"));
        let runs = boot.program(probe()).run().unwrap().runs;
        assert_same_machine(&runs[0], &runs[1]);
        let output = fs::read_to_string(drive.path().join("OUT.TXT")).unwrap();
        assert_eq!(output.matches("Hello").count(), 200);
    });
}

#[track_caller]
fn assert_refused(run: &mode13_emulator_tests::Run, reason: &str) {
    assert!(run.stderr.contains(reason), "{run}");
    assert_eq!((run.exit_code, run.stderr.lines().count()), (Some(1), 1));
}

#[test]
fn an_older_processor_is_told_so() {
    let programs = ["hello", "hello16"].map(|name| Program::new(build(name)));
    for cpu in ["8086", "286"] {
        let machine = Machine::dosbox_x(Memory::Raw, Cpu::I386);
        let machine = machine.with(&format!("[cpu]\ncputype={cpu}\n[dosbox]\nmemsize=1"));
        for run in machine.run_in(folder(), programs.clone()) {
            assert_refused(&run, "386");
        }
    }
}

#[test]
fn too_little_memory_is_told_so() {
    let large = Package::new("runtime").bin("large").build();
    let mut machines = Machine::matrix();
    machines.retain(|machine| !machine.kind.boots_dos());
    on_each(machines, |machine| {
        let run = machine
            .with("[dosbox]\nmemsize=3")
            .run_clean(Program::new(&large));
        assert_refused(&run, "Not enough extended memory");
    });

    let drive = folder();
    let boot = Machine::default()
        .with("[dos]\nminimum mcb free=9800")
        .boot(&drive);
    let report = ["hello", "hello16"]
        .into_iter()
        .fold(boot, |boot, name| boot.program(Program::new(build(name))))
        .run()
        .unwrap();
    assert_eq!(report.end, End::Finished);
    report
        .runs
        .iter()
        .for_each(|run| assert_refused(run, "memory"));
}

#[test]
fn a_truncated_file_is_told_so() {
    let (drive, whole) = (folder(), fs::read(build("hello")).unwrap());
    let programs = [512, 2000, 4096, 9000, whole.len() - 1].map(|len| {
        let path = drive.path().join(format!("CUT{len}.EXE"));
        fs::write(&path, &whole[..len]).unwrap();
        Program::new(path)
    });
    on_each(Machine::emulators(), |machine| {
        for run in machine.run_clean_in(&drive, programs.clone()) {
            assert_refused(&run, "truncated");
        }
    });
}
