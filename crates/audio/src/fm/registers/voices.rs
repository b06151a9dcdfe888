//! Which operators are heard, and about how loud they are by now.

use super::{Registers, map::*};
use crate::fm::{CHANNELS, Chip, OPERATORS, Scoring};

/// The amplitude at each of the chip's levels, which are 0.75 dB apart.
pub const AMPLITUDES: [u8; 64] = {
    let (mut table, mut level, mut amplitude) = ([0; 64], 0, 255u64 << 16);
    while level < table.len() {
        table[level] = (amplitude >> 16) as u8;
        (level, amplitude) = (level + 1, (amplitude * 60_097) >> 16);
    }
    table
};

/// The drums of channels 6 to 8.
const DRUM_KEYS: [u8; 3] = [0x10, 0x09, 0x06];
/// A note that has fallen by 12 dB, and is still falling, is as good as over.
const SPENT: u32 = 16;

/// The ticks at which a channel's key last moved.
#[derive(Clone, Copy)]
pub struct Note {
    struck: u32,
    released: Option<u32>,
}

/// Where each channel's register is in a block, and where its first operator's is.
const PLACES: [[u16; 2]; CHANNELS] = {
    let (mut table, mut channel) = ([[0; 2]; CHANNELS], 0);
    while channel < CHANNELS {
        let (bank, place) = ((channel / 9 * SECOND_BANK) as u16, channel % 9);
        table[channel] = [bank + place as u16, bank + OPERATORS[place] as u16];
        channel += 1;
    }
    table
};

#[inline]
fn places(channel: usize) -> [usize; 2] {
    let places = PLACES.get(channel).unwrap_or(&[0; 2]);
    places.map(|place| usize::from(place) & (SECOND_BANK | 0x1F))
}

/// A channel's register in a block.
#[inline]
pub fn of_channel(channel: usize, block: u8) -> usize {
    places(channel)[0] + usize::from(block)
}

/// The channel that an operator's register is for, and whether that is its second.
#[inline]
pub fn operator_at(register: usize) -> (usize, bool) {
    let (group, place) = (register % 32 / 8, register % 8);
    (
        register / SECOND_BANK * 9 + group * 3 + place % 3,
        place >= 3,
    )
}

/// How many levels an envelope falls in `ticks`. The slowest takes 39 s for all 128.
fn fall(rate: u8, ticks: u32) -> u32 {
    match rate & 15 {
        0 => 0,
        rate => (ticks.min(0xFFFF) << rate) / 628,
    }
}

impl Registers {
    pub(super) fn note_key(&mut self, channel: usize, is_down: bool) {
        match self.notes.get_mut(channel) {
            Some(note) if is_down => {
                *note = Some(Note {
                    struck: self.now,
                    released: None,
                });
            }
            Some(Some(note)) => note.released = Some(self.now),
            _ => {}
        }
    }

    pub(super) fn note_drums(&mut self, changed: u8, value: u8) {
        for (channel, keys) in (6..).zip(DRUM_KEYS) {
            if changed & keys != 0 && value & DRUMS_ON != 0 {
                self.note_key(channel, changed & value & keys != 0);
            }
        }
    }

    /// Whether the operator that has this register is heard, rather than shaping another.
    pub(super) fn is_carrier_at(&self, register: usize) -> bool {
        let (channel, is_second) = operator_at(register);
        self.is_carrier(channel, is_second)
    }

    #[inline(always)]
    fn is_carrier(&self, channel: usize, is_second: bool) -> bool {
        let adds = |channel| self.wanted[of_channel(channel, CONNECTION)] & ADDITIVE != 0;
        match self.leader(channel) {
            Some(leader) => match (channel == leader, is_second) {
                (true, false) => adds(leader),
                (true, true) => !adds(leader) && adds(leader + 3),
                (false, false) => adds(leader) && adds(leader + 3),
                (false, true) => true,
            },
            None if is_second => true,
            None if (6..9).contains(&channel)
                && self.wanted[usize::from(DRUMS)] & DRUMS_ON != 0 =>
            {
                channel != 6
            }
            None => adds(channel),
        }
    }

    /// The first of the two channels that make a four-operator voice, if this is one of them.
    #[inline(always)]
    fn leader(&self, channel: usize) -> Option<usize> {
        let pairs = self.wanted[FOUR_OPERATORS];
        if pairs == 0 || self.chip == Chip::Opl2 || !self.is_opl3_mode() {
            return None;
        }
        let (bank, place) = (channel / 9, channel % 9);
        (place < 6 && pairs >> (bank * 3 + place % 3) & 1 != 0).then_some(bank * 9 + place % 3)
    }

    #[inline(always)]
    fn operator(&self, channel: usize, is_second: bool, block: u8) -> u8 {
        self.wanted[places(channel)[1] + 3 * usize::from(is_second) + usize::from(block)]
    }

    /// How many levels an operator is below its peak, and whether it is resting there.
    #[inline(always)]
    fn envelope(&self, channel: usize, is_second: bool) -> Option<(u32, bool)> {
        let note = (*self.notes.get(self.leader(channel).unwrap_or(channel))?)?;
        let read = |block| self.operator(channel, is_second, block);
        let released = note.released.unwrap_or(self.now);
        let (held, since) = (
            released.wrapping_sub(note.struck),
            self.now.wrapping_sub(released),
        );
        let (floor, release) = (read(SUSTAIN_RELEASE) >> 4, read(SUSTAIN_RELEASE));
        let floor = u32::from(if floor == 15 { 31 } else { floor }) * 4;
        let (decayed, sustains) = (
            fall(read(ATTACK_DECAY), held),
            read(CHARACTER) & SUSTAINS != 0,
        );
        let fallen = match decayed.checked_sub(floor) {
            None => decayed,
            Some(_) if sustains => floor,
            Some(_) => floor + fall(release, held),
        };
        Some((fallen + fall(release, since), sustains && floor < 64))
    }

    pub(super) fn is_spent(&self, channel: usize) -> bool {
        let last = self.leader(channel).map_or(channel, |leader| leader + 3);
        (self.envelope(last, true)).is_none_or(|(fallen, rests)| !rests && fallen > SPENT)
    }

    /// An estimate of each channel's amplitude.
    pub fn levels(&self) -> [u8; CHANNELS] {
        let mut levels = [0; CHANNELS];
        let Some(attenuation) = self.attenuation else {
            return levels;
        };
        let count = if self.chip == Chip::Opl3 && self.scoring != Scoring::Opl2 {
            CHANNELS
        } else {
            9
        };
        for (channel, level) in levels[..count].iter_mut().enumerate() {
            for is_second in [false, true] {
                if self.is_carrier(channel, is_second)
                    && let Some((fallen, _)) = self.envelope(channel, is_second)
                {
                    let peak = (self.operator(channel, is_second, LEVEL) & QUIETEST) + attenuation;
                    let amplitude = AMPLITUDES.get(usize::from(peak) + fallen as usize);
                    *level = amplitude.map_or(*level, |&amplitude| amplitude.max(*level));
                }
            }
        }
        levels
    }
}
