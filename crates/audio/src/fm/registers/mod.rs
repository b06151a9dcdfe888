//! Stands between a tune and the chip.
//!
//! It holds the registers as the tune wants them and as the chip has them. The one follows from
//! the other by the volume and the kind of chip, and only differences are written.

pub(super) mod map;
mod stale;
mod voices;

use super::tune::Decoded;
use super::tune::TRUE_PITCH;
use super::{CHANNELS, Chip, Scoring};
use map::*;
use stale::Stale;
pub(super) use voices::AMPLITUDES;
use voices::Note;

const COUNT: usize = 0x200;

pub(super) struct Registers {
    chip: Chip,
    scoring: Scoring,
    pitch: u32,
    wanted: [u8; COUNT],
    sent: [u8; COUNT],
    /// Those that may differ.
    stale: Stale,
    /// Added to the carriers' levels. With `None`, every note is let go.
    attenuation: Option<u8>,
    /// A bit for each channel whose operators are all at their quietest.
    muted: u32,
    /// For each of B0h to BFh in both banks, the keys that stay up until they are struck again.
    held_back: [u8; 32],
    notes: [Option<Note>; CHANNELS],
    /// Ticks that the tune has played.
    pub now: u32,
}

impl Registers {
    /// For a chip that is all zero.
    pub fn new(chip: Chip) -> Self {
        Self {
            chip,
            scoring: Scoring::Opl2,
            pitch: TRUE_PITCH,
            wanted: [0; COUNT],
            sent: [0; COUNT],
            stale: Stale::default(),
            attenuation: None,
            muted: 0,
            held_back: [0; 32],
            notes: [None; CHANNELS],
            now: 0,
        }
    }

    /// Heads for the state of a chip that was just reset.
    pub fn clear(&mut self, tune: &Decoded) {
        (self.scoring, self.pitch) = (tune.scoring, tune.pitch);
        self.wanted.fill(0);
        (self.held_back, self.notes) = ([0; 32], [None; CHANNELS]);
        self.stale.add_all(self.chip == Chip::Opl3);
    }

    /// From 0 to 255. Zero is true silence, which the chip's levels alone cannot give.
    pub fn set_volume(&mut self, volume: u8) {
        let steps = AMPLITUDES.partition_point(|&amplitude| amplitude > volume) as u8;
        let attenuation = (volume != 0).then_some(steps);
        if attenuation == self.attenuation {
            return;
        }
        if attenuation.is_none() || self.attenuation.is_none() {
            self.stale.add_block(SUSTAIN_RELEASE);
            self.stale.add_block(KEY);
        }
        if self.attenuation.is_none() {
            self.hold_back_spent_notes();
        }
        self.attenuation = attenuation;
        self.stale.add_block(LEVEL);
    }

    pub fn set_muted(&mut self, channels: u32) {
        if core::mem::replace(&mut self.muted, channels) != channels {
            self.stale.add_block(LEVEL);
        }
    }

    /// Only notes that would still be loud are worth striking again after a silence.
    fn hold_back_spent_notes(&mut self) {
        for channel in 0..CHANNELS {
            let key = voices::of_channel(channel, KEY);
            let is_spent = self.wanted[key] & KEY_ON != 0 && self.is_spent(channel);
            self.held_back[key_index(key)] = if is_spent { KEY_ON } else { 0 };
        }
        self.held_back[key_index(DRUMS.into())] = self.wanted[usize::from(DRUMS)] & ALL_DRUMS;
    }

    /// Takes a tune's write. Pass the register to [`sync`](Self::sync) next.
    #[inline]
    pub fn set(&mut self, register: u16, value: u8) {
        let register = usize::from(register) % COUNT;
        let changed = core::mem::replace(&mut self.wanted[register], value) ^ value;
        let is_scaled = self.attenuation != Some(0);
        match register as u8 {
            _ if changed == 0 => {}
            0xA0..=0xA8 if self.pitch != TRUE_PITCH => self.stale.add(register + 0x10),
            0xB0..=0xB8 => {
                self.held_back[key_index(register)] &= value;
                if changed & KEY_ON != 0 {
                    let channel = register / SECOND_BANK * 9 + register % 16;
                    self.note_key(channel, value & KEY_ON != 0);
                }
                if self.pitch != TRUE_PITCH {
                    self.stale.add(register - 0x10);
                }
            }
            DRUMS if register < SECOND_BANK => {
                self.held_back[key_index(register)] &= value;
                self.note_drums(changed, value);
                if changed & DRUMS_ON != 0 && is_scaled {
                    self.stale.add_block(LEVEL);
                }
            }
            0xC0..=0xC8 if changed & ADDITIVE != 0 && is_scaled => self.stale.add_block(LEVEL),
            WAVEFORMS => self.stale.add_block(WAVE),
            _ if register == FOUR_OPERATORS && is_scaled => self.stale.add_block(LEVEL),
            _ if register == OPL3_MODE => {
                self.stale.add(FOUR_OPERATORS);
                for block in [LEVEL, CONNECTION, WAVE] {
                    self.stale.add_block(block);
                }
            }
            _ => {}
        }
    }

    /// A register to pass to [`sync`](Self::sync), while there are any.
    #[inline]
    pub fn take_stale(&mut self) -> Option<u16> {
        self.stale.take()
    }

    /// What to write to a register, if the chip does not have it already.
    #[inline]
    pub fn sync(&mut self, register: u16) -> Option<u8> {
        let register = usize::from(register) % COUNT;
        if register >= SECOND_BANK && self.chip == Chip::Opl2 {
            return None;
        }
        let value = self.output(register);
        (core::mem::replace(&mut self.sent[register], value) != value).then_some(value)
    }

    fn is_opl3_mode(&self) -> bool {
        self.scoring == Scoring::Opl3 && self.wanted[OPL3_MODE] & 1 != 0
    }

    /// An OPL3 stays in its own mode, where both banks answer, and is made to act as the tune's.
    #[inline]
    fn output(&self, register: usize) -> u8 {
        let value = self.wanted[register];
        match register as u8 {
            0x40..=0x55
                if self.muted != 0 && self.muted >> voices::operator_at(register).0 & 1 != 0 =>
            {
                value | QUIETEST
            }
            0x40..=0x55 => match self.attenuation {
                Some(steps) if steps == 0 || !self.is_carrier_at(register) => value,
                steps => {
                    let level = (value & QUIETEST) + steps.unwrap_or(QUIETEST);
                    value & !QUIETEST | level.min(QUIETEST)
                }
            },
            0x80..=0x95 if self.attenuation.is_none() => value | 0x0F,
            0xA0..=0xA8 if self.pitch != TRUE_PITCH => self.retuned(register)[0],
            0xB0..=0xB8 if self.pitch != TRUE_PITCH => {
                self.keys(register, self.retuned(register - 0x10)[1], KEY_ON)
            }
            0xB0..=0xB8 => self.keys(register, value, KEY_ON),
            DRUMS if register < SECOND_BANK => self.keys(register, value, ALL_DRUMS),
            0xC0..=0xC8 => self.panned(register, value),
            0xE0..=0xF5 => self.waveform(register, value),
            WAVEFORMS if self.chip == Chip::Opl2 && self.scoring == Scoring::Opl3 => WAVEFORMS_ON,
            WAVEFORMS if register < SECOND_BANK => value & WAVEFORMS_ON,
            _ if register == OPL3_MODE => 1,
            _ if register == FOUR_OPERATORS && self.is_opl3_mode() => value,
            // A tune has no business with the test bits and timers.
            0x01..=0x04 => 0,
            _ => value,
        }
    }

    #[inline]
    fn keys(&self, register: usize, value: u8, all: u8) -> u8 {
        value & !(self.attenuation).map_or(all, |_| self.held_back[key_index(register)])
    }

    fn panned(&self, register: usize, value: u8) -> u8 {
        let sides = match self.scoring {
            _ if self.chip == Chip::Opl2 || self.is_opl3_mode() => return value,
            Scoring::DualOpl2 { is_stereo: true } if register < SECOND_BANK => LEFT,
            Scoring::DualOpl2 { is_stereo: true } => RIGHT,
            _ => LEFT | RIGHT,
        };
        value & 0x0F | sides
    }

    fn waveform(&self, register: usize, value: u8) -> u8 {
        let switch = self.wanted[register & SECOND_BANK | usize::from(WAVEFORMS)];
        match self.chip {
            Chip::Opl2 => value,
            Chip::Opl3 if self.is_opl3_mode() => value,
            Chip::Opl3 if self.scoring == Scoring::Opl3 || switch & WAVEFORMS_ON != 0 => value & 3,
            Chip::Opl3 => 0,
        }
    }

    /// A frequency register and its key register, for a tune whose chip ran at another rate.
    fn retuned(&self, register: usize) -> [u8; 2] {
        let [low, high] = [register, register + 0x10].map(|index| self.wanted[index % COUNT]);
        let number = u32::from(u16::from_le_bytes([low, high & 3]));
        let mut number = (number * self.pitch + TRUE_PITCH / 2) / TRUE_PITCH;
        let mut octave = high >> 2 & 7;
        if number > 0x3FF && octave < 7 {
            (number, octave) = (number / 2, octave + 1);
        }
        let [low, top] = (number.min(0x3FF) as u16).to_le_bytes();
        [low, high & KEY_ON | octave << 2 | top]
    }
}

fn key_index(register: usize) -> usize {
    register >> 4 & 0x10 | register & 0x0F
}
