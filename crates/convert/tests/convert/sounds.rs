//! Compressed sounds. Each file is a quarter of a second of 440 Hz on the left and 660 on the right.

use crate::project::Project;
use mode13_audio::Samples;
use mode13_formats::asset::Asset;
use std::f64::consts::TAU;

#[test]
fn each_format_gives_the_wave_with_no_gap() {
    for (name, tolerance, looped) in [
        ("tone.flac", 2.0, 0..5512),
        ("tone.ogg", 1500.0, 1000..5000),
        ("tone.mp3", 1500.0, 0..5512),
    ] {
        let project = Project::with(name);
        let Asset::Sound(sound) = project.asset(&format!("<sound name='a' path='{name}'/>")) else {
            panic!()
        };
        assert_eq!(
            (sound.rate(), sound.frames(), sound.looped()),
            (22_050, 5512, looped),
            "{name}"
        );
        let Samples::I16(samples) = sound.samples() else {
            panic!()
        };
        let errors = samples
            .iter()
            .enumerate()
            .skip(400)
            .take(10_000)
            .map(|(at, &sample)| {
                let turns = (at / 2) as f64 * [440.0, 660.0][at % 2] / 22_050.0;
                (f64::from(sample) - 16_384.0 * (turns * TAU).sin()).powi(2)
            });
        let error = (errors.sum::<f64>() / 10_000.0).sqrt();
        assert!(error < tolerance, "{name}: {error}");
        assert!(project.garble(name) > 0, "{name}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for name in ["tone.flac", "tone.ogg"] {
        let project = Project::with(name);
        let file = std::fs::read(project.0.path().join(name)).unwrap();
        project.file(name, &file[..file.len() * 9 / 10]);
        let refusal = project.refusal(&format!("<sound name='a' path='{name}'/>"));
        assert!(refusal.contains(&format!("{name}: after 0.")), "{refusal}");
    }
}

#[test]
fn a_recording_shrinks_with_its_rate_and_channels_and_takes_no_bank() {
    let project = Project::with("tone.flac");
    let entry = |attributes: &str| format!("<music name='a' path='tone.flac' {attributes}/>");
    let [whole, mono, least] =
        ["", "channels='1'", "channels='1' rate='11025'"].map(|attributes| {
            let pack = mode13_convert::pack(project.manifest(&entry(attributes)));
            pack.unwrap().bytes.len()
        });
    // Each sample takes four bits, and blocks are whole.
    assert!(
        whole - mono > 2000 && mono - least > 1000,
        "{whole} {mono} {least}"
    );
    let refusal = project.refusal(&entry("bank='mine.op2'"));
    assert!(
        refusal.contains("bank") && refusal.contains("a MIDI file"),
        "{refusal}"
    );
}
