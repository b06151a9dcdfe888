//! Times a source, and makes it rest when it has had more than its share of the machine.

use crate::pit::Lap;
use ia32_dos_rt::real_mode::peek;

/// The low byte of the BIOS's count of ticks.
const BIOS_TICKS: u32 = 0x46C;
const BIOS_TICK_MICROS: u32 = 54_925;
/// Bounds the silence that follows a wrong reading, such as the one at midnight.
const MAX_TICKS: u8 = 36;
const HABIT_TURNS: u8 = 4;
/// How far ahead of its share a source may be. One long block then makes no gap.
const BURST_MICROS: u32 = 50_000;

pub(super) struct Meter {
    pub block_micros: u32,
    /// When the last turn began, until it has been charged for.
    turn: Option<(Lap, u8)>,
    /// How long the last turn took.
    pub spent_micros: u32,
    /// The time taken beyond three quarters of each block's.
    debt_micros: u32,
    /// How many turns in a row have left the program no time before the next interrupt.
    late_turns: u8,
    /// Whether one of those took clearly longer than a block.
    pub is_overrunning: bool,
}

impl Meter {
    pub fn new(block_micros: u32) -> Self {
        Self {
            block_micros,
            turn: None,
            spent_micros: 0,
            debt_micros: 0,
            late_turns: 0,
            is_overrunning: false,
        }
    }

    /// Settles the last block's account. Returns whether the source may have a turn in this one.
    pub fn next_block(&mut self) -> bool {
        if let Some((lap, ticks)) = self.turn.take() {
            // A lap is true only for a short time, but the gap after a turn is always short.
            let gap = lap.micros().wrapping_sub(self.spent_micros);
            if gap < self.block_micros / 8 {
                self.late_turns = self.late_turns.saturating_add(1);
                let ticks = peek(BIOS_TICKS).wrapping_sub(ticks).min(MAX_TICKS);
                // One tick may fall in a short turn, so it counts only against a habit.
                let ticks = ticks.saturating_sub((self.late_turns < HABIT_TURNS).into());
                self.spent_micros = self.spent_micros.max(u32::from(ticks) * BIOS_TICK_MICROS);
                self.is_overrunning |= self.spent_micros > self.block_micros / 2 * 3;
            } else {
                (self.late_turns, self.is_overrunning) = (0, false);
            }
            self.debt_micros += self.spent_micros;
        }
        self.debt_micros = self.debt_micros.saturating_sub(self.block_micros / 4 * 3);
        self.debt_micros <= BURST_MICROS
    }

    /// Times a turn.
    pub fn time<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let (lap, ticks) = (Lap::start(), peek(BIOS_TICKS));
        let result = work();
        self.spent_micros = lap.micros();
        self.turn = Some((lap, ticks));
        result
    }
}
