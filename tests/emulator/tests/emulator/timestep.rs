//! Replays and the frame cap, on DOS.

use mode13::headless::Headless;
use mode13_emulator_tests::{Cpu, Machine, Memory, Package, Program, folder, on_each};
use std::{fs, path::Path};

fn steps(args: &[&str]) -> Program {
    let exe = Package::new("engine").bin("steps").build();
    Program::new(exe)
        .args(["/LOG=LOG"])
        .args(args.iter().copied())
}

fn logged(drive: &Path, starts: &[&str]) -> Vec<String> {
    let log = fs::read_to_string(drive.join("LOG")).unwrap();
    picked(
        log.lines().filter_map(|line| line.strip_prefix("INFO ")),
        starts,
    )
}

fn picked<'a>(lines: impl Iterator<Item = &'a str>, starts: &[&str]) -> Vec<String> {
    let wanted = lines.filter(|line| starts.iter().any(|start| line.starts_with(start)));
    wanted.map(String::from).collect()
}

#[test]
fn a_recording_replays_alike_on_a_slow_386_a_fast_486_and_the_host() {
    const RESULTS: [&str; 2] = ["state", "replay"];
    let at = |cpu, cycles| {
        Machine::dosbox_x(Memory::Xms, cpu).with(&format!("[cpu]\ncycles=fixed {cycles}"))
    };
    let (slow, fast, drive) = (at(Cpu::I386, 2000), at(Cpu::I486, 60_000), folder());
    let keys = [
        (1500, "a"),
        (2200, "p"),
        (2600, "s-b"),
        (3200, "f"),
        (4200, "q"),
    ];
    let player = steps(&["/RECORD=GAME.REC"]).hold_key(1700, "right", 300);
    slow.run_clean_in(
        &drive,
        [keys.iter().fold(player, |it, (ms, key)| it.key(*ms, key))],
    );
    let recorded = logged(drive.path(), &RESULTS);

    let headless = Headless::new()
        .folder(drive.path())
        .args(["/REPLAY=GAME.REC"]);
    let log = headless.run(engine_checks::steps::run).log;
    assert!(log.iter().any(|line| line == "screen pause: hide"));
    let expected = picked(log.iter().map(String::as_str), &RESULTS);
    assert_eq!((expected.len(), &expected[..1]), (2, &recorded[..]));
    for machine in [slow, fast] {
        let run = machine
            .run_in(&drive, [steps(&["/REPLAY=GAME.REC"])])
            .remove(0);
        assert_eq!(
            (run.exit_code, logged(drive.path(), &RESULTS)),
            (Some(0), expected.clone())
        );
    }
}

#[test]
fn a_cap_holds_twelve_frames_a_second_and_idles() {
    let mut machines = Machine::matrix();
    machines.retain(|it| it.name.starts_with("dosbox-x") && it.cpu == Cpu::I386);
    on_each(machines, |machine| {
        let drive = folder();
        machine.run_clean_in(&drive, [steps(&["capped", "/FRAMES=37"])]);
        let lines = logged(drive.path(), &["run: exit", "run: idle"]);
        let ms = |line: &str| line.split(' ').nth_back(1).unwrap().parse::<u32>().unwrap();
        assert!(
            (3000..3030).contains(&ms(&lines[0])) && ms(&lines[1]) > 2400,
            "{lines:?}"
        );
    });
}
