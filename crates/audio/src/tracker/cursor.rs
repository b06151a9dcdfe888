//! The way through a song. Timing it and playing it take the same steps.

use super::cell::{Cell, Command, Effect, digits};
use super::module::{Order, Song};
use super::{IT, MOD, S3M, XM, is_scream};
use crate::MAX_TRACKS;
use alloc::{vec, vec::Vec};
use core::{mem, ops::Range};

/// The most rows that a song may play before it ends or repeats: over four hours at the usual speed.
pub const MAX_ROWS: u32 = 1 << 17;
const SLOWEST_TEMPO: u8 = 32;

/// The row to play next, and the pace of the one before.
#[derive(Clone, Debug)]
pub struct Cursor {
    pub order: usize,
    pub row: u32,
    /// Those of the order.
    rows: Range<u32>,
    pub speed: u8,
    tempo: u16,
    /// ProTracker takes up a tempo after the row's first tick.
    late_tempo: Option<u16>,
    tempo_slide: i32,
    extra_ticks: u32,
    /// How many times over the row is held.
    pub holds: u32,
    /// For each channel, the row that its loop goes back to.
    loop_rows: [u16; MAX_TRACKS],
    /// For each channel, the turns to come, counting the present one.
    loop_turns: [u8; MAX_TRACKS],
    /// How many channels have turns to come.
    looping: u32,
    /// FastTracker starts a pattern on the row that the last one looped to.
    next_start: u32,
    /// Whether the last step went back, other than by a loop within the pattern.
    pub has_gone_back: bool,
}

/// Where a row leads.
#[derive(Default)]
struct Exit {
    order: Option<usize>,
    row: Option<u32>,
    back: Option<u32>,
}

impl Cursor {
    pub fn new(song: &Song) -> Self {
        let mut cursor = Self {
            order: 0,
            row: 0,
            rows: 0..0,
            speed: song.speed.max(1),
            tempo: song.tempo.max(1),
            late_tempo: None,
            tempo_slide: 0,
            extra_ticks: 0,
            holds: 1,
            loop_rows: [0; _],
            loop_turns: [0; _],
            looping: 0,
            next_start: 0,
            has_gone_back: false,
        };
        cursor.enter(song, 0, 0);
        cursor
    }

    /// Goes to an order, out of any loop.
    pub fn jump(&mut self, song: &Song, order: usize) {
        (self.loop_turns, self.looping) = ([0; _], 0);
        self.enter(song, order, 0);
    }

    /// The ticks in each holding of the last row.
    pub fn ticks(&self) -> u32 {
        u32::from(self.speed) + self.extra_ticks
    }

    /// The tempo of the next tick, which is number `tick` of its holding.
    #[inline]
    pub fn tempo_for(&mut self, tick: u32) -> u16 {
        if self.tempo_slide != 0 && tick != 0 {
            let slid = i32::from(self.tempo) + self.tempo_slide;
            self.tempo = slid.clamp(SLOWEST_TEMPO.into(), 255) as u16;
        }
        let next = self.late_tempo.take().unwrap_or(self.tempo);
        mem::replace(&mut self.tempo, next)
    }

    /// Lets the last row's time pass, and returns it in microseconds.
    pub fn pass_row(&mut self) -> u64 {
        let (ticks, mut micros) = (self.ticks(), 0);
        for tick in 0..ticks * self.holds {
            if self.late_tempo.is_none() && self.tempo_slide == 0 {
                let rest = u64::from(ticks * self.holds - tick);
                return micros + rest * u64::from(2_500_000 * 256 / u32::from(self.tempo)) / 256;
            }
            micros += u64::from(2_500_000 / u32::from(self.tempo_for(tick % ticks)));
        }
        micros
    }

    /// Returns the next row, takes on its pace, and moves to the one that follows it.
    pub fn step<'a>(&mut self, song: &'a Song) -> &'a [Cell] {
        let (cells, mut exit) = (song.row(self.rows.start + self.row), Exit::default());
        (self.holds, self.extra_ticks, self.tempo_slide) = (0, 0, 0);
        for cell in cells.iter().filter(|it| it.command.effect >= Effect::Jump) {
            self.steer(song, cell, &mut exit);
        }
        (self.holds, self.has_gone_back) = (self.holds.max(1), false);
        let overrides_loop = exit.back.is_none()
            || song.dialect == XM
            || song.dialect != S3M && exit.order.is_some();
        if overrides_loop && (exit.order.is_some() || exit.row.is_some()) {
            // ProTracker holds the row by stepping back, so after a jump it misses one.
            let missed = self.holds > 1 && song.dialect == MOD && song.rules.is_amiga;
            self.next_start = 0;
            let row = exit.row.unwrap_or(0) + u32::from(missed);
            self.enter(song, exit.order.unwrap_or(self.order + 1), row);
        } else {
            self.row = exit.back.unwrap_or(self.row + 1);
            if self.row >= self.rows.end - self.rows.start {
                let row = mem::take(&mut self.next_start);
                self.enter(song, self.order + 1, row);
            }
        }
        cells
    }

    fn steer(&mut self, song: &Song, cell: &Cell, exit: &mut Exit) {
        let Command { effect, parameter } = cell.command;
        let is_scream = is_scream(song.dialect);
        match (effect, parameter) {
            (Effect::Speed, 1..) => self.speed = parameter,
            (Effect::Tempo, ..SLOWEST_TEMPO) => {
                let (is_up, amount) = digits(parameter);
                self.tempo_slide += i32::from(amount) * (2 * i32::from(is_up) - 1);
            }
            (Effect::Tempo, _) if song.dialect == MOD => self.late_tempo = Some(parameter.into()),
            (Effect::Tempo, _) => self.tempo = parameter.into(),
            (Effect::Jump, _) => {
                exit.order = Some(parameter.into());
                exit.row = exit.row.filter(|_| is_scream);
            }
            (Effect::Break, _) => exit.row = Some(parameter.into()),
            (Effect::DelayTicks, _) => self.extra_ticks += u32::from(parameter),
            (Effect::DelayRow, 0) if song.dialect == S3M => {}
            (Effect::DelayRow, _) if !is_scream || self.holds == 0 => {
                self.holds = u32::from(parameter) + 1;
            }
            (Effect::Loop, turns) => {
                let channel = if song.dialect == S3M { 0 } else { cell.channel };
                if let Some(row) = self.turn(song, usize::from(channel) % MAX_TRACKS, turns) {
                    exit.back = Some(row);
                    exit.row = exit
                        .row
                        .map(|own| if song.dialect == XM { row } else { own });
                    exit.order = exit.order.filter(|_| song.dialect != IT);
                }
            }
            _ => {}
        }
    }

    /// Marks the start of a channel's loop, or ends a turn. Returns the row to go back to, if any.
    fn turn(&mut self, song: &Song, channel: usize, turns: u8) -> Option<u32> {
        let (left, start) = (&mut self.loop_turns[channel], &mut self.loop_rows[channel]);
        if turns == 0 {
            *start = self.row as u16;
            return None;
        }
        self.looping += u32::from(*left == 0);
        *left = left.checked_sub(1).unwrap_or(turns);
        if *left == 0 {
            self.looping -= 1;
            if is_scream(song.dialect) {
                *start = self.row as u16 + 1;
            }
            return None;
        }
        if song.dialect == XM {
            self.next_start = (*start).into();
        }
        Some((*start).into())
    }

    /// Goes to the first order from this one on that has rows. At its end, a song starts again.
    fn enter(&mut self, song: &Song, mut order: usize, row: u32) {
        let playable = |order: usize| {
            let rest = song.orders.iter().zip(0..).skip(order);
            rest.map_while(|(it, at)| match it {
                Order::Rows(rows) => Some((rows.clone(), at)),
                Order::End => None,
            })
            .find(|(rows, _)| !rows.is_empty())
        };
        let found = playable(order).or_else(|| {
            let before = &song.orders[..self.order];
            let end = before.iter().rposition(|it| *it == Order::End);
            playable(end.map_or(song.restart, |end| end + 1)).or_else(|| playable(0))
        });
        (self.rows, order) = found.unwrap_or((0..0, 0));
        self.row = Some(row)
            .filter(|&it| it < self.rows.end - self.rows.start)
            .unwrap_or(0);
        let last = mem::replace(&mut self.order, order);
        self.has_gone_back = order <= last;
        if song.dialect == S3M && order != last {
            (self.loop_rows[0], self.loop_turns[0], self.looping) = (0, 0, 0);
        }
    }
}

/// The rows and milliseconds until a row comes round again, other than by a pattern loop.
pub fn measure(song: &Song) -> Option<(u32, u32)> {
    /// How many of its last moves within loops are kept, to notice those that never end.
    const REMEMBERED: usize = 64;
    let mut is_played = vec![Vec::new(); song.orders.len()];
    let (mut cursor, mut moves, mut micros, mut last_row) = (Cursor::new(song), Vec::new(), 0, 0);
    for rows in 0..=MAX_ROWS {
        let played = &mut is_played[cursor.order];
        if played.is_empty() {
            *played = vec![false; cursor.rows.len()];
        }
        let is_repeat = if cursor.looping == 0 {
            mem::replace(&mut played[cursor.row as usize], true)
        } else if cursor.has_gone_back || cursor.row <= last_row {
            let state = (cursor.order, cursor.row, cursor.loop_turns);
            let is_known = moves.contains(&state);
            moves.truncate(REMEMBERED);
            moves.insert(0, state);
            is_known
        } else {
            false
        };
        last_row = cursor.row;
        if is_repeat {
            return Some((rows, u32::try_from((micros + 500) / 1000).ok()?));
        }
        cursor.step(song);
        micros += cursor.pass_row();
    }
    None
}
