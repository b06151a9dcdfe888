//! Plays MIDI messages on the chip's channels, which are called voices here.

use super::*;
use crate::fm::registers::{AMPLITUDES, map::*};
use crate::fm::{self, OPERATORS};
use crate::tracker::pitch::{SEMITONE, raise};
use core::mem;
use format::DRUMS;
use heapless::Deque;

/// The frequency number of MIDI's lowest note in the lowest block, in 256ths.
const LOWEST: u32 = 44_144;
const VIBRATO: u8 = 0x40;
/// Levels that every note is raised by, as tunes seldom use the loudest volumes.
const BOOST: u8 = 8;

// What a voice has yet to tell the chip.
const LIFT: u8 = 1;
const TIMBRE: u8 = 2;
const LEVELS: u8 = 4;
const COLOUR: u8 = 8;
const PITCH: u8 = 16;

/// How many levels each MIDI value is below 127, if it is an amplitude.
const LEVELS_BELOW: [u8; 128] = {
    let (mut table, mut value, mut level) = ([0; 128], 128, 0);
    while value > 0 {
        value -= 1;
        while level < 63 && AMPLITUDES[level] as usize > 2 * value + 11 * value / 127 {
            level += 1;
        }
        table[value] = level as u8;
    }
    table
};

#[derive(Clone, Copy)]
struct Channel {
    program: u8,
    volume: u8,
    expression: u8,
    sides: u8,
    has_vibrato: bool,
    has_pedal: bool,
    /// From -8,192 to 8,191.
    bend: i16,
    /// The one that data entry sets.
    parameter: [u8; 2],
    /// The range of bends, the fine tuning and the coarse one.
    parameters: [u8; 3],
}

impl Channel {
    fn colour(&self) -> u8 {
        self.sides | u8::from(self.has_vibrato)
    }
}

impl Default for Channel {
    fn default() -> Self {
        Self {
            program: 0,
            volume: USUAL_VOLUME,
            expression: 127,
            sides: LEFT | RIGHT,
            has_vibrato: false,
            has_pedal: false,
            bend: 0,
            parameter: [127; 2],
            parameters: [2, 64, 64],
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Voice {
    channel: u8,
    key: u8,
    velocity: u8,
    stale: u8,
    /// Its index and 1, or 0 before the first.
    patch: u16,
    /// The block and the top of the frequency, with the key as the chip has it.
    keyed: u8,
    /// The channel's, when the chip was last told.
    colour: u8,
    is_second_layer: bool,
    /// When it was last struck or let go, in notes.
    since: u32,
}

#[derive(Default)]
pub struct Synth {
    channels: [Channel; CHANNELS],
    voices: [Voice; fm::CHANNELS],
    // A bit for each voice.
    held: u32,
    /// Held by the pedal alone.
    pedalled: u32,
    stale: u32,
    /// For each channel, the voices that last played for it.
    owned: [u32; CHANNELS],
    notes: u32,
    muted: u16,
    has_begun: bool,
    writes: Deque<(u16, u8), 16>,
}

/// The numbers of the bits that are set.
fn each(mut bits: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize % fm::CHANNELS);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl Synth {
    pub fn receive(&mut self, [status, first, second]: Step, chip: Chip, patches: &[Patch]) {
        let (number, first, second) = (usize::from(status & 15), first & 127, second & 127);
        let (channel, owned) = (&mut self.channels[number], self.owned[number]);
        match status & 0xF0 {
            NOTE_ON if second != 0 => self.strike(status & 15, (first, second), chip, patches),
            NOTE_ON | NOTE_OFF => {
                let down = each(owned & self.held & !self.pedalled)
                    .filter(|&it| self.voices[it].key == first);
                // Of several on one key, the oldest ends, with its second layer.
                let oldest = down.fold((u32::MAX, 0), |(since, all), voice| {
                    match self.voices[voice].since {
                        own if own < since => (own, 1 << voice),
                        own => (since, all | u32::from(own == since) << voice),
                    }
                });
                self.let_go(number, oldest.1);
            }
            PROGRAM => channel.program = first,
            BEND => {
                channel.bend = (i16::from(second) << 7 | i16::from(first)) - 0x2000;
                self.touch(owned, PITCH);
            }
            CONTROL => self.control(number, first, second),
            _ => {}
        }
    }

    fn control(&mut self, number: usize, control: u8, value: u8) {
        let (channel, owned) = (&mut self.channels[number], self.owned[number]);
        let mut stale = 0;
        match control {
            1 => (channel.has_vibrato, stale) = (value >= 32, COLOUR),
            VOLUME => (channel.volume, stale) = (value, LEVELS),
            10 => {
                (channel.sides, stale) = (
                    [LEFT, LEFT | RIGHT, LEFT | RIGHT, RIGHT][usize::from(value / 32)],
                    COLOUR,
                )
            }
            11 => (channel.expression, stale) = (value, LEVELS),
            PEDAL => channel.has_pedal = value >= 64,
            98 | 99 => channel.parameter = [127; 2],
            100 | 101 => channel.parameter[usize::from(control - 100)] = value,
            DATA => {
                if let [which @ ..3, 0] = channel.parameter {
                    (channel.parameters[usize::from(which)], stale) = (value, PITCH);
                }
            }
            121 => {
                let Channel {
                    program,
                    volume,
                    sides,
                    parameters,
                    ..
                } = *channel;
                *channel = Channel {
                    program,
                    volume,
                    sides,
                    parameters,
                    ..Channel::default()
                };
                stale = LEVELS | COLOUR | PITCH;
            }
            SOUND_OFF | NOTES_OFF.. => self.let_go(number, owned & self.held),
            _ => return,
        }
        self.let_go(number, owned & self.pedalled);
        self.touch(owned, stale);
    }

    fn touch(&mut self, voices: u32, stale: u8) {
        if stale != 0 {
            // One that was let go long ago has died away.
            for at in each(voices) {
                let voice = &mut self.voices[at];
                if self.held >> at & 1 != 0 || self.notes.wrapping_sub(voice.since) < 4 {
                    voice.stale |= stale;
                    self.stale |= 1 << at;
                }
            }
        }
    }

    fn let_go(&mut self, channel: usize, voices: u32) {
        if self.channels[channel].has_pedal {
            self.pedalled |= voices;
            return;
        }
        (self.held, self.pedalled, self.stale) = (
            self.held & !voices,
            self.pedalled & !voices,
            self.stale | voices,
        );
        for voice in each(voices) {
            let voice = &mut self.voices[voice];
            (voice.since, voice.stale) = (self.notes, voice.stale | LIFT);
        }
    }

    fn strike(&mut self, channel: u8, (key, velocity): (u8, u8), chip: Chip, patches: &[Patch]) {
        let number = match channel {
            DRUM_CHANNEL => DRUMS + key,
            _ => self.channels[usize::from(channel)].program,
        };
        let first = patches.partition_point(|it| it.number() < number);
        let count = if chip == Chip::Opl2 {
            fm::CHANNELS / 2
        } else {
            fm::CHANNELS
        };
        self.notes = self.notes.wrapping_add(1);
        for at in
            (first..first + 2).filter(|&at| patches.get(at).is_some_and(|it| it.number() == number))
        {
            let (patch, is_second_layer) = (at as u16 + 1, at != first);
            let free = !self.held & ((1 << count) - 1);
            if free == 0 && is_second_layer {
                return;
            }
            // The one that has been silent longest, but one that has the patch spares writes.
            let age = |&at: &usize| {
                let voice = &self.voices[at];
                let is_spare = if free != 0 {
                    voice.patch == patch
                } else {
                    voice.is_second_layer || self.pedalled >> at & 1 != 0
                };
                let age = self.notes.wrapping_sub(voice.since);
                age.saturating_add(if is_spare && age > 2 { 1 << 16 } else { 0 })
            };
            let Some(chosen) = each(if free != 0 { free } else { self.held }).max_by_key(age)
            else {
                return;
            };
            let (voice, bit) = (&mut self.voices[chosen], 1 << chosen);
            self.owned[usize::from(voice.channel & 15)] &= !bit;
            self.owned[usize::from(channel)] |= bit;
            (self.held, self.pedalled, self.stale) =
                (self.held | bit, self.pedalled & !bit, self.stale | bit);
            let colour = self.channels[usize::from(channel)].colour();
            let changed = if voice.patch != patch {
                TIMBRE | COLOUR
            } else {
                COLOUR * u8::from(voice.colour != colour)
            };
            let stale = voice.stale | LIFT | changed | LEVELS | PITCH;
            *voice = Voice {
                channel,
                key,
                velocity,
                stale,
                patch,
                is_second_layer,
                since: self.notes,
                ..*voice
            };
        }
    }

    #[inline]
    pub fn pending_write(&mut self) -> Option<(u16, u8)> {
        self.writes.pop_front()
    }

    /// The next register and value that the messages so far call for.
    #[inline(never)]
    pub fn next_write(&mut self, chip: Chip, patches: &[Patch], muted: u16) -> Option<(u16, u8)> {
        if !mem::replace(&mut self.has_begun, true) {
            return Some((OPL3_MODE as u16, (chip == Chip::Opl3).into()));
        }
        if mem::replace(&mut self.muted, muted) != muted {
            self.touch((1 << fm::CHANNELS) - 1, LEVELS);
        }
        while self.writes.is_empty() {
            let voice = each(self.stale).next()?;
            self.stale &= self.stale - 1;
            self.update(voice, patches);
        }
        self.writes.pop_front()
    }

    fn update(&mut self, at: usize, patches: &[Patch]) {
        let voice = &mut self.voices[at];
        let (stale, channel) = (
            mem::take(&mut voice.stale),
            &self.channels[usize::from(voice.channel & 15)],
        );
        let Some(patch) = patches.get(usize::from(voice.patch).wrapping_sub(1)) else {
            return;
        };
        let (bank, place) = ((at / 9 * SECOND_BANK) as u16, at % 9);
        let mut write = |block: u8, offset: u8, value| {
            _ = self
                .writes
                .push_back((bank + u16::from(block + offset), value))
        };
        if stale & LIFT != 0 && voice.keyed & KEY_ON != 0 {
            voice.keyed &= !KEY_ON;
            write(KEY, place as u8, voice.keyed);
        }
        for (is_carrier, offset) in [(false, OPERATORS[place]), (true, OPERATORS[place] + 3)] {
            let [character, level, attack, sustain, wave] = patch.operator(is_carrier);
            if stale & TIMBRE != 0 {
                write(ATTACK_DECAY, offset, attack);
                write(SUSTAIN_RELEASE, offset, sustain);
                write(WAVE, offset, wave);
            }
            if stale & COLOUR != 0 {
                write(
                    CHARACTER,
                    offset,
                    character | if channel.has_vibrato { VIBRATO } else { 0 },
                );
            }
            let is_heard = is_carrier || patch.connection() & ADDITIVE != 0;
            if is_heard && stale & LEVELS != 0 {
                let below = |value: u8| u16::from(LEVELS_BELOW[usize::from(value & 127)]);
                // General MIDI squares a volume. Doing so to the velocity too would leave FM too soft.
                let softer = 2 * (below(channel.volume) + below(channel.expression))
                    + 3 * below(voice.velocity) / 2;
                let softer = softer.saturating_sub(BOOST.into())
                    + u16::from(QUIETEST) * (self.muted >> (voice.channel & 15) & 1);
                write(
                    LEVEL,
                    offset,
                    level & !QUIETEST
                        | (u16::from(level & QUIETEST) + softer).min(QUIETEST.into()) as u8,
                );
            } else if stale & TIMBRE != 0 {
                write(LEVEL, offset, level);
            }
        }
        if stale & COLOUR != 0 {
            voice.colour = channel.colour();
            write(
                CONNECTION,
                place as u8,
                patch.connection() & 15 | channel.sides,
            );
        }
        if stale & PITCH != 0 {
            let [range, fine, coarse] = channel.parameters.map(i32::from);
            let shift = i32::from(channel.bend) * range / 8
                + (fine - 64) * SEMITONE / 64
                + (coarse - 64) * SEMITONE;
            let number = raise(LOWEST, patch.interval(voice.key) + shift) >> 8;
            let block = (number | 0x3FF).ilog2().min(16) - 9;
            let [low, high] =
                (((number + (1 << block >> 1)) >> block).min(0x3FF) as u16).to_le_bytes();
            voice.keyed =
                (block as u8) << 2 | high | if self.held >> at & 1 != 0 { KEY_ON } else { 0 };
            write(FREQUENCY, place as u8, low);
            write(KEY, place as u8, voice.keyed);
        }
    }
}
