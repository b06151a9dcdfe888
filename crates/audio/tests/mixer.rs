//! The mixer against a per-frame reference, and the life of its voices.

use std::num::NonZeroU32;
use std::rc::Rc;

use mode13_audio::{Channels, Mixer, PlayOptions, Samples, Sound, VOICES};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const RATE: u32 = 22_050;

fn mixer() -> Mixer {
    Mixer::new(NonZeroU32::new(RATE).unwrap())
}

fn mono(samples: &[i16]) -> Rc<Sound> {
    Rc::new(Sound::new(Samples::I16(samples.to_vec()), Channels::Mono, RATE).unwrap())
}

fn mix(mixer: &mut Mixer, frames: usize) -> Vec<[i16; 2]> {
    let mut output = vec![[1; 2]; frames];
    mixer.mix(&mut output);
    output
}

fn sound() -> impl Strategy<Value = Sound> {
    let samples = prop_oneof![
        prop::collection::vec(any::<u8>(), 0..90).prop_map(Samples::U8),
        prop::collection::vec(any::<i16>(), 0..90).prop_map(Samples::I16),
    ];
    let channels = prop_oneof![Just(Channels::Mono), Just(Channels::Stereo)];
    (
        samples,
        channels,
        prop_oneof![9 => 1..100_000u32, 1 => Just(u32::MAX)],
    )
        .prop_map(|(samples, channels, rate)| Sound::new(samples, channels, rate).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn output_is_the_saturated_sum_however_it_is_cut(
        sounds in prop::collection::vec((sound(), any::<bool>()), 0..5),
        cut in 0..200usize,
    ) {
        let mut mixer = mixer();
        for (sound, looping) in &sounds {
            let once = PlayOptions::default();
            mixer.play(Rc::new(sound.clone()), if *looping { once.looping() } else { once });
        }
        let output = [mix(&mut mixer, cut), mix(&mut mixer, 200 - cut)].concat();
        for (time, frame) in (0u64..).zip(output) {
            let expected = [0, 1].map(|side| {
                let values = sounds.iter().filter_map(|(sound, looping)| {
                    let step = (u64::from(sound.rate()) << 16) / u64::from(RATE);
                    let index = ((time * step) >> 16) as usize;
                    let index = if *looping { index.checked_rem(sound.frames())? } else { index };
                    Some(i32::from(sound.frame(index)?[side]))
                });
                values.sum::<i32>().clamp(-32768, 32767) as i16
            });
            prop_assert_eq!(frame, expected);
        }
    }
}

#[test]
fn eight_bit_stereo_keeps_its_sides_and_follows_the_volume() {
    let sound = Sound::new(Samples::U8(vec![0, 192]), Channels::Stereo, RATE).unwrap();
    let mut mixer = mixer();
    mixer.play(Rc::new(sound), PlayOptions::default().volume(64));
    assert_eq!(mix(&mut mixer, 2), [[-8192, 4096], [0, 0]]);
}

#[test]
fn mixing_never_frees_a_sound() {
    let (mut mixer, sound) = (mixer(), mono(&[5]));
    let alive = Rc::downgrade(&sound);
    let voice = mixer.play(sound, PlayOptions::default());
    assert!(mixer.is_playing(voice));
    mix(&mut mixer, 9);
    assert!(!mixer.is_playing(voice));
    assert_eq!(alive.strong_count(), 1);
    mixer.release_finished();
    assert_eq!(alive.strong_count(), 0);
}

#[test]
fn the_oldest_effect_gives_way_and_its_handle_goes_stale() {
    let (mut mixer, sound) = (mixer(), mono(&[1, 1]));
    let engine_hum = mixer.play(sound.clone(), PlayOptions::default().looping());
    let shots: Vec<_> = (0..VOICES)
        .map(|_| mixer.play(sound.clone(), PlayOptions::default()))
        .collect();
    assert!(mixer.is_playing(engine_hum) && !mixer.is_playing(shots[0]));
    mixer.stop(shots[0]);
    mixer.stop(shots[1]);
    assert_eq!(mix(&mut mixer, 1), [[VOICES as i16 - 1; 2]]);
    mixer.stop_all();
    assert_eq!(mix(&mut mixer, 1), [[0; 2]]);
}
