//! Finding a place in a tune takes too long for an interrupt, so it is done beforehand.

use super::registers::map::{KEY, OPL3_MODE};
use super::tune::{Cursor, Score};
use super::{Event, Tune, UNITS_PER_SECOND};
use alloc::vec::Vec;

/// A tune that is ready to [play](super::Player::play_from) from a time.
pub struct Cue {
    pub(super) tune: Tune,
    pub(super) cursor: Cursor,
    pub(super) ms: u32,
    /// Until its next event, in [`UNITS_PER_SECOND`].
    pub(super) wait: u32,
}

impl Cue {
    /// A time past the end means the end.
    pub fn new(tune: &Tune, ms: u32) -> Self {
        let (mut cursor, mut time) = (Cursor::default(), 0);
        let until = (u64::from(ms) * u64::from(UNITS_PER_SECOND) / 1000).min(tune.0.duration);
        if let Score::Midi(song) = &tune.0.score {
            time = cursor.midi.skip(song, until);
        }
        let mut registers = [0; 0x200];
        while time < until {
            match tune.0.next(&mut cursor) {
                Event::Write(register, value) => registers[usize::from(register) % 0x200] = value,
                Event::Wait(units) => time += u64::from(units),
                _ => break,
            }
        }
        // The mode comes first, and the keys last.
        let is_key = |register: &u16| register & 0xF0 == u16::from(KEY);
        let others = (0..0x200)
            .filter(|it| !is_key(it))
            .chain([OPL3_MODE as u16]);
        let all = (0..0x200)
            .filter(is_key)
            .chain(others)
            .map(|it| (it, registers[usize::from(it)]));
        cursor.prelude = Vec::from_iter(all.filter(|&(_, value)| value != 0));
        Self {
            tune: tune.clone(),
            cursor,
            ms: ms.min(tune.duration_ms()),
            wait: time.saturating_sub(until) as u32,
        }
    }
}
