//! Every way to end, with every driver running.

use mode13_emulator_tests::{
    Machine, Memory, Program, assert_same_machine, audible, build, folder, on_each, probe,
};

/// The argument, the exit code, and words of the report.
const ENDINGS: [(&str, u8, &str); 8] = [
    ("exit", 0, ""),
    ("panic", 101, "as asked"),
    ("oom", 101, "2000000000"),
    ("divide", 255, "divi"),
    ("opcode", 255, "opcode"),
    ("stack", 255, "stack overflow"),
    ("null", 255, "null"),
    ("protection", 255, "protection"),
];

fn faults(how: &str) -> Program {
    Program::new(build("faults")).args([how])
}

#[test]
fn every_ending_leaves_the_machine_as_found() {
    on_each(Machine::matrix(), |machine| {
        // A resident DPMI host may keep, for its next client, the memory that one has asked for.
        let warm_up = if machine.memory == Memory::Dpmi {
            "oom"
        } else {
            "help"
        };
        let probed = ENDINGS.iter().flat_map(|(how, ..)| [faults(how), probe()]);
        let runs = machine.run_in(
            folder(),
            [faults(warm_up), probe()].into_iter().chain(probed),
        );
        let ([_, before], endings) = runs.as_chunks().0.split_first().unwrap();
        for ((how, code, words), [run, after]) in ENDINGS.into_iter().zip(endings) {
            println!("{how}: {run}");
            assert_same_machine(before, after);
            assert_eq!(run.exit_code, Some(code));
            assert!(run.stderr.to_lowercase().contains(words));
            assert_eq!(run.stderr.is_empty(), code == 0);
        }
    });
}

#[test]
fn the_card_falls_silent() {
    // This leaves the card alone, so its recording is of what the program before left behind.
    let bystander = Program::new(build("drivers")).args(["picture"]);
    let programs = ["exit", "panic", "divide"].map(|how| [faults(how), bystander.clone()]);
    let recorded = programs.into_iter().flatten().map(Program::record_audio);
    for [ending, after] in Machine::default().run_in(folder(), recorded).as_chunks().0 {
        assert_eq!(audible(&ending.audio().unwrap()).len(), 1);
        let audio = after.audio().unwrap();
        assert!(audio.samples.len() > 10_000 && audible(&audio).is_empty());
    }
}
