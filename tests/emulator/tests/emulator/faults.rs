//! Every way to end, with every driver running.

use mode13_emulator_tests::{
    Audio, Machine, Memory, Program, audible, build, folder, on_each, probe,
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
            machine.assert_unchanged(before, after);
            assert_eq!(run.exit_code, Some(code));
            assert!(run.stderr.to_lowercase().contains(words));
            assert_eq!(run.stderr.is_empty(), code == 0);
        }
    });
}

/// The amplitude at one frequency, where 1 is full scale.
fn strength(audio: &Audio, hertz: f64) -> f64 {
    let step = std::f64::consts::TAU * hertz / f64::from(audio.rate);
    let part = |wave: fn(f64) -> f64| {
        let samples = audio.samples.iter().zip(0..);
        let products = samples.map(|(both, n)| f64::from(both[0]) * wave(step * f64::from(n)));
        products.sum::<f64>() / audio.samples.len() as f64 / 16384.0
    };
    part(f64::sin).hypot(part(f64::cos))
}

#[test]
fn the_card_the_fm_chip_and_the_speaker_fall_silent() {
    // This leaves them alone, so its recording is of what the program before left behind.
    let bystander = Program::new(build("drivers")).args(["picture"]);
    let stuck = faults("hang").key(500, "c-c");
    let all: Vec<_> = ENDINGS
        .iter()
        .map(|it| faults(it.0))
        .chain([stuck])
        .collect();
    // Each older card has its own way to stop, and the 2.0 and 1.x have an OPL2.
    for (card, endings) in [
        ("sb16", &all[..]),
        ("sbpro2", &all[1..2]),
        ("sb2", &all[3..4]),
        ("sb1", &all[1..2]),
    ] {
        let machine = Machine::default().with(&format!("[sblaster]\nsbtype={card}"));
        let programs = endings
            .iter()
            .flat_map(|it| [it.clone(), bystander.clone()]);
        let runs = machine.run_in(folder(), programs.map(Program::record_audio));
        for [ending, after] in runs.as_chunks().0 {
            let [sound] = &audible(&ending.audio().unwrap())[..] else {
                panic!("{card} did not sound once: {ending}");
            };
            let strengths = [220.0, 330.0, 500.0].map(|hertz| strength(sound, hertz));
            assert!(strengths.iter().all(|&it| it > 0.02), "{strengths:?}");
            let audio = after.audio().unwrap();
            assert!(audio.samples.len() > 10_000 && audible(&audio).is_empty());
        }
    }
}
