//! Runs every benchmark, and holds each figure to its ceiling in `bench/ceilings.tsv`.
//!
//! `make bench` shows the figures, and `make ceilings` writes the table anew.

mod loading;
mod samples;
mod table;

use mode13_emulator_tests::*;
use std::{fs, path::Path};
use table::Figures;

const STARTS: u32 = 100;

#[test]
fn every_figure_is_under_its_ceiling() {
    let mut figures = Figures::default();
    let bench = Program::new(Package::new("bench").bin("bench").build());
    for args in [&[][..], &["/MORE"]] {
        let run = Machine::dosbox().run(bench.clone().args(args.iter().copied()));
        assert_eq!(run.exit_code, Some(0), "{run}");
        figures.add(
            format!("BENCH {}", args.concat()).trim(),
            &run.stdout,
            &[""],
        );
    }

    period(&mut figures, bench);

    let mut machines = Machine::matrix();
    if !machines
        .iter()
        .any(|machine| machine.memory == Memory::Dpmi)
    {
        figures.skip("DPMI");
    }
    machines.retain(|machine| {
        machine.kind == Kind::DosBoxX
            && (machine.cpu == Cpu::I486 || machine.memory == Memory::Dpmi)
    });
    machines.push(Machine::dosbox());
    for machine in machines {
        let host = if machine.memory == Memory::Dpmi {
            " with DPMI"
        } else {
            ""
        };
        figures.add(
            &format!("RTBENCH{host}, {machine}"),
            &runtime(&machine),
            &[""],
        );
    }
    figures.add("std", &standard_library(), &[""]);
    loading::measure(&mut figures);

    let path = root().join("bench/ceilings.tsv");
    if mode13_golden::is_blessing() {
        let table = figures.table(&fs::read_to_string(&path).unwrap_or_default());
        fs::write(&path, table).unwrap();
    }
    let faults = figures
        .faults(&fs::read_to_string(&path).unwrap())
        .join("\n");
    assert!(
        faults.is_empty(),
        "{faults}\nIf that is meant, run `make ceilings`."
    );
}

/// Whole frames on a 386 with an ISA card, as `cargo dos run --cpu 386` has it.
fn period(figures: &mut Figures, bench: Program) {
    let machine = Machine::default().with("[cpu]\ncycles=fixed 6075").on_isa();
    let drive = folder();
    let recording = root().join("games/caverns/tests/WIN.REC");
    fs::copy(recording, drive.path().join("WIN.REC")).unwrap();
    let caverns =
        Program::new(build("caverns")).args(["/REPLAY=WIN.REC", "/FRAMES=1500", "/TIMING"]);
    let runs = machine.run_in(&drive, [bench.args(["/PERIOD"]), caverns]);
    let (_, rest) = runs[1].stdout.split_once("frames: 1500 in ").unwrap();
    let (ms, _) = rest.split_once(' ').unwrap();
    let rows = format!(
        "{}CAVERNS\t{}\n",
        runs[0].stdout,
        ms.parse::<u32>().unwrap() * 1000 / 1500
    );
    figures.add("BENCH /PERIOD", &rows, &[", microseconds", ", bytes"]);
}

fn runtime(machine: &Machine) -> String {
    let bench = Program::new(Package::new("bench").bin("rtbench").build());
    with_start_up(machine, bench, &build("hello"))
}

fn standard_library() -> String {
    let bench = Program::new(build("std-drivers")).args(["speed"]);
    let plain = Package::new("std").bin("plain").build();
    let machine = Machine::dosbox_x(Memory::Xms, Cpu::I486);
    let printed = with_start_up(&machine, bench, &plain);
    let lines = printed.split_inclusive('\n');
    lines.filter(|line| !line.starts_with('#')).collect()
}

/// What `bench` prints, and a row for how long `hello` takes.
fn with_start_up(machine: &Machine, bench: Program, hello: &Path) -> String {
    let drive = folder();
    fs::copy(hello, drive.path().join("HELLO.EXE")).unwrap();
    let clock = Program::new(Package::new("bench").bin("rtbench").build()).args(["clock"]);
    // Without this, DOSBox-X would time its model of a disk.
    let machine = machine.with("[dos]\nhard drive data rate limit=0");
    let boot = machine.boot(&drive).program(bench).program(clock.clone());
    let boot = (0..STARTS).fold(boot, |boot, _| boot.command("HELLO >NUL"));
    let runs = boot.program(clock).run().unwrap().runs;
    assert_eq!(runs[0].exit_code, Some(0), "{}", runs[0]);
    let [before, after] = [1, 2].map(|index| runs[index].stdout.trim().parse::<i32>().unwrap());
    let hundredths = (after - before).rem_euclid(24 * 60 * 60 * 100);
    let milliseconds = f64::from(hundredths * 10) / f64::from(STARTS);
    format!("{}start and exit, ms\t{milliseconds}\n", runs[0].stdout)
}
