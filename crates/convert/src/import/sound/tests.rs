use super::*;
use crate::import::samples::corpus_rows;
use std::f64::consts::TAU;

const PEAK: f64 = 30_000.0;

fn sound(rate: u32, channels: u8, samples: Vec<i16>) -> Pcm {
    let samples = Samples::I16(samples);
    Pcm {
        rate,
        channels,
        samples,
        looped: None,
    }
}

fn sine(rate: u32, hertz: f64) -> impl Iterator<Item = f64> {
    (0..rate / 10).map(move |frame| PEAK * (TAU * hertz * f64::from(frame) / f64::from(rate)).sin())
}

/// How far a converted tone is at worst from that tone times `gain`, in decibels of its peak.
fn error_db(from: u32, rate: Option<u32>, hertz: f64, gain: f64) -> f64 {
    let tone = sound(
        from,
        1,
        sine(from, hertz).map(|it| it.round() as i16).collect(),
    );
    let converted = convert(
        tone,
        Form {
            rate,
            ..Form::default()
        },
    )
    .unwrap();
    let Samples::I16(samples) = converted.samples else {
        panic!("the depth changed");
    };
    assert_eq!(samples.len(), 2205);
    let pairs = samples.iter().zip(sine(22_050, hertz)).skip(100).take(2000);
    let errors = pairs.map(|(&found, ideal)| (f64::from(found) - ideal * gain).abs());
    20.0 * (errors.fold(0.0, f64::max) / PEAK).log10()
}

#[test]
fn lowering_the_rate_keeps_tones_and_stops_aliases() {
    for from in [32_000, 44_100, 48_000, 192_000] {
        for hertz in [100.0, 1000.0, 8000.0] {
            assert!(error_db(from, None, hertz, 1.0) < -55.0, "{from} {hertz}");
        }
        for hertz in [11_100.0, 12_000.0, 15_500.0] {
            assert!(error_db(from, None, hertz, 0.0) < -70.0, "{from} {hertz}");
        }
    }
    assert!(error_db(8000, Some(22_050), 2500.0, 1.0) < -55.0);
}

#[test]
fn a_loop_keeps_its_pitch_and_has_no_seam_at_a_lower_rate() {
    for (from, start, period, cycles, rate) in [
        (44_100, 33, 101, 1.0, 21_832),
        (48_000, 0, 7, 1.0, 20_571),
        (44_100, 501, 3001, 30.0, 22_050),
    ] {
        // Silence comes before and after, and must not leak into the loop.
        let tone = (0..period).map(|frame| (TAU * cycles * frame as f64 / period as f64).cos());
        let tone = tone.map(|level| (PEAK * level) as i16).collect();
        let looping = Pcm {
            looped: Some(start..start + period),
            ..sound(from, 1, [vec![0; start], tone, vec![0; 50]].concat())
        };
        let converted = convert(looping, Form::default()).unwrap().into_sound();
        assert_eq!(converted.rate(), rate);
        let looped = converted.looped();
        for frame in looped.clone() {
            let turns = frame as f64 / looped.len() as f64 - start as f64 / period as f64;
            let ideal = PEAK * (TAU * cycles * turns).cos();
            let found = f64::from(converted.frame(frame).unwrap()[0]);
            assert!((found - ideal).abs() < PEAK / 500.0, "{period} {frame}");
        }
    }
}

#[test]
fn defaults_merge_equal_sides_and_keep_the_rest() {
    let by_default = |sound| convert(sound, Form::default()).unwrap();
    let stereo = sound(11_025, 2, vec![1, 1, 2, 3]);
    assert_eq!(by_default(stereo.clone()), stereo);
    assert_eq!(
        by_default(sound(8000, 2, vec![1, 1, -7, -7])),
        sound(8000, 1, vec![1, -7])
    );
    assert_eq!(
        by_default(sound(44_100, 2, [5, -9].repeat(4))),
        sound(22_050, 2, vec![5, -9, 5, -9])
    );
    assert_eq!(
        by_default(sound(44_100, 1, vec![])),
        sound(22_050, 1, vec![])
    );
}

#[test]
fn options_choose_depth_and_channels() {
    let to = |bits, channels| Form {
        rate: None,
        bits: Some(bits),
        channels: Some(channels),
        is_streamed: false,
    };
    let stereo = sound(8000, 2, vec![i16::MAX, i16::MAX, 0, -512]);
    let narrow = convert(stereo, to(8, 1)).unwrap();
    assert_eq!(narrow.samples, Samples::U8(vec![255, 127]));
    assert_eq!(
        convert(narrow, to(16, 2)),
        Ok(sound(8000, 2, vec![32512, 32512, -256, -256]))
    );
    let refusal = convert(sound(u32::MAX, 1, vec![1]), Form::default()).unwrap_err();
    assert!(refusal.contains("cannot become 22050 Hz"));
}

#[test]
fn corpus_sounds_keep_their_length() {
    for (path, fields) in corpus_rows("expected.tsv", ".wav") {
        let [rate, frames] = [0, 2].map(|field| fields[field].parse::<usize>().unwrap());
        let sound = read(&mut Files::default(), &path, Form::default()).unwrap();
        assert_eq!(sound.frames(), (frames * rate.min(22_050)).div_ceil(rate));
    }
}
