//! Runs the benchmarks and prints their figures. `make bench` calls this.

use mode13_emulator_tests::*;
use std::fs;

const STARTS: u32 = 100;

fn main() {
    let bench = Program::new(Package::new("bench").bin("bench").build());
    for args in [&[][..], &["/MORE"]] {
        println!("--- dosbox: BENCH {}", args.concat());
        let run = Machine::dosbox().run(bench.clone().args(args.iter().copied()));
        print!("{}{}", run.stdout, run.stderr);
    }

    let mut machines = Machine::matrix();
    machines
        .retain(|it| it.kind != Kind::Qemu && (it.cpu == Cpu::I486 || it.memory == Memory::Dpmi));
    machines.push(Machine::dosbox());
    on_each(machines, runtime);
}

fn runtime(machine: &Machine) {
    let drive = folder();
    fs::copy(build("hello"), drive.path().join("HELLO.EXE")).unwrap();
    let bench = Program::new(Package::new("bench").bin("rtbench").build());
    let clock = bench.clone().args(["clock"]);
    // Without this, DOSBox-X would time its model of a disk.
    let machine = machine.with("[dos]\nhard drive data rate limit=0");
    let boot = machine.boot(&drive).program(bench).program(clock.clone());
    let boot = (0..STARTS).fold(boot, |boot, _| boot.command("HELLO >NUL"));
    let runs = boot.program(clock).run().unwrap().runs;
    print!("{}{}", runs[0].stdout, runs[0].stderr);
    let [before, after] = [1, 2].map(|index| runs[index].stdout.trim().parse::<u32>().unwrap());
    let milliseconds = f64::from((after - before) * 10) / f64::from(STARTS);
    println!("start and exit, ms\t{milliseconds}");
}
