//! MIDI and recordings as they are heard, through the jukebox.

#[path = "../../../../crates/midi/tests/playing/files.rs"]
mod files;

use mode13_emulator_tests::{Channel::*, *};
use std::fs;

fn jukebox(file: &str, frames: u32) -> Program {
    Program::new(build("jukebox"))
        .args([file.into(), format!("/FRAMES={frames}")])
        .record_audio()
}

/// An ocarina plays A for a quarter of a second, and then the E above it for a minute.
fn midi_folder(config: &str) -> TempDir {
    let mut track: Vec<(u8, &[u8])> = vec![
        (0, &[0xC0, 79]),
        (0, &[0x90, 69, 127]),
        (48, &[0x80, 69, 0]),
        (48, &[0x90, 76, 127]),
    ];
    track.extend([(96, &[0xFF, 1, 0][..]); 120]);
    let folder = folder();
    fs::write(folder.path().join("A.MID"), files::midi(&[&track])).unwrap();
    fs::write(folder.path().join("CONFIG.INI"), config).unwrap();
    folder
}

/// What a program sends to the MIDI port, and its run.
fn on_port(program: Program) -> (Vec<u8>, Run) {
    let folder = midi_folder("MidiPort=330h");
    let port = folder.path().join("PORT");
    fs::write(&port, "").unwrap();
    let settings = format!("[midi]\nmididevice=oss\nmidiconfig={}", port.display());
    let mut runs = Machine::default()
        .with(&settings)
        .run_clean_in(&folder, [program]);
    // Each byte is the second of four, as the Open Sound System takes them.
    let sent = fs::read(port).unwrap().into_iter().skip(1).step_by(4);
    (sent.collect(), runs.remove(0))
}

#[test]
fn midi_has_its_pitches_on_each_chip_even_if_a_missing_port_is_chosen() {
    for (chip, config) in [("opl2", ""), ("opl3", "MidiPort=300h")] {
        let machine = Machine::default().with(&format!("[sblaster]\noplmode={chip}"));
        let run = machine
            .run_clean_in(midi_folder(config), [jukebox("A.MID", 60)])
            .remove(0);
        let pitches = Vec::from_iter(
            audible(&run.audio().unwrap())
                .iter()
                .map(|it| pitch(it, Left)),
        );
        assert!(
            matches!(pitches[..], [438.0..442.0, 657.0..662.0]),
            "{pitches:?} {run}"
        );
    }
}

#[test]
fn the_midi_port_gets_the_notes_on_time_and_none_outlives_the_program() {
    let faults = |how: &str| Program::new(build("faults")).args([how]);
    // The synthesiser has 7 frames to reset, and the second note is due 35 later.
    for (program, keys) in [
        (jukebox("A.MID", 39), &[69][..]),
        (jukebox("A.MID", 46), &[69, 76]),
        (jukebox("A.MID", 6000).key(1500, "ctrl+c"), &[69, 76]),
        (faults("panic"), &[60]),
        (faults("null"), &[60]),
    ] {
        let (sent, run) = on_port(program);
        let messages: Vec<_> = sent.chunk_by(|_, &next| next < 0x80).collect();
        let is_struck = |message: &&[u8]| matches!(message, [0x90, _, 1..=127]);
        let struck = messages.iter().copied().filter(is_struck);
        assert_eq!(Vec::from_iter(struck.map(|it| it[1])), keys, "{run}");
        let after = messages.rsplit(is_struck).next().unwrap();
        assert!(after.contains(&&[0xB0, 123, 0][..]), "{after:x?} {run}");
        if keys[0] == 69 {
            assert!(
                audible(&run.audio().unwrap()).is_empty(),
                "the FM chip played too"
            );
        }
    }
}

#[test]
fn a_recording_streams_from_its_pack_and_loops_without_a_gap() {
    let (folder, rate) = (folder(), 44_100);
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(folder.path().join("tones.wav"), spec).unwrap();
    for (frame, hertz) in (0..rate / 2).flat_map(|frame| [(frame, 440), (frame, 660)]) {
        let turns = f64::from(frame * hertz) / f64::from(rate);
        wav.write_sample(((turns * std::f64::consts::TAU).sin() * 16_384.0) as i16)
            .unwrap();
    }
    wav.finalize().unwrap();
    let manifest = folder.path().join("RES.XML");
    fs::write(
        &manifest,
        "<resources><music name='tones' path='tones.wav'/></resources>",
    )
    .unwrap();
    let pack = mode13_convert::pack(manifest).unwrap().bytes;
    assert!(pack.len() < 12_000);
    on_each(Machine::emulators(), |machine| {
        let folder = mode13_emulator_tests::folder();
        fs::write(folder.path().join("TONES.PAK"), &pack).unwrap();
        let audio = machine.run_in(folder, [jukebox("TONES.PAK", 400)])[0]
            .audio()
            .unwrap();
        let [whole] = &audible(&audio)[..] else {
            panic!("it has gaps")
        };
        assert!(whole.samples.len() > 5 * whole.rate as usize);
        for (side, hertz) in [(Left, 440.0), (Right, 660.0)] {
            assert!(
                (pitch(whole, side) - hertz).abs() < 1.0
                    && (loudness(whole, side) - 0.354).abs() < 0.04
            );
        }
    });
}
