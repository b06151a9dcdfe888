//! FM music as it is heard, through the program in `tests/fm`.

#[path = "../../../../crates/audio/tests/fm/files.rs"]
mod files;

use files::*;
use mode13_emulator_tests::{Channel::*, *};
use std::fs;

fn fm(args: &str) -> Program {
    Program::new(build("fm")).args(args.split(' '))
}

fn with_chip(machine: &Machine, chip: &str) -> Machine {
    machine.with(&format!("[sblaster]\noplmode={chip}"))
}

fn tunes() -> TempDir {
    let [sine, key] = [&SINE[..], &PLAY_A].map(|pairs| writes(0x5A, pairs));
    // With no release, this goes on sounding even once its key is up.
    let drone = [sine.clone(), writes(0x5A, &[[0x83, 0]]), key.clone()].concat();
    let beeps = [sine, key, wait(10), writes(0x5A, &[[0xB0, 0x12]]), wait(10)];
    let left = writes(0x5E, &[&SINE[..], &[[0xC0, 0x10]], &PLAY_A].concat());
    let octave_up = [[0xC0, 0x20], [0xA0, 0x44], [0xB0, 0x36]];
    let right = writes(0x5F, &[&SINE[..], &octave_up].concat());
    let stereo = [writes(0x5F, &[[5, 1]]), left, right, wait(30)];
    let flood: Vec<_> = (0..=255).map(|value| [0xA0, value]).collect();
    let rows = [[0, 0, 0, 57, 0], [0, 1, 0, 0x7F, 0x01]];
    let folder = folder();
    for (name, file) in [
        ("BEEPS.HSC", hsc(&[0], &rows)),
        ("BEEPS.VGM", vgm(&[OPL2], &beeps)),
        ("DRONE.VGM", vgm(&[OPL2], &[drone, wait(100)])),
        ("STEREO.VGM", vgm(&[OPL3], &stereo)),
        ("FLOOD.VGM", vgm(&[OPL2], &[writes(0x5A, &flood), wait(1)])),
        ("LARGE.BIN", vec![0; 200_000]),
    ] {
        fs::write(folder.path().join(name), file).unwrap();
    }
    folder
}

/// The seconds at which sound starts after 20 ms or more of silence.
fn onsets(audio: &Audio) -> Vec<f64> {
    let loud = (0..audio.samples.len()).filter(|&at| audio.samples[at][0].unsigned_abs() > 1000);
    let loud: Vec<_> = loud.map(|at| at as f64 / f64::from(audio.rate)).collect();
    let starts = loud.chunk_by(|a, b| b - a < 0.02);
    starts.map(|stretch| stretch[0]).collect()
}

fn seconds(audio: &Audio) -> f64 {
    audio.samples.len() as f64 / f64::from(audio.rate)
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, margin: f64) {
    println!("{found:.4} for {wanted:.4}");
    assert!((found - wanted).abs() <= margin, "{found} is not {wanted}");
}

#[test]
fn pitch_and_tempo_hold_on_each_chip_through_a_stall_and_disk_reads() {
    // The tune, its pitch, and the seconds from one beep to the next.
    let cases = [("HSC", 437.7, 4.0 / 18.2065), ("VGM", 440.0, 0.2)];
    for chip in ["opl2", "dualopl2", "opl3"] {
        on_each([with_chip(&Machine::default(), chip)], |machine| {
            let play = |(kind, ..): (&str, _, _)| {
                fm(&format!("loop:BEEPS.{kind} wait:500 read:500 wait:200"))
            };
            let runs = machine.run_in(tunes(), cases.map(play).map(Program::record_audio));
            for (run, (_, hz, period)) in runs.iter().zip(cases) {
                assert_eq!(run.stdout, format!("opl3: {}\n", chip == "opl3"), "{run}");
                let audio = run.audio().unwrap();
                assert_near(pitch(&audio, Left), hz, 1.0);
                assert_near(pitch(&audio, Right), hz, 1.0);
                // The first waits for the instruments to be set.
                let beeps = &onsets(&audio)[1..];
                assert!(beeps.len() >= 5, "{beeps:?}");
                for (index, time) in beeps.iter().enumerate() {
                    assert_near(time - beeps[0], index as f64 * period, 0.003);
                }
            }
        });
    }
}

#[test]
fn an_opl3_plays_in_stereo_and_an_opl2_plays_the_first_half() {
    for (chip, right) in [("opl3", 880.0), ("opl2", 440.0)] {
        let machines = Machine::emulators().into_iter();
        on_each(machines.map(|it| with_chip(&it, chip)), |machine| {
            let program = fm("play:STEREO.VGM wait:600").record_audio();
            let audio = machine.run_in(tunes(), [program])[0].audio().unwrap();
            assert_near(pitch(&audio, Left), 440.0, 1.0);
            assert_near(pitch(&audio, Right), right, 2.0);
            assert_near(audible(&audio).iter().map(seconds).sum(), 0.3, 0.04);
        });
    }
}

#[test]
fn it_pauses_resumes_and_fades() {
    let program = fm("loop:DRONE.VGM wait:250 pause wait:300 resume wait:100 fade:800 wait:1000");
    let runs = Machine::default().run_in(tunes(), [program.record_audio()]);
    let audio = runs[0].audio().unwrap();
    let [first, second] = onsets(&audio)[..] else {
        panic!("{:?}", onsets(&audio));
    };
    assert_near(second - first, 0.52, 0.03);
    let loudness_at = |time: f64| {
        let start = ((second + time) * f64::from(audio.rate)) as usize;
        let (rate, samples) = (audio.rate, audio.samples[start..][..1000].to_vec());
        loudness(&Audio { rate, samples }, Left)
    };
    let full = loudness_at(-0.4);
    for (time, share) in [
        (-0.1, 0.0),
        (0.05, 1.0),
        (0.3, 0.75),
        (0.5, 0.5),
        (0.7, 0.25),
    ] {
        assert_near(loudness_at(time) / full, share, 0.07);
    }
    assert_near(loudness_at(1.0) / full, 0.0, 0.002);
}

#[test]
fn the_chip_is_silent_after_every_kind_of_exit() {
    let endings = [
        ("wait", 0),
        ("exit", 0),
        ("panic", 101),
        ("fault", 255),
        ("wait:9000", 130),
    ];
    // This leaves the chip alone, so its recording is of what the program before left behind.
    let bystander = Program::new(build("drivers")).args(["picture"]);
    for chip in ["opl2", "opl3"] {
        let programs = endings.into_iter().flat_map(|(how, code)| {
            let program = fm(&format!("loop:DRONE.VGM wait:150 {how}"));
            let keys = (code == 130).then_some("c-break");
            let program = keys.into_iter().fold(program, |it, key| it.key(600, key));
            [program, bystander.clone()].map(Program::record_audio)
        });
        let runs = with_chip(&Machine::default(), chip).run_clean_in(tunes(), programs);
        for ((how, code), [ending, after]) in endings.into_iter().zip(runs.as_chunks().0) {
            assert_eq!(ending.exit_code, Some(code), "{ending}");
            assert_eq!(audible(&ending.audio().unwrap()).len(), 1, "{how}");
            let audio = after.audio().unwrap();
            assert!(
                seconds(&audio) > 0.2 && loudness(&audio, Left) < 1e-4,
                "{how}"
            );
        }
    }
}

#[test]
fn a_flood_of_writes_on_a_slow_machine_costs_no_tick_block_or_key() {
    for chip in ["opl2", "opl3"] {
        let machines = Machine::matrix().into_iter();
        let machines = machines.filter(|it| it.kind == Kind::DosBoxX && it.cpu == Cpu::I386);
        let slow = machines.map(|it| with_chip(&it, chip).with("[cpu]\ncycles=fixed 2500"));
        on_each(slow, |machine| {
            let programs = ["count:1000", "loop:FLOOD.VGM count:1000"];
            let programs = programs.map(|args| fm(args).key(800, "a").key(950, "b"));
            let runs = machine.run_in(tunes(), programs);
            let [quiet, flooded] = [0, 1].map(|index| {
                let counts = runs[index].stdout.split_whitespace().skip(2);
                counts.map(|it| it.parse().unwrap()).collect::<Vec<f64>>()
            });
            assert_near(flooded[0], 1024.0, 2.0);
            assert_near(flooded[1], quiet[1], 1.0);
            assert_near(flooded[2], 4.0, 0.0);
        });
    }
}

#[test]
fn no_chip_is_an_error_and_no_hang() {
    let machines = Machine::emulators().into_iter();
    let bare = machines.map(|it| it.with("[sblaster]\nsbtype=none\noplmode=none"));
    on_each(bare, |machine| {
        let run = machine.run(fm("wait"));
        assert!(run.stderr.contains("no FM chip"), "{run}");
    });
}
