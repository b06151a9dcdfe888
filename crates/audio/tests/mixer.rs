//! The mixer against a per-frame reference, and the life of its voices and music.

use std::num::NonZeroU32;
use std::rc::Rc;

use heap_calls::heap_calls;
use mode13_audio::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const RATE: NonZeroU32 = NonZeroU32::new(22_050).unwrap();

fn mono(samples: &[i16]) -> Rc<Sound> {
    Rc::new(Sound::new(Samples::I16(samples.to_vec()), Channels::Mono, RATE.get()).unwrap())
}

fn mix(mixer: &mut Mixer, frames: usize) -> Vec<[i16; 2]> {
    let mut output = vec![[1; 2]; frames];
    mixer.mix(&mut output);
    output
}

fn left(mixer: &mut Mixer, frames: usize) -> Vec<i16> {
    mix(mixer, frames).iter().map(|frame| frame[0]).collect()
}

fn looping() -> PlayOptions {
    PlayOptions::default().looping()
}

#[derive(Clone, Debug)]
struct Playing {
    sound: Sound,
    looping: bool,
    volume: u8,
    pan: i8,
    pitch: u16,
}

impl Playing {
    /// The value at a time, in exact arithmetic but for the 16.16 step.
    fn at(&self, time: u64, side: usize, smooth: bool) -> f64 {
        let rate = f64::from(self.sound.rate()) * f64::from(self.pitch) / 1000.0;
        let step = (rate * 65536.0 / f64::from(RATE.get())).round();
        let place = time * step.clamp(1.0, 128.0 * 65536.0) as u64;
        let value = |index: usize| {
            let looped = self.sound.looped();
            let index = match index.checked_sub(looped.end) {
                Some(beyond) if self.looping => looped.start + beyond.checked_rem(looped.len())?,
                _ => index,
            };
            Some(f64::from(self.sound.frame(index)?[side]))
        };
        let [here, next] = [0, 1].map(|ahead| value((place >> 16) as usize + ahead).unwrap_or(0.0));
        let weight = f64::from(u8::from(smooth) * (place >> 8) as u8) / 256.0;
        let away = f64::from(self.pan) * if side == 0 { 1.0 } else { -1.0 };
        let volume = f64::from(u16::from(self.volume) + u16::from(self.volume >> 7)) / 256.0;
        (here + (next - here) * weight) * volume * (1.0 - away / 127.0).clamp(0.0, 1.0)
    }
}

prop_compose! {
    fn playing()(
        samples in prop_oneof![
            prop::collection::vec(any::<u8>(), 0..300).prop_map(Samples::U8),
            prop::collection::vec(any::<i16>(), 0..300).prop_map(Samples::I16),
            Just(Samples::I16(vec![i16::MIN; 9])),
        ],
        channels in prop_oneof![3 => Just(Channels::Mono), 1 => Just(Channels::Stereo)],
        rate in prop_oneof![9 => 1..60_000u32, 1 => Just(u32::MAX)],
        looped in (0..100usize, 1..100usize),
        looping in any::<bool>(),
        volume in prop_oneof![any::<u8>(), Just(255)],
        pan in prop_oneof![any::<i8>(), Just(0)],
        pitch in prop_oneof![3 => Just(1000), 1 => any::<u16>()],
    ) -> Playing {
        let sound = Sound::new(samples, channels, rate).unwrap();
        let sound = sound.clone().with_loop(looped.0..looped.0 + looped.1).unwrap_or(sound);
        Playing { sound, looping, volume, pan, pitch }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn output_is_the_saturated_sum_however_it_is_cut(
        all in prop::collection::vec(playing(), 0..=VOICES),
        cuts in prop::collection::vec(0..500usize, 3),
        smooth in any::<bool>(),
    ) {
        let mut mixer = Mixer::new(RATE);
        mixer.smooth = smooth;
        for it in &all {
            let options = if it.looping { looping() } else { PlayOptions::default() };
            mixer.play(Rc::new(it.sound.clone()), options.volume(it.volume).pan(it.pan).pitch(it.pitch));
        }
        // Each voice is rounded to the precision that all of them together leave.
        let tolerance = (6 * all.len() * all.len().next_power_of_two()) as f64;
        let output = cuts.iter().flat_map(|&frames| mix(&mut mixer, frames));
        for (time, frame) in (0..).zip(output) {
            for side in [0, 1] {
                let sum: f64 = all.iter().map(|it| it.at(time, side, smooth)).sum();
                let error = f64::from(frame[side]) - sum.clamp(-32768.0, 32767.0);
                prop_assert!(error.abs() <= tolerance, "off by {error} at {time}");
            }
        }
    }
}

#[test]
fn a_lone_voice_comes_out_as_it_went_in() {
    let (mut mixer, samples) = (Mixer::new(RATE), [i16::MIN, -1, 0, 1, 12_345, i16::MAX]);
    mixer.play(mono(&samples), PlayOptions::default());
    assert_eq!(left(&mut mixer, 6), samples);
    assert!(!mixer.mix(&mut [[0; 2]; 4]));
}

#[test]
fn mixing_never_frees_a_sound() {
    let (mut mixer, sound) = (Mixer::new(RATE), mono(&[5]));
    let voice = mixer.play(sound, PlayOptions::default());
    assert!(mixer.is_playing(voice));
    let before = heap_calls();
    mixer.mix(&mut [[0; 2]; 9]);
    assert!(!mixer.is_playing(voice));
    assert_eq!(heap_calls(), before);
    mixer.release_finished();
    assert!(heap_calls() > before);
}

#[test]
fn the_players_work_on_another_thread_while_this_one_keeps_the_sound() {
    let (mut mixer, sound) = (Mixer::new(RATE), mono(&[5, 6]));
    mixer.play(sound.clone(), PlayOptions::default());
    let mut player = fm::Player::new(fm::Chip::Opl2);
    let elsewhere = std::thread::spawn(move || (left(&mut mixer, 2), player.stop().is_none()));
    assert_eq!(elsewhere.join().unwrap(), (vec![5, 6], true));
    assert_eq!(sound.frame(1), Some([6, 6]));
}

#[test]
fn the_least_important_voice_gives_way_and_its_handle_goes_stale() {
    let (mut mixer, sound) = (Mixer::new(RATE), mono(&[1024, 1024]));
    let mut play = |options| mixer.play(sound.clone(), options);
    let (hum, speech) = (play(looping()), play(PlayOptions::default().priority(200)));
    let shots: Vec<_> = (1..VOICES).map(|_| play(PlayOptions::default())).collect();
    let step = play(PlayOptions::default().priority(10));
    let playing = [hum, speech, shots[0], shots[1], step].map(|voice| mixer.is_playing(voice));
    assert_eq!(playing, [true, true, false, true, false]);
    mixer.stop(shots[0]);
    mixer.stop(shots[1]);
    assert_eq!(left(&mut mixer, 1), [1024 * (VOICES as i16 - 1)]);
    mixer.stop_all();
    assert_eq!(left(&mut mixer, 1), [0]);
}

#[test]
fn a_voice_fades_in_moves_and_fades_out() {
    let mut mixer = Mixer::new(RATE);
    let voice = mixer.play(mono(&[20_000; 50]), looping().fade_in(1000));
    let rising = left(&mut mixer, 23_000);
    assert!(rising.is_sorted() && rising[0] == 0 && rising[22_999] == 20_000);
    assert!((9500..10_500).contains(&rising[11_025]));
    mixer.set_pan(voice, 127);
    mixer.set_volume(voice, 64);
    assert_eq!(mix(&mut mixer, 1), [[0, 5000]]);
    mixer.fade_out(voice, 100);
    mix(&mut mixer, 2000);
    assert!(mixer.is_playing(voice));
    mix(&mut mixer, 1000);
    assert!(!mixer.is_playing(voice));
}

/// Plays its sounds in turn, for three frames each.
struct Steps(Vec<Sound>, usize);

impl Sequencer for Steps {
    fn track_count(&self) -> usize {
        1
    }

    fn sounds(&self) -> &[Sound] {
        &self.0
    }

    fn tick(&mut self, tracks: &mut [Track], _: NonZeroU32) -> Option<NonZeroU32> {
        let end = self.0.get(self.1)?.frames();
        tracks[0].play(Segment {
            sound: self.1,
            start: 0,
            end,
        });
        self.1 += 1;
        NonZeroU32::new(3)
    }
}

#[test]
fn music_keeps_time_pauses_ends_and_has_its_own_volume() {
    let mut mixer = Mixer::new(RATE);
    let sounds = [400, 800].map(|value| Rc::unwrap_or_clone(mono(&[value; 9])));
    mixer.replace_music(Some(Music::new(Box::new(Steps(sounds.into(), 0)), RATE)));
    mixer.effects_volume = 0;
    mixer.play(mono(&[9000]), looping());
    assert_eq!(left(&mut mixer, 2), [400, 400]);
    mixer.music().unwrap().paused = true;
    assert_eq!(left(&mut mixer, 2), [0, 0]);
    mixer.music().unwrap().paused = false;
    mixer.music_volume = 64;
    assert_eq!(left(&mut mixer, 6), [100, 200, 200, 200, 0, 0]);
    assert!(mixer.music().unwrap().is_over());
}

#[test]
fn a_paused_voice_keeps_its_place() {
    let mut mixer = Mixer::new(RATE);
    let voice = mixer.play(mono(&[1, 2, 3]), PlayOptions::default());
    let heard = [false, true, false].map(|paused| {
        mixer.pause(voice, paused);
        left(&mut mixer, 1)[0]
    });
    assert_eq!(heard, [1, 0, 2]);
}
