//! Other people's tunes, against `openmpt123`. `--nocapture` shows the figures.

use crate::support::{RATE, render};
use mode13_audio::tracker::Module;
use std::{fs, path::Path, process::Command};

/// From Debian's `circuslinux-data` and `tecnoballz-data`.
const FOLDERS: [&str; 2] = [
    "/usr/share/games/circuslinux/data/music",
    "/usr/share/games/tecnoballz/musics",
];
const WINDOW: usize = 2048;

type Frame = [i16; 2];

fn reference(path: &Path) -> Vec<Frame> {
    let options = "--quiet --batch --stdout --no-float --dither 0 --filter 2 --ramping 0 \
                   --subsong 0 --ctl render.resampler.emulate_amiga=0 --samplerate";
    let output = Command::new("openmpt123")
        .args(options.split_whitespace())
        .arg(RATE.to_string())
        .arg(path)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let samples = output.stdout.as_chunks::<4>().0.iter();
    let mut frames: Vec<_> = samples
        .map(|&[a, b, c, d]| [i16::from_ne_bytes([a, b]), i16::from_ne_bytes([c, d])])
        .collect();
    // It adds a tenth of a second for the last notes to fade.
    frames.truncate(frames.len() - RATE as usize / 10);
    frames
}

/// `count` windows from start to end. Each is placed by its share of the length, because OpenMPT
/// rounds every tick down to whole frames.
fn windows(frames: &[Frame], count: usize) -> impl Iterator<Item = &[Frame]> {
    (0..count).map(move |index| &frames[index * (frames.len() - WINDOW) / count..][..WINDOW])
}

/// The root mean square of each side of each window.
fn loudness(frames: &[Frame], count: usize) -> Vec<f32> {
    let of_side = |window: &[Frame], side: usize| {
        let energy: i64 = window.iter().map(|it| i64::from(it[side]).pow(2)).sum();
        (energy as f32 / WINDOW as f32).sqrt()
    };
    windows(frames, count)
        .flat_map(|window| [of_side(window, 0), of_side(window, 1)])
        .collect()
}

/// For each window, the level in bands a semitone wide, from 200 Hz up.
fn spectra(frames: &[Frame], count: usize) -> Vec<f32> {
    let hann: [f32; WINDOW] = std::array::from_fn(|it| {
        (it as f32 * std::f32::consts::PI / WINDOW as f32)
            .sin()
            .powi(2)
    });
    let edge = |band| (200.0 * (band as f32 / 12.0).exp2() * WINDOW as f32 / RATE as f32) as usize;
    let edges: Vec<_> = (0..68).map(edge).collect();
    let mut levels = Vec::new();
    for window in windows(frames, count) {
        let mono = |at: usize| (f32::from(window[at][0]) + f32::from(window[at][1])) * hann[at];
        let mut samples = std::array::from_fn(mono);
        let bins = microfft::real::rfft_2048(&mut samples);
        levels.extend(edges.windows(2).map(|band| {
            let energy: f32 = bins[band[0]..band[1]].iter().map(|it| it.norm_sqr()).sum();
            energy.sqrt()
        }));
    }
    levels
}

fn correlation(ours: &[f32], theirs: &[f32]) -> f64 {
    let centred = |values: &[f32]| {
        let mean = values.iter().map(|&it| f64::from(it)).sum::<f64>() / values.len() as f64;
        Vec::from_iter(values.iter().map(|&it| f64::from(it) - mean))
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (ours, theirs) = (centred(ours), centred(theirs));
    dot(&ours, &theirs) / (dot(&ours, &ours) * dot(&theirs, &theirs)).sqrt()
}

/// Prints how a tune compares, and returns whether it is close enough.
fn agrees(path: &Path, module: Module) -> bool {
    let stated = f64::from(module.duration_ms()) / 1000.0;
    let (ours, theirs) = (render(module), reference(path));
    let [seconds, their_seconds] = [&ours, &theirs].map(|it| it.len() as f64 / f64::from(RATE));
    let count = ours.len() / WINDOW;
    let levels = [&ours, &theirs].map(|it| loudness(it, count));
    let totals = levels.each_ref().map(|it| it.iter().sum::<f32>());
    let gain = 20.0 * (totals[0] / totals[1]).log10();
    let loudness = correlation(&levels[0], &levels[1]);
    let spectrum = correlation(&spectra(&ours, count / 4), &spectra(&theirs, count / 4));
    println!(
        "{seconds:7.2} s for {their_seconds:7.2}  loudness {loudness:.4}  spectrum {spectrum:.4}  \
         {gain:+.1} dB  {}",
        path.file_name().unwrap().display()
    );
    (seconds - stated).abs() < 0.002
        && (seconds / their_seconds - 1.0).abs() < 0.002
        && gain.abs() < 0.5
        && loudness > 0.99
        && spectrum > 0.99
}

#[test]
fn real_tunes_agree_in_length_loudness_and_spectrum() {
    let folders: Result<Vec<_>, _> = FOLDERS.iter().map(fs::read_dir).collect();
    let Ok(folders) = folders else {
        return test_inputs::skip("circuslinux-data or tecnoballz-data is not installed");
    };
    if !test_inputs::has_program("openmpt123") {
        return;
    }
    let paths = folders.into_iter().flatten().map(|it| it.unwrap().path());
    let mut results = Vec::new();
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "mod")) {
        let file = fs::read(&path).unwrap();
        match Module::decode(&file) {
            Ok(module) => results.push(agrees(&path, module)),
            Err(error) => assert!(file.starts_with(b"Extended Module"), "{path:?}: {error}"),
        }
    }
    assert!(!results.is_empty() && !results.contains(&false));
}
