//! Every way to end, with every driver running.

use mode13_emulator_tests::{Machine, Program, audible, build, folder, on_each};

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
        let runs = machine.run_clean_in(folder(), ENDINGS.map(|(how, ..)| faults(how)));
        for ((how, code, words), run) in ENDINGS.into_iter().zip(runs) {
            assert_eq!(run.exit_code, Some(code), "{how}: {run}");
            assert!(run.stderr.to_lowercase().contains(words), "{how}: {run}");
            assert_eq!(run.stderr.is_empty(), code == 0, "{how}: {run}");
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
