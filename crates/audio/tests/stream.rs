//! Recordings: their quality, loops and seeks, and disks that fail.

use heap_calls::heap_calls;
use mode13_audio::{Channels, Feed, Mixer, Music, Playable, Samples, Sound, Tune, stream};
use std::{cell::Cell, num::NonZeroU32, rc::Rc};

const RATE: usize = 22_050;

/// Two tones that never repeat together, and on the right a third.
fn sound(channels: Channels, frames: usize) -> Sound {
    let tone =
        |at: usize, hertz: f64| (at as f64 * hertz * std::f64::consts::TAU / RATE as f64).sin();
    let frame = |at| {
        [
            14_000.0 * (tone(at, 220.0) + tone(at, 311.13)),
            32_767.0 * tone(at, 440.0),
        ]
    };
    let samples = (0..frames).flat_map(|at| {
        frame(at)
            .map(|it| it as i16)
            .into_iter()
            .take(channels as usize)
    });
    Sound::new(Samples::I16(samples.collect()), channels, RATE as u32).unwrap()
}

struct Playing {
    mixer: Mixer,
    feed: Feed,
    is_missing: Rc<Cell<bool>>,
}

impl Playing {
    fn new(file: Vec<u8>, rate: usize, looping: bool, from_ms: u32) -> Option<Self> {
        let (len, is_missing) = (file.len(), Rc::new(Cell::new(false)));
        let disk = is_missing.clone();
        let read = move |at: usize, into: &mut [u8]| match file.get(at..at + into.len()) {
            Some(bytes) if !disk.get() => {
                into.copy_from_slice(bytes);
                Ok(())
            }
            _ => Err("no disk".into()),
        };
        let Playable::Streamed(sequencer, feed) =
            Tune::stream(Rc::new(read), len).ok()?.start(looping)
        else {
            panic!("it is not streamed");
        };
        let mut mixer = Mixer::new(NonZeroU32::new(rate as u32).unwrap());
        let mut music = Music::new(sequencer, mixer.rate());
        music.skip(from_ms);
        mixer.replace_music(Some(music));
        Some(Self {
            mixer,
            feed,
            is_missing,
        })
    }

    /// Feeds it before each frame of the game, which lasts so many of sound.
    fn play(&mut self, frames: usize, in_each: usize) -> Vec<[i16; 2]> {
        let mut all = vec![[0; 2]; frames];
        for part in all.chunks_mut(in_each) {
            while (self.feed)().unwrap_or(false) {}
            let calls = heap_calls();
            part.chunks_mut(345)
                .for_each(|block| _ = self.mixer.mix(block));
            assert_eq!(heap_calls(), calls);
        }
        all
    }
}

/// How far the noise is below the sound, in decibels.
fn clarity(heard: &[[i16; 2]], sound: &Sound, frame_at: impl Fn(usize) -> usize) -> f64 {
    let (mut signal, mut noise) = (0.0, 0.0);
    for (at, heard) in heard.iter().enumerate() {
        for (heard, wanted) in heard
            .iter()
            .zip(sound.frame(frame_at(at)).unwrap_or_default())
        {
            signal += f64::from(wanted).powi(2);
            noise += (f64::from(*heard) - f64::from(wanted)).powi(2);
        }
    }
    10.0 * (signal / noise).log10()
}

#[test]
fn it_plays_whole_through_frames_of_a_second_and_then_ends() {
    for channels in [Channels::Mono, Channels::Stereo] {
        let sound = sound(channels, 20 * RATE + 1);
        let file = stream::encode(&sound);
        assert!(file.len() < sound.samples().count() * 51 / 100);
        let mut playing = Playing::new(file, RATE, false, 0).unwrap();
        let clarity = clarity(&playing.play(21 * RATE, RATE), &sound, |at| at);
        assert!(clarity > 38.0, "{clarity}");
        assert!(playing.mixer.music().unwrap().is_over());
    }
}

#[test]
fn it_loops_without_a_gap_at_any_points_and_rate() {
    for (start, end) in [(0, 9000), (2, 516), (700, 5821), (4096, 4700)] {
        let sound = sound(Channels::Stereo, 9000).with_loop(start..end).unwrap();
        for rate in [RATE, 21_739] {
            let heard = Playing::new(stream::encode(&sound), rate, true, 0)
                .unwrap()
                .play(3 * RATE, 315);
            let step = ((RATE << 16) + rate / 2) / rate;
            let wrap = |frame: usize| {
                if frame < end {
                    frame
                } else {
                    start + (frame - start) % (end - start)
                }
            };
            let clarity = clarity(&heard, &sound, |at| wrap((at * step) >> 16));
            assert!(clarity > 20.0, "{start}..{end} at {rate}: {clarity}");
        }
    }
}

#[test]
fn a_seek_goes_to_the_start_of_a_block() {
    let sound = sound(Channels::Mono, 2 * RATE)
        .with_loop(1000..2 * RATE)
        .unwrap();
    let mut playing = Playing::new(stream::encode(&sound), RATE, false, 1000).unwrap();
    let start = 1000 + (RATE - 1000) / 512 * 512;
    assert!(clarity(&playing.play(2 * RATE, 315), &sound, |at| start + at) > 38.0);
}

#[test]
fn a_stall_is_silence_and_a_missing_disk_is_the_end() {
    let sound = sound(Channels::Mono, 30 * RATE);
    let mut playing = Playing::new(stream::encode(&sound), RATE, true, 0).unwrap();
    let stalled = playing.play(6 * RATE, 6 * RATE);
    let played = stalled.iter().rposition(|it| *it != [0; 2]).unwrap() + 1;
    assert!((2 * RATE..4 * RATE).contains(&played), "{played}");
    assert!(
        playing.play(RATE, 315)[300..]
            .iter()
            .any(|it| it[0] > 20_000)
    );
    playing.is_missing.set(true);
    assert!(
        (0..4).any(|_| playing.play(RATE, RATE).len() == RATE && (playing.feed)() == Ok(false))
    );
    assert_eq!(playing.play(9 * RATE, RATE).last(), Some(&[0; 2]));
    assert!(playing.mixer.music().unwrap().is_over());
}

#[test]
fn damage_is_an_error_or_noise() {
    let file = stream::encode(&sound(Channels::Stereo, 1500).with_loop(100..1200).unwrap());
    let opened =
        test_inputs::mutations(&file, 300).filter_map(|file| Playing::new(file, RATE, true, 20));
    assert!(opened.map(|mut playing| playing.play(4000, 315)).count() > 100);
}
