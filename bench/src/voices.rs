//! The voices that the mixing cases play.

use alloc::{rc::Rc, vec::Vec};
use core::num::NonZeroU32;
use mode13_audio::{Channels, Mixer, PlayOptions, Samples, Sound};

/// The mixer's frames a second.
pub const RATE: NonZeroU32 = NonZeroU32::new(22_050).expect("it is not zero");
/// The frames that it makes at a call.
pub const BLOCK: usize = 245;

/// A rate for each voice that allows no shortcut.
pub fn uneven_rate(voice: u32) -> u32 {
    8000 + 1000 * voice
}

/// `count` mono sounds, made from `samples` in turn.
pub fn sounds(
    samples: &[Vec<u8>],
    count: usize,
    convert: impl Fn(&[u8]) -> Samples,
    rate: impl Fn(u32) -> u32,
) -> Vec<Rc<Sound>> {
    let sound =
        |(data, voice): (&Vec<u8>, u32)| Sound::new(convert(data), Channels::Mono, rate(voice));
    samples
        .iter()
        .cycle()
        .zip(0..)
        .take(count)
        .filter_map(sound)
        .map(Rc::new)
        .collect()
}

/// A mixer that loops each sound at a volume and pan of its own.
pub fn looping(sounds: &[Rc<Sound>]) -> Mixer {
    let mut mixer = Mixer::new(RATE);
    for (sound, voice) in sounds.iter().zip((0..8).cycle()) {
        let options = PlayOptions::default().looping().volume(40 + 8 * voice);
        mixer.play(
            sound.clone(),
            options.pan((16 + 32 * voice).wrapping_sub(128) as i8),
        );
    }
    mixer
}

/// The CRC of frames as little-endian bytes.
pub fn checksum(frames: &[[i16; 2]]) -> u32 {
    let bytes = frames.as_flattened().iter().flat_map(|it| it.to_le_bytes());
    crate::cases::checksum(&bytes.collect::<Vec<_>>())
}
