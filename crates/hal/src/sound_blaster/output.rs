//! What each generation of card plays, and the commands for it.

use super::{Source, Version, dsp::Dsp};
use core::num::NonZeroU32;

const PLAY_8_BIT_ONCE: u8 = 0x14;
const PLAY_8_BIT_LOOP: u8 = 0x1C;
const SET_TIME_CONSTANT: u8 = 0x40;
const SET_RATE: u8 = 0x41;
const SET_BLOCK_SIZE: u8 = 0x48;
const PLAY_16_BIT_LOOP: u8 = 0xB6;
const SIGNED_STEREO: u8 = 0x30;
const SPEAKER_ON: u8 = 0xD1;
const PRO_OUTPUT_REGISTER: u8 = 0x0E;
const PRO_STEREO: u8 = 0x02;

const MIN_RATE: u32 = 5_000;
/// A 2.0 plays no faster outside its high-speed mode, whatever it is asked.
const MAX_8_BIT_RATE: u32 = 21_739;
/// Two blocks are queued, so a sound starts within 32 ms.
const BLOCKS_PER_SECOND: u32 = 64;

/// The form in which the card is fed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Unsigned 8-bit mono, on cards before the Sound Blaster 16.
    Mono8,
    /// Signed 16-bit stereo.
    Stereo16,
}

/// A format and a rate that one card can play.
#[derive(Clone, Copy)]
pub(super) struct Output {
    pub format: Format,
    pub rate: NonZeroU32,
    block_frames: usize,
    version: Version,
}

impl Output {
    pub fn nearest(version: Version, wanted_rate: u32) -> Self {
        let (format, rate) = if version.major >= 4 {
            (Format::Stereo16, wanted_rate.clamp(MIN_RATE, 44_100))
        } else {
            (
                Format::Mono8,
                1_000_000 / period_micros(wanted_rate.clamp(MIN_RATE, MAX_8_BIT_RATE)),
            )
        };
        let rate = NonZeroU32::new(rate).unwrap_or(NonZeroU32::MIN);
        Self {
            format,
            rate,
            block_frames: (rate.get() / BLOCKS_PER_SECOND) as usize & !3,
            version,
        }
    }

    /// Blocks of 4 ms, for a test that must not hold up the start.
    pub fn brief(version: Version) -> Self {
        Self {
            block_frames: 88,
            ..Self::nearest(version, 22_050)
        }
    }

    /// The bytes that play between two interrupts.
    pub fn block_bytes(self) -> usize {
        match self.format {
            Format::Mono8 => self.block_frames,
            Format::Stereo16 => self.block_frames * 4,
        }
    }

    pub fn silence(self) -> u8 {
        match self.format {
            Format::Mono8 => 0x80,
            Format::Stereo16 => 0,
        }
    }

    /// `block` must be aligned for `i16`.
    pub fn fill(self, block: &mut [u8], source: &mut dyn Source) {
        match self.format {
            // SAFETY: any bytes are valid samples.
            Format::Stereo16 => source.fill(unsafe { block.align_to_mut() }.1),
            Format::Mono8 => {
                let mut frames = [[0; 2]; 64];
                for bytes in block.chunks_mut(frames.len()) {
                    source.fill(&mut frames[..bytes.len()]);
                    for (byte, &[left, right]) in bytes.iter_mut().zip(&frames) {
                        *byte = ((i32::from(left) + i32::from(right)) >> 9) as u8 ^ 0x80;
                    }
                }
            }
        }
    }

    /// Starts a card that has just been reset.
    pub fn start(self, dsp: Dsp) -> Option<()> {
        let [low, high] = self.block_length();
        if self.format == Format::Stereo16 {
            let rate = self.rate.get();
            dsp.send(&[SET_RATE, (rate >> 8) as u8, rate as u8])?;
            return dsp.send(&[PLAY_16_BIT_LOOP, SIGNED_STEREO, low, high]);
        }
        if self.version.major == 3 {
            // A reset does not undo the last game's choice of stereo.
            dsp.set_mixer(
                PRO_OUTPUT_REGISTER,
                dsp.mixer(PRO_OUTPUT_REGISTER) & !PRO_STEREO,
            );
        }
        let time_constant = (256 - period_micros(self.rate.get())) as u8;
        dsp.send(&[SPEAKER_ON, SET_TIME_CONSTANT, time_constant])?;
        match self.version.major {
            ..2 => dsp.send(&[PLAY_8_BIT_ONCE, low, high]),
            _ => dsp.send(&[SET_BLOCK_SIZE, low, high, PLAY_8_BIT_LOOP]),
        }
    }

    /// Answers the interrupt at the end of a block.
    pub fn next_block(self, dsp: Dsp) {
        dsp.acknowledge(self.format == Format::Stereo16);
        if self.version.major < 2 {
            let [low, high] = self.block_length();
            dsp.send(&[PLAY_8_BIT_ONCE, low, high]);
        }
    }

    /// Samples in a block, less one.
    fn block_length(self) -> [u8; 2] {
        let samples = self.block_bytes() >> usize::from(self.format == Format::Stereo16);
        (samples as u16 - 1).to_le_bytes()
    }
}

fn period_micros(rate: u32) -> u32 {
    (1_000_000 + rate / 2) / rate
}
