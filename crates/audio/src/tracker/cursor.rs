//! The way through a song. Timing it and playing it take the same steps.

use super::pattern::{Cell, ROWS, Score, effect};
use crate::MAX_TRACKS;
use core::num::NonZeroU8;

pub const NORMAL_TEMPO: NonZeroU8 = NonZeroU8::new(125).expect("it is not zero");

/// The row to play next, and the pace of the one before.
#[derive(Clone, Debug)]
pub struct Cursor {
    pub order: usize,
    pub row: usize,
    /// Ticks in a row, at least one.
    pub speed: u8,
    /// A tick lasts 2.5 seconds over this.
    pub tempo: NonZeroU8,
    /// How many times over the row is held.
    pub holds: u8,
    /// The order that follows the last.
    restart: usize,
    /// For each channel, the row that its loop goes back to.
    loop_rows: [u8; MAX_TRACKS],
    /// For each channel, the turns to come, counting the present one.
    loop_turns: [u8; MAX_TRACKS],
    /// A bit for each channel that has turns to come.
    looping: u32,
}

impl Cursor {
    pub fn new(restart: usize, tempo: NonZeroU8) -> Self {
        Self {
            order: 0,
            row: 0,
            speed: 6,
            tempo,
            holds: 1,
            restart,
            loop_rows: [0; MAX_TRACKS],
            loop_turns: [0; MAX_TRACKS],
            looping: 0,
        }
    }

    /// Whether the next row is being repeated by a loop within its pattern.
    pub fn is_in_loop(&self) -> bool {
        self.looping != 0
    }

    /// How long the last row lasts.
    pub fn ticks(&self) -> u32 {
        u32::from(self.speed) * u32::from(self.holds)
    }

    /// Returns the next row, takes on its pace, and moves to the one that follows it.
    pub fn step<'a>(&mut self, score: &'a Score) -> &'a [Cell] {
        let cells = score.row(self.order, self.row);
        let (mut jump, mut landing, mut back) = (None, None, None);
        self.holds = 1;
        for (cell, channel) in cells.iter().zip(0..MAX_TRACKS) {
            if cell.effect < effect::JUMP {
                continue;
            }
            match (cell.effect, NonZeroU8::new(cell.parameter)) {
                (effect::SPEED, Some(speed)) if speed.get() < 32 => self.speed = speed.get(),
                (effect::SPEED, Some(tempo)) => self.tempo = tempo,
                (effect::JUMP, _) => (jump, landing) = (Some(cell.parameter.into()), None),
                (effect::BREAK, _) => {
                    let (tens, ones) = cell.digits();
                    landing = Some(usize::from(tens * 10 + ones));
                }
                (effect::DELAY_ROW, _) => self.holds = cell.parameter + 1,
                (effect::LOOP, None) => self.loop_rows[channel] = self.row as u8,
                (effect::LOOP, Some(turns)) => back = self.turn(channel, turns.get()).or(back),
                _ => {}
            }
        }
        let next = back.unwrap_or(self.row + 1);
        if jump.is_none() && (landing.is_none() || back.is_some()) && next < ROWS {
            self.row = next;
            return cells;
        }
        self.order = jump.unwrap_or(self.order + 1);
        if self.order >= score.orders.len() {
            self.order = self.restart;
        }
        self.row = landing.filter(|&row| row < ROWS).unwrap_or(0);
        // ProTracker holds the row by stepping back, so after a jump it misses one.
        if self.holds > 1 && landing.or(jump).is_some() && score.is_amiga {
            self.row = (self.row + 1).min(ROWS - 1);
        }
        (self.loop_turns, self.looping) = ([0; MAX_TRACKS], 0);
        cells
    }

    /// Ends a turn of a channel's loop. Returns the row to go back to, if any.
    fn turn(&mut self, channel: usize, turns: u8) -> Option<usize> {
        let left = &mut self.loop_turns[channel];
        *left = left.checked_sub(1).unwrap_or(turns);
        self.looping = self.looping & !(1 << channel) | u32::from(*left > 0) << channel;
        (*left > 0).then_some(self.loop_rows[channel].into())
    }
}
