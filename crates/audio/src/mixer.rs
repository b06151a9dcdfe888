use alloc::rc::Rc;
use core::num::NonZeroU32;

use crate::sound::widen;
use crate::{Channels, Samples, Sound};

/// How many sounds can play at once.
pub const VOICES: usize = 16;

/// Frames summed at a time: few, because the sums are on the interrupt's stack.
const BATCH: usize = 64;
const FRACTION_BITS: u32 = 16;
const FRACTION_MASK: u32 = (1 << FRACTION_BITS) - 1;
const GAIN_BITS: u32 = 8;

/// How to play a sound: `PlayOptions::default().volume(128).looping()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayOptions {
    volume: u8,
    looping: bool,
}

/// Once, as loud as it was recorded.
impl Default for PlayOptions {
    fn default() -> Self {
        Self {
            volume: u8::MAX,
            looping: false,
        }
    }
}

impl PlayOptions {
    /// From 0, silent, to 255, as recorded.
    pub fn volume(self, volume: u8) -> Self {
        Self { volume, ..self }
    }

    /// Repeats the sound until it is stopped.
    pub fn looping(self) -> Self {
        Self {
            looping: true,
            ..self
        }
    }
}

/// Names one playing of a sound. It is harmless once that has ended, and the default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Voice(u32);

struct Playing {
    voice: Voice,
    sound: Rc<Sound>,
    /// Cleared by `mix`, which must not drop the sound.
    audible: bool,
    looping: bool,
    gain: i32,
    cursor: Cursor,
}

/// A position in a sound and its advance for each output frame, in frames and 65536ths.
#[derive(Clone, Copy)]
struct Cursor {
    frame: usize,
    fraction: u32,
    frame_step: usize,
    fraction_step: u32,
}

/// Sums sounds of any format into 16-bit stereo.
///
/// Only [`Mixer::mix`] may be called from an interrupt: the other methods may free a sound.
pub struct Mixer {
    rate: NonZeroU32,
    slots: [Option<Playing>; VOICES],
    started: u32,
}

impl Mixer {
    /// A silent mixer that makes `rate` frames a second.
    pub const fn new(rate: NonZeroU32) -> Self {
        Self {
            rate,
            slots: [const { None }; VOICES],
            started: 0,
        }
    }

    /// Starts a sound, which the mixer keeps alive while it plays.
    ///
    /// With every voice busy the oldest gives way, and loops do so last.
    pub fn play(&mut self, sound: Rc<Sound>, options: PlayOptions) -> Voice {
        self.release_finished();
        self.started = self.started.checked_add(1).unwrap_or(1);
        let voice = Voice(self.started);
        let step = (u64::from(sound.rate()) << FRACTION_BITS) / u64::from(self.rate.get());
        let expendable = self.slots.iter_mut().max_by_key(|slot| match slot {
            None => (true, true, 0),
            Some(old) => (false, !old.looping, voice.0.wrapping_sub(old.voice.0)),
        });
        if let Some(slot) = expendable {
            *slot = Some(Playing {
                voice,
                audible: sound.frames() > 0,
                sound,
                looping: options.looping,
                // 255 becomes 256, so that full volume changes nothing.
                gain: i32::from(options.volume) + i32::from(options.volume >> 7),
                cursor: Cursor {
                    frame: 0,
                    fraction: 0,
                    frame_step: (step >> FRACTION_BITS) as usize,
                    fraction_step: step as u32 & FRACTION_MASK,
                },
            });
        }
        voice
    }

    /// Whether a voice is still sounding.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.slots
            .iter()
            .flatten()
            .any(|playing| playing.voice == voice && playing.audible)
    }

    /// Silences a voice.
    pub fn stop(&mut self, voice: Voice) {
        self.release(|playing| playing.voice == voice);
    }

    /// Silences every voice.
    pub fn stop_all(&mut self) {
        self.release(|_| true);
    }

    /// Lets go of the sounds that have ended.
    pub fn release_finished(&mut self) {
        self.release(|playing| !playing.audible);
    }

    fn release(&mut self, unwanted: impl Fn(&Playing) -> bool) {
        for slot in &mut self.slots {
            slot.take_if(|playing| unwanted(playing));
        }
    }

    /// Fills `output` with the next frames, left first.
    ///
    /// It never allocates, frees, panics or changes a reference count.
    pub fn mix(&mut self, output: &mut [[i16; 2]]) {
        if !self.slots.iter().flatten().any(|playing| playing.audible) {
            return output.as_flattened_mut().fill(0);
        }
        for batch in output.chunks_mut(BATCH) {
            let sums = &mut [[0; 2]; BATCH][..batch.len()];
            for playing in self
                .slots
                .iter_mut()
                .flatten()
                .filter(|playing| playing.audible)
            {
                playing.add_to(sums);
            }
            for (sample, sum) in batch.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                *sample = (sum >> GAIN_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
    }
}

impl Playing {
    fn add_to(&mut self, sums: &mut [[i32; 2]]) {
        let Self {
            cursor,
            looping,
            gain,
            ..
        } = self;
        let scale = |sample: i16| i32::from(sample) * *gain;
        self.audible = match (&self.sound.samples, self.sound.channels) {
            (Samples::U8(data), Channels::Mono) => {
                cursor.add(data, *looping, sums, |both| [scale(widen(both)); 2])
            }
            (Samples::U8(data), Channels::Stereo) => {
                cursor.add(data.as_chunks().0, *looping, sums, |pair| {
                    pair.map(widen).map(scale)
                })
            }
            (Samples::I16(data), Channels::Mono) => {
                cursor.add(data, *looping, sums, |both| [scale(both); 2])
            }
            (Samples::I16(data), Channels::Stereo) => {
                cursor.add(data.as_chunks().0, *looping, sums, |pair| pair.map(scale))
            }
        };
    }
}

impl Cursor {
    /// Adds `frames`, of which there are some, to `sums`. Returns whether any are left.
    fn add<F: Copy>(
        &mut self,
        frames: &[F],
        looping: bool,
        sums: &mut [[i32; 2]],
        decode: impl Fn(F) -> [i32; 2],
    ) -> bool {
        for sum in sums {
            let [left, right] = decode(frames[self.frame]);
            *sum = [sum[0] + left, sum[1] + right];
            self.fraction += self.fraction_step;
            let carry = (self.fraction >> FRACTION_BITS) as usize;
            self.fraction &= FRACTION_MASK;
            self.frame = (self.frame + carry).saturating_add(self.frame_step);
            if self.frame >= frames.len() {
                if !looping {
                    return false;
                }
                self.frame %= frames.len();
            }
        }
        true
    }
}
