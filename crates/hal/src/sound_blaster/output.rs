//! What each generation of card plays, and the commands for it.
//!
//! From `play` to the sound in DOSBox-X's recording took 15 to 30 ms, or 23 to 41 ms on a 1.x, over
//! eight starts that were timed against a chirp of the PC speaker.

use super::{Format, Version, dsp::Dsp};
use core::num::NonZeroU32;

const PLAY_8_BIT_ONCE: u8 = 0x14;
const PLAY_8_BIT_LOOP: u8 = 0x1C;
const SET_TIME_CONSTANT: u8 = 0x40;
const SET_RATE: u8 = 0x41;
const SET_BLOCK_SIZE: u8 = 0x48;
const PLAY_8_BIT_LOOP_FAST: u8 = 0x90;
const PLAY_16_BIT_LOOP: u8 = 0xB6;
const PLAY_8_BIT_LOOP_ON_16: u8 = 0xC6;
const UNSIGNED_STEREO: u8 = 0x20;
const SIGNED_STEREO: u8 = 0x30;
const SPEAKER_ON: u8 = 0xD1;
const SPEAKER_OFF: u8 = 0xD3;
pub(super) const PRO_OUTPUT_REGISTER: u8 = 0x0E;
const PRO_STEREO: u8 = 0x02;
/// The filter suits only low mono rates.
const PRO_NO_FILTER: u8 = 0x20;

const MIN_RATE: u32 = 5_000;
const MAX_RATE: u32 = 44_100;
/// The fewest microseconds a byte, in high-speed mode and outside it.
const FAST_PERIOD: u32 = 23;
const NORMAL_PERIOD: u32 = 46;
const FIRST_FAST_VERSION: Version = Version { major: 2, minor: 1 };
/// Two blocks are queued, so a sound starts within 32 ms.
const BLOCKS_PER_SECOND: u32 = 64;
/// A 1.x stops after each block, so its blocks are longer: a sound starts within 40 ms.
const SINGLE_BLOCKS_PER_SECOND: u32 = 50;

/// A format and a rate that one card can play.
#[derive(Clone, Copy)]
pub(super) struct Output {
    pub format: Format,
    pub rate: NonZeroU32,
    pub block_frames: usize,
    version: Version,
}

impl Output {
    pub fn nearest(version: Version, format: Format, wanted_rate: u32) -> Self {
        let mut rate = wanted_rate.clamp(MIN_RATE, MAX_RATE);
        if version.major < 4 {
            let is_fast = version >= FIRST_FAST_VERSION;
            let shortest = if is_fast { FAST_PERIOD } else { NORMAL_PERIOD };
            let bytes = format.frame_bytes() as u32;
            rate = million_over(million_over(rate * bytes).max(shortest) * bytes);
        }
        let block_frames = match version.major {
            ..2 => rate / SINGLE_BLOCKS_PER_SECOND,
            _ => (rate / BLOCKS_PER_SECOND) & !3,
        };
        Self {
            format,
            rate: NonZeroU32::new(rate).unwrap_or(NonZeroU32::MIN),
            block_frames: block_frames as usize,
            version,
        }
    }

    /// Blocks of 4 ms, for a test that must not hold up the start.
    pub fn brief(version: Version, format: Format) -> Self {
        Self {
            block_frames: 88,
            ..Self::nearest(version, format, 22_050)
        }
    }

    /// The bytes that play between two interrupts.
    pub fn block_bytes(self) -> usize {
        self.block_frames * self.format.frame_bytes()
    }

    /// How long they take.
    pub fn block_micros(self) -> u32 {
        self.block_frames as u32 * 1_000_000 / self.rate
    }

    pub fn is_pro(self) -> bool {
        self.version.major == 3
    }

    /// Puts a Pro in stereo, and has it play one byte, which ends in an interrupt. Its first byte
    /// goes to the right speaker, so without this the sides would be swapped.
    pub fn begin_stereo(dsp: Dsp) -> Option<()> {
        let found = dsp.mixer(PRO_OUTPUT_REGISTER);
        dsp.set_mixer(PRO_OUTPUT_REGISTER, found | PRO_STEREO | PRO_NO_FILTER);
        // DOSBox starts on the left, and leaves this byte out only while the speaker is off.
        dsp.send(&[SPEAKER_OFF, PLAY_8_BIT_ONCE, 0, 0])
    }

    /// Starts a card that is idle.
    pub fn start(self, dsp: Dsp) -> Option<()> {
        let ([low, high], rate) = (self.block_length(), self.rate.get());
        if self.version.major >= 4 {
            // Creative's own ignores the speaker, but not every clone does.
            dsp.send(&[SPEAKER_ON, SET_RATE, (rate >> 8) as u8, rate as u8])?;
            return dsp.send(&match self.format {
                Format::Stereo16 => [PLAY_16_BIT_LOOP, SIGNED_STEREO, low, high],
                _ => [PLAY_8_BIT_LOOP_ON_16, UNSIGNED_STEREO, low, high],
            });
        }
        let period = million_over(rate * self.format.frame_bytes() as u32);
        dsp.send(&[SPEAKER_ON, SET_TIME_CONSTANT, (256 - period) as u8])?;
        if self.version.major < 2 {
            dsp.send(&[PLAY_8_BIT_ONCE, low, high])
        } else if period < NORMAL_PERIOD || self.format == Format::Stereo8 {
            dsp.send(&[SET_BLOCK_SIZE, low, high, PLAY_8_BIT_LOOP_FAST])
        } else {
            dsp.send(&[SET_BLOCK_SIZE, low, high, PLAY_8_BIT_LOOP])
        }
    }

    /// Answers the interrupt at the end of a block. A 1.x is silent until this is done.
    #[inline]
    pub fn next_block(self, dsp: Dsp) {
        dsp.acknowledge(self.format == Format::Stereo16);
        if self.version.major < 2 {
            let [low, high] = self.block_length();
            dsp.send(&[PLAY_8_BIT_ONCE, low, high]);
        }
    }

    /// Samples in a block, less one.
    fn block_length(self) -> [u8; 2] {
        let samples = self.block_frames << usize::from(self.format != Format::Mono8);
        (samples as u16 - 1).to_le_bytes()
    }
}

/// Turns a rate into the nearest period in microseconds, and back.
fn million_over(value: u32) -> u32 {
    (1_000_000 + value / 2) / value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_generation_gets_its_best() {
        for (major, minor, format, rates) in [
            (1, 5, Format::Mono8, [5_000, 10_989, 21_739, 21_739]),
            (2, 0, Format::Mono8, [5_000, 10_989, 21_739, 21_739]),
            (2, 1, Format::Mono8, [5_000, 10_989, 22_222, 43_478]),
            (3, 2, Format::Stereo8, [5_000, 11_111, 21_739, 21_739]),
            (4, 5, Format::Stereo8, [5_000, 11_025, 22_050, 44_100]),
            (4, 5, Format::Stereo16, [5_000, 11_025, 22_050, 44_100]),
        ] {
            for (wanted, rate) in [0, 11_025, 22_050, u32::MAX].into_iter().zip(rates) {
                let output = Output::nearest(Version { major, minor }, format, wanted);
                assert_eq!(output.rate.get(), rate);
                assert!(2 * output.block_frames as u32 * 1000 / rate <= 40);
            }
        }
    }
}
