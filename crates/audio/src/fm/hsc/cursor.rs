//! Turns an HSC song's notes and effects into register writes.

use super::{INSTRUMENT_BYTES, ROW_BYTES, SET_INSTRUMENT, Song, TICK_UNITS, Walk};
use crate::Place;
use crate::fm::registers::map::*;
use crate::fm::{Event, OPERATORS};
use heapless::Deque;

/// The frequency numbers of an octave's notes.
const NOTES: [u16; 12] = [363, 385, 408, 432, 458, 485, 514, 544, 577, 611, 647, 686];
const OCTAVES: u8 = 8;
/// What the last three channels strike in drum mode: bass drum, hi-hat and cymbal.
const DRUM_KEYS: [u8; 3] = [0x10, 0x01, 0x02];
const FADE_IN_ROWS: u8 = 31;

/// An instrument's bytes. Of each pair the carrier's comes first, and then the modulator's.
#[derive(Clone, Copy, Default)]
struct Instrument([u8; INSTRUMENT_BYTES]);

impl Instrument {
    fn connection(&self) -> u8 {
        self.0[8]
    }

    fn is_additive(&self) -> bool {
        self.connection() & ADDITIVE != 0
    }

    /// The carrier's and the modulator's, with the file's key scaling turned into the chip's.
    fn levels(&self) -> [u8; 2] {
        [self.0[2], self.0[3]].map(|level| level ^ (level & 0x40) << 1)
    }

    fn fine_tune(&self) -> u16 {
        (self.0[11] >> 4).into()
    }
}

#[derive(Clone, Copy, Default)]
struct Channel {
    instrument: Instrument,
    frequency: u16,
    /// The key and octave.
    key: u8,
}

#[derive(Default)]
pub(in crate::fm) struct Cursor {
    walk: Walk,
    has_begun: bool,
    row: [u8; ROW_BYTES],
    /// Of `row`. A new one is read when this is `None`.
    next_channel: Option<u8>,
    channels: [Channel; 9],
    has_drums: bool,
    drums: u8,
    pub place: Option<Place>,
    fade_in: u8,
    /// What the last cell asked for. The most is an instrument's 12.
    writes: Deque<(u8, u8), 12>,
}

impl Cursor {
    pub fn next(&mut self, song: &Song) -> Event {
        loop {
            if let Some((register, value)) = self.writes.pop_front() {
                return Event::Write(register.into(), value);
            }
            match self.next_channel {
                Some(channel @ ..9) => {
                    self.next_channel = Some(channel + 1);
                    self.play_cell(song, channel);
                }
                Some(_) if self.has_begun => {
                    self.next_channel = None;
                    return Event::Wait(u32::from(self.walk.speed) * TICK_UNITS);
                }
                Some(_) => (self.has_begun, self.next_channel) = (true, None),
                None if self.has_begun => {
                    let (order, number) = (self.walk.order.into(), self.walk.row.into());
                    let Ok(Some(row)) = self.walk.next_row(song) else {
                        return Event::End;
                    };
                    self.place = Some(Place::after(self.place, order, number));
                    (self.row, self.next_channel) = (*row, Some(0));
                    self.fade_in = self.fade_in.saturating_sub(1);
                }
                None => self.begin(),
            }
        }
    }

    /// Plays a row that takes no time, and gives each channel the instrument of its number.
    fn begin(&mut self) {
        self.write(WAVEFORMS, WAVEFORMS_ON);
        self.write(KEYBOARD_SPLIT, 0x80);
        for (cell, channel) in self.row.as_chunks_mut().0.iter_mut().zip(0..) {
            *cell = [SET_INSTRUMENT, channel];
        }
        self.next_channel = Some(0);
    }

    fn play_cell(&mut self, song: &Song, channel: u8) {
        let [note, effect] = self.row.as_chunks().0[usize::from(channel)];
        if note >= SET_INSTRUMENT {
            let bytes = song.bytes(usize::from(effect) * INSTRUMENT_BYTES);
            return self.set_instrument(channel, Instrument(bytes.copied().unwrap_or_default()));
        }
        let slide = match effect {
            0 => 0,
            _ => self.play_effect(channel, effect, note != 0),
        };
        if self.fade_in != 0 {
            let instrument = self.channel(channel).instrument;
            let level = 2 * self.fade_in;
            self.set_level(channel, 0, level);
            let own = instrument.levels()[1] & QUIETEST;
            self.set_level(
                channel,
                1,
                if instrument.is_additive() { level } else { own },
            );
        }
        if note != 0 {
            self.play_note(channel, note - 1, slide);
        }
    }

    /// Returns how far it bends a note in the same cell.
    fn play_effect(&mut self, channel: u8, effect: u8, has_note: bool) -> i16 {
        let (instrument, amount) = (self.channel(channel).instrument, effect & 15);
        match effect {
            0x03 => self.fade_in = FADE_IN_ROWS,
            0x05 | 0x06 => self.has_drums = effect == 0x05,
            0x10..=0x2F => {
                let slide = i16::from(amount) * if effect < 0x20 { 1 } else { -1 };
                let state = self.channel(channel);
                state.frequency = state.frequency.wrapping_add_signed(slide);
                if !has_note {
                    self.send_frequency(channel);
                }
                return slide;
            }
            0x60..=0x6F => {
                let connection = instrument.connection() & ADDITIVE | amount << 1;
                self.write(CONNECTION + channel, connection);
            }
            0xA0..=0xAF => self.set_level(channel, 0, amount << 2),
            0xB0..=0xBF => self.set_level(channel, 1, amount << 2),
            0xC0..=0xCF => {
                self.set_level(channel, 0, amount << 2);
                if instrument.is_additive() {
                    self.set_level(channel, 1, amount << 2);
                }
            }
            _ => {}
        }
        0
    }

    fn play_note(&mut self, channel: u8, note: u8, slide: i16) {
        let drum = channel.checked_sub(6).filter(|_| self.has_drums);
        let (state, octave) = (self.channel(channel), note / 12);
        if octave >= OCTAVES {
            state.key &= !KEY_ON;
            let key = state.key;
            return self.write(KEY + channel, key);
        }
        let frequency = NOTES[usize::from(note % 12)] + state.instrument.fine_tune();
        state.frequency = frequency.wrapping_add_signed(slide);
        state.key = octave << 2 | if drum.is_some() { 0 } else { KEY_ON };
        self.write(KEY + channel, 0);
        self.send_frequency(channel);
        if let Some(key) = drum.and_then(|drum| DRUM_KEYS.get(usize::from(drum))) {
            self.write(DRUMS, self.drums & !key);
            self.drums |= DRUMS_ON | key;
            self.write(DRUMS, self.drums);
        }
    }

    fn send_frequency(&mut self, channel: u8) {
        let state = self.channel(channel);
        let [low, high] = state.frequency.to_le_bytes();
        state.key = state.key & !3 | high;
        let key = state.key;
        self.write(FREQUENCY + channel, low);
        self.write(KEY + channel, key);
    }

    fn set_instrument(&mut self, channel: u8, instrument: Instrument) {
        self.channel(channel).instrument = instrument;
        self.write(KEY + channel, 0);
        self.write(CONNECTION + channel, instrument.connection());
        let operator = OPERATORS[usize::from(channel)];
        for (block, byte) in [
            (CHARACTER, 0),
            (ATTACK_DECAY, 4),
            (SUSTAIN_RELEASE, 6),
            (WAVE, 9),
        ] {
            self.write(block + operator + 3, instrument.0[byte]);
            self.write(block + operator, instrument.0[byte + 1]);
        }
        let [carrier, modulator] = instrument.levels();
        self.write(LEVEL + operator + 3, carrier);
        self.write(LEVEL + operator, modulator);
    }

    /// `which` is 0 for the carrier and 1 for the modulator.
    fn set_level(&mut self, channel: u8, which: usize, level: u8) {
        let scaling = self.channel(channel).instrument.levels()[which] & !QUIETEST;
        let operator = OPERATORS[usize::from(channel)] + [3, 0][which];
        self.write(LEVEL + operator, scaling | level);
    }

    fn channel(&mut self, channel: u8) -> &mut Channel {
        &mut self.channels[usize::from(channel)]
    }

    fn write(&mut self, register: u8, value: u8) {
        let _ = self.writes.push_back((register, value));
    }
}
