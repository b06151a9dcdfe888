//! Sound that asks for more than the machine has: what is heard, and what is left to the program.

use cargo_dos::Build;
use mode13_emulator_tests::{
    Audio, Channel, Machine, Program, Run, audible, build, folder, loudness, on_each, pitch, root,
};
use std::{fs, path::Path};

/// The cycles of `--cpu 386`.
const SLOW: u32 = 6075;
const SLOWEST: u32 = 3000;
const USUAL: u32 = 20_000;

fn at(cycles: u32) -> Machine {
    Machine::default().with(&format!("[cpu]\ncycles=fixed {cycles}"))
}

fn game(exe: &Path, load: &str) -> Program {
    Program::new(exe)
        .args([format!("overload-{load}")])
        .record_audio()
}

#[track_caller]
fn value(run: &Run, name: &str) -> u32 {
    let found = run.stdout.lines().find_map(|line| line.strip_prefix(name));
    found.expect(&run.stdout).parse().unwrap()
}

/// All that was heard, which must have no gap.
#[track_caller]
fn unbroken(run: &Run) -> Audio {
    let mut stretches = audible(&run.audio().unwrap());
    assert_eq!(stretches.len(), 1, "the sound has gaps: {run}");
    stretches.remove(0)
}

fn part(audio: &Audio, from_ms: usize, to_ms: usize) -> Audio {
    let [from, to] = [from_ms, to_ms].map(|ms| ms * audio.rate as usize / 1000);
    Audio {
        rate: audio.rate,
        samples: audio.samples[from..to].to_vec(),
    }
}

/// The left has the most important voice, and the right the least. The load falls after 2 s.
#[track_caller]
fn assert_sheds(run: &Run, keeps_the_least: bool) {
    let audio = unbroken(run);
    for start in (500..2800).step_by(50) {
        let moment = part(&audio, start, start + 50);
        assert!(
            (pitch(&moment, Channel::Left) - 440.0).abs() < 3.0,
            "at {start} ms"
        );
        let is_heard = loudness(&moment, Channel::Right) > 0.3;
        if !(1800..2600).contains(&start) {
            assert_eq!(is_heard, keeps_the_least || start > 2000, "at {start} ms");
        }
    }
    // A click would be a step of up to 16,000, where the tones move by up to 3,100. The first
    // blocks may be late, before the mixer has learnt what its voices cost.
    let middle = part(&audio, 60, 2800).samples;
    let steps = middle
        .windows(2)
        .flat_map(|pair| [0, 1].map(|side| pair[0][side].abs_diff(pair[1][side])));
    let (steepest, index) = steps.zip(0..).max().unwrap();
    let ms = 60 + index * 500 / audio.rate;
    assert!(steepest < 4500, "a step of {steepest} at {ms} ms");
}

#[test]
fn a_game_goes_on_with_its_most_important_voices() {
    for (cycles, load, keeps_the_least) in [
        (SLOW, "smooth", true),
        (SLOWEST, "plain", false),
        (SLOW, "high", false),
        (USUAL, "short", false),
        // Here even one such loop is too much, so it pushes out nothing.
        (SLOW, "short", true),
    ] {
        println!("--- {load} at {cycles}");
        let run = at(cycles).run(game(&build("sound"), load));
        // 140 if nothing plays.
        assert!(value(&run, "frames: ") >= 125, "{run}");
        assert_sheds(&run, keeps_the_least);
    }
}

#[test]
fn a_large_tune_keeps_time_on_the_slowest_machine() {
    let drive = folder();
    let mut module = fs::read(root().join("tests/sound/CROWD.MOD")).unwrap();
    fs::write(drive.path().join("CROWD.MOD"), &module).unwrap();
    // Each of its 28 channels gets a new note at each of 102 ticks a second.
    let cells = module[1084..][..64 * 28 * 4].as_chunks_mut().0;
    for (index, cell) in cells.iter_mut().enumerate() {
        let [effect, parameter] = [[0xF, 1], [0xF, 255], [0xC, index as u8 % 61]][index % 3];
        *cell = [0, 113 + (index % 139) as u8, 0x10 | effect, parameter];
    }
    fs::write(drive.path().join("FRANTIC.MOD"), &module).unwrap();
    for (name, cycles) in [
        ("CROWD.MOD", SLOWEST),
        ("FRANTIC.MOD", SLOW),
        ("FRANTIC.MOD", SLOWEST),
    ] {
        let run = at(cycles)
            .run_in(&drive, [game(&build("sound"), name)])
            .remove(0);
        println!("{name} at {cycles}: {run}");
        assert!(value(&run, "frames: ") >= 125);
        assert!(value(&run, "game ms: ").abs_diff(value(&run, "tune ms: ")) < 100);
        // There, the notes alone take all the time that sound may have.
        if (name, cycles) != ("FRANTIC.MOD", SLOWEST) {
            assert!(loudness(&unbroken(&run), Channel::Left) > 0.02);
        }
    }
}

#[test]
fn an_unoptimised_game_goes_on() {
    let profile = [
        "--config=profile.plain.inherits='dev'",
        "--config=profile.plain.opt-level=0",
    ];
    let build = Build::new(root().join("tests/sound")).args(["--quiet", "--profile=plain"]);
    let exe = build.args(profile).run().unwrap().remove(0);
    for (cycles, least_frames) in [(USUAL, 110), (SLOW, 25)] {
        let run = at(cycles).run(game(&exe, "smooth"));
        println!("{cycles}: {run}");
        assert!(value(&run, "frames: ") >= least_frames);
        if cycles == USUAL {
            assert!((pitch(&unbroken(&run), Channel::Left) - 440.0).abs() < 2.0);
        }
    }
}

fn drivers(args: &str) -> Program {
    Program::new(build("drivers")).args(args.split(' '))
}

#[test]
fn a_slow_source_leaves_time_and_no_block_is_played_twice() {
    // 29 ms is just over a turn of the PIT's counter.
    for micros in [14_000, 29_000, 45_000, 200_000] {
        let run = at(USUAL).run(drivers(&format!("hog {micros}")).record_audio());
        assert!(value(&run, "percent: ") >= 25, "{micros}: {run}");
        // The first overruns cannot be foreseen. After them, each block is softer than the last.
        let audio = part(&run.audio().unwrap(), 750, 1900);
        let peak = |moment: &[[i16; 2]]| moment.iter().map(|both| both[0]).max().unwrap();
        let peaks: Vec<_> = audio
            .samples
            .chunks(audio.rate as usize / 1000)
            .map(peak)
            .collect();
        let bursts = peaks
            .split(|&peak| peak < 5000)
            .filter(|burst| !burst.is_empty());
        let (mut count, mut last_level) = (0, i16::MAX);
        for burst in bursts {
            let level = burst[burst.len() / 2];
            assert!(
                burst.len() <= 18 && level < last_level,
                "{micros}: {burst:?}"
            );
            (count, last_level) = (count + 1, level);
        }
        println!("{micros}: {count} blocks, {run}");
        assert!(count >= 2);
    }
}

#[test]
fn a_slow_source_leaves_time_on_other_machines() {
    let extras = ["dosbox-x-cwsdpmi-386", "freedos-jemm386", "freedos-sbemu"].map(Machine::extra);
    let first_card = Machine::default().with("[sblaster]\nsbtype=sb1");
    let machines = extras
        .into_iter()
        .flatten()
        .chain([first_card, Machine::dosbox()]);
    on_each(machines, |machine| {
        for run in machine.run_in(folder(), ["hog 18000", "hog 29000"].map(drivers)) {
            println!("{run}");
            assert!(value(&run, "percent: ") >= 20);
        }
    });
}

#[test]
fn a_slow_fm_source_leaves_time() {
    for load in ["900 3", "28000 1", "55000 1", "200000 1"] {
        let run = at(USUAL).run(drivers(&format!("fm-hog {load}")));
        println!("{load}: {run}");
        assert!(value(&run, "percent: ") >= 45);
    }
}
