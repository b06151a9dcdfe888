//! MIDI and recordings as they are heard, through the jukebox.

#[path = "../../../../crates/midi/tests/playing/files.rs"]
mod files;

use midly::{MidiMessage, Smf, TrackEventKind};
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

/// What the MIDI port got, with the milliseconds of each.
fn messages(run: &Run) -> Vec<(u32, u8, MidiMessage)> {
    let (file, mut ms) = (run.midi().unwrap(), 0);
    let events = Smf::parse(&file).unwrap().tracks.remove(0).into_iter();
    let messages = events.filter_map(|event| {
        ms += event.delta.as_int();
        let TrackEventKind::Midi { channel, message } = event.kind else {
            return None;
        };
        Some((ms, channel.as_int(), message))
    });
    messages.collect()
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
    let faults = |how: &str| Program::new(build("faults")).args([how]).record_audio();
    let programs = [
        jukebox("A.MID", 60),
        jukebox("A.MID", 6000).key(1500, "ctrl+c"),
        faults("panic"),
        faults("null"),
    ];
    let runs = Machine::default().run_clean_in(midi_folder("MidiPort=330h"), programs);
    let struck = |run| {
        messages(run)
            .into_iter()
            .filter(|it| matches!(it.2, MidiMessage::NoteOn { .. }))
    };
    let [first, second] = struck(&runs[0]).collect::<Vec<_>>()[..] else {
        panic!("{:?}", messages(&runs[0]));
    };
    assert!(
        (498..=502).contains(&(second.0 - first.0)),
        "{first:?} {second:?}"
    );
    assert!(audible(&runs[0].audio().unwrap()).is_empty());
    for run in &runs {
        let (struck_ms, ..) = struck(run).next_back().unwrap();
        let notes_off = MidiMessage::Controller {
            controller: 123.into(),
            value: 0.into(),
        };
        assert!(
            messages(run)
                .iter()
                .any(|it| it.0 >= struck_ms && (it.1, it.2) == (0, notes_off)),
            "{run}"
        );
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
