//! Other people's tunes, against `openmpt123`. `--nocapture` shows the figures.

use crate::support::render_at;
use mode13_audio::tracker::Module;
use std::{fs, path::Path, path::PathBuf, process::Command};

/// Debian's `circuslinux-data` and `tecnoballz-data`, and three more packages if they are installed.
const GAMES: [&str; 5] = [
    "circuslinux",
    "tecnoballz",
    "pekka-kana-2",
    "pingus",
    "njam",
];
const WINDOW: usize = 4096;
/// A loudness 30 dB below the limit.
const QUIET: f32 = 1036.0;
/// What OpenMPT's test cases are made for.
const RATE: u32 = 44_100;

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
    frames.truncate(frames.len().saturating_sub(RATE as usize / 10));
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

/// For each side of each window, the level in bands a semitone wide, from 200 Hz up.
fn spectra(frames: &[Frame], count: usize) -> Vec<f32> {
    let hann: [f32; WINDOW] = std::array::from_fn(|it| {
        (it as f32 * std::f32::consts::PI / WINDOW as f32)
            .sin()
            .powi(2)
    });
    let edge = |band| (200.0 * (band as f32 / 12.0).exp2() * WINDOW as f32 / RATE as f32) as usize;
    let edges: Vec<_> = (0..68).map(edge).collect();
    let mut levels = Vec::new();
    for (window, side) in windows(frames, count).flat_map(|it| [(it, 0), (it, 1)]) {
        let mut samples = std::array::from_fn(|at| f32::from(window[at][side]) * hann[at]);
        let bins = microfft::real::rfft_4096(&mut samples);
        levels.extend(edges.windows(2).map(|band| {
            let energy: f32 = bins[band[0]..band[1]].iter().map(|it| it.norm_sqr()).sum();
            energy.sqrt()
        }));
    }
    levels
}

/// How far apart two series are, as a part of the second. It is not held against near silence that
/// it differs, as many of OpenMPT's test cases play two voices that should cancel.
fn difference(ours: &[f32], theirs: &[f32], gain: f32, floor: f32) -> f32 {
    let apart: f32 = ours
        .iter()
        .zip(theirs)
        .map(|(a, b)| (a / gain - b).abs())
        .sum();
    apart / theirs.iter().sum::<f32>().max(floor * theirs.len() as f32)
}

/// Prints how a tune compares, and returns whether it is close enough.
fn agrees(path: &Path) -> bool {
    let module = match Module::decode(&fs::read(path).unwrap()) {
        Ok(module) => module,
        Err(error) => {
            println!("MISS {}: {error}", path.display());
            return false;
        }
    };
    let stated = f64::from(module.duration_ms()) / 1000.0;
    let (mut ours, mut theirs) = (render_at(module, RATE), reference(path));
    let [seconds, their_seconds] = [&ours, &theirs].map(|it| it.len() as f64 / f64::from(RATE));
    for frames in [&mut ours, &mut theirs] {
        frames.resize(frames.len().max(WINDOW), [0; 2]);
    }
    let count = (ours.len() / WINDOW).max(64);
    let levels = [&ours, &theirs].map(|it| loudness(it, count));
    let totals = levels
        .each_ref()
        .map(|it| it.iter().sum::<f32>().max(count as f32));
    // Trackers mix at different strengths, which OpenMPT imitates and mode13 does not.
    let gain = (totals[0] / totals[1]).clamp(0.4, 2.5);
    let loudness = difference(&levels[0], &levels[1], gain, QUIET);
    let count = (count / 4).max(64);
    let spectrum = difference(
        &spectra(&ours, count),
        &spectra(&theirs, count),
        gain,
        45.0 * QUIET,
    );
    let is_close = (seconds - stated).abs() < 0.002 + stated / 20_000.0
        && (seconds / their_seconds - 1.0).abs() < 0.005
        && loudness < 0.1
        && spectrum < 0.25;
    println!(
        "{} {seconds:7.2} s for {their_seconds:7.2}  loudness {loudness:.3}  spectrum {spectrum:.3}  {:+.1} dB  {}",
        if is_close { "    " } else { "MISS" },
        20.0 * gain.log10(),
        path.file_name().unwrap().display()
    );
    is_close
}

fn modules_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(|it| it.unwrap().path());
    let is_module = |path: &Path| {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        ["mod", "s3m", "xm", "it", "wow"]
            .iter()
            .any(|it| extension == *it)
    };
    let nested = paths.flat_map(|path| {
        if is_module(&path) {
            vec![path]
        } else {
            modules_in(&path)
        }
    });
    let mut all = Vec::from_iter(nested);
    all.sort();
    all
}

pub fn real_tunes() -> Vec<PathBuf> {
    let all = GAMES
        .iter()
        .flat_map(|game| modules_in(&Path::new("/usr/share/games").join(game)));
    // This one pans at random, so OpenMPT does not agree with itself.
    all.filter(|path| !path.ends_with("sorcerer.it")).collect()
}

/// `MODE13_TUNES` names a folder of others to try.
#[test]
fn real_tunes_agree_in_length_loudness_and_spectrum() {
    let paths =
        std::env::var_os("MODE13_TUNES").map_or_else(real_tunes, |it| modules_in(it.as_ref()));
    if paths.is_empty() {
        return test_inputs::skip("circuslinux-data and tecnoballz-data are not installed");
    }
    if test_inputs::has_program("openmpt123") {
        let missed = paths.iter().filter(|path| !agrees(path)).count();
        assert_eq!(missed, 0, "of {}", paths.len());
    }
}
