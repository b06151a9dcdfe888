//! The game, a tick at a time, with no picture or sound.

mod board;
mod bot;
mod levels;

pub use board::{Board, COLUMNS, CellSet, Gem, ROWS, STAR, Stack};
pub use bot::{Bot, Move, best_move};
pub use levels::LAST_LEVEL;

use mode13::math::Random;
use mode13::prelude::*;

/// The units of altitude in a row.
pub const ROW: i32 = 4096;
/// Where stacks come in.
pub const ENTRY_COLUMN: usize = 2;
/// The ticks for which lined-up gems flash.
pub const FLASH_TICKS: u32 = 22;
/// The ticks in which they then shrink, and the rest fall.
pub const SETTLE_TICKS: u32 = 16;

/// The ticks for which a stack that has touched down can still be moved.
const GRACE_TICKS: u32 = 30;
const ENTRY_TICKS: u32 = 6;
const HURRIED_SPEED: i32 = ROW / 3;
/// A stack this little too low for a neighbouring column is lifted on to it.
const LEDGE: i32 = ROW / 3;
const VICTORY_POINTS: u32 = 25_000;

/// What the player does in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// -1 moves left and 1 right.
    pub shift: i32,
    /// 1 moves each gem down the stack, and the lowest to the top. -1 is the reverse.
    pub cycle: i32,
    /// Falls faster.
    pub hurry: bool,
    /// Lands at once.
    pub drop: bool,
}

/// The stack that is falling.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// Its gems.
    pub stack: Stack,
    /// From the left.
    pub column: usize,
    /// From the floor to its underside; see [`ROW`].
    pub altitude: i32,
    /// The grace that it has used.
    rested: u32,
}

/// What the game is busy with.
#[derive(Clone, Copy, Debug)]
pub enum Phase {
    /// The next stack is about to come.
    Entering,
    /// The player has it.
    Falling(Piece),
    /// These gems are about to vanish.
    Flashing(CellSet),
    /// These gems are vanishing. They leave the board at the end.
    Settling(CellSet),
    /// The well has overflowed.
    Lost,
    /// The last level is done.
    Won,
}

/// Something to be seen or heard.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// The stack moved sideways.
    Shifted,
    /// Its gems changed places.
    Cycled,
    /// It landed, and with `true` it was dropped from here.
    Landed(Piece, bool),
    /// These gems lined up, for so many points.
    Matched(CellSet, u32),
    /// They broke.
    Shattered(CellSet),
    /// A level began.
    LevelUp,
    /// The game is lost or won.
    Ended,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// Points.
    pub score: u32,
    /// From 1 to [`LAST_LEVEL`].
    pub level: u32,
    /// The gems cleared.
    pub gems: u32,
    /// The most matches that one stack has set off.
    pub best_chain: u32,
}

/// One game.
pub struct Game {
    /// What has landed.
    pub board: Board,
    /// What is going on.
    pub phase: Phase,
    /// The ticks since that began.
    pub ticks: u32,
    /// The stack to come.
    pub next: Stack,
    /// The matches that the latest stack has set off.
    pub chain: u32,
    /// The figures so far.
    pub summary: Summary,
    /// The gems still to clear in this level.
    pub remaining: u32,
    /// What happened in the latest tick.
    pub events: Vec<Event>,
    dealt: u32,
    random: Random,
}

impl Game {
    /// An empty well. The seed chooses the stacks.
    pub fn new(seed: u32, level: u32) -> Self {
        let mut game = Self {
            board: Board::default(),
            phase: Phase::Entering,
            ticks: 0,
            next: [0; 3],
            chain: 0,
            summary: Summary {
                level,
                ..Summary::default()
            },
            remaining: levels::quota(level),
            events: Vec::with_capacity(4),
            dealt: 0,
            random: Random::new(seed),
        };
        game.deal();
        game
    }

    /// The gems that this level asks for in all.
    pub fn quota(&self) -> u32 {
        levels::quota(self.summary.level)
    }

    /// Whether it is lost or won.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Lost | Phase::Won)
    }

    /// Lets one tick pass.
    pub fn tick(&mut self, input: Input) {
        self.events.clear();
        self.ticks += 1;
        match self.phase {
            Phase::Entering if self.ticks >= ENTRY_TICKS => {
                let piece = Piece {
                    stack: self.deal(),
                    column: ENTRY_COLUMN,
                    altitude: ROWS as i32 * ROW - ROW,
                    rested: 0,
                };
                self.chain = 0;
                self.begin(Phase::Falling(piece));
            }
            Phase::Falling(piece) => {
                let piece = self.steer(piece, input);
                self.fall(piece, input);
            }
            Phase::Flashing(cells) if self.ticks >= FLASH_TICKS => {
                self.events.push(Event::Shattered(cells));
                self.begin(Phase::Settling(cells));
            }
            Phase::Settling(cells) if self.ticks >= SETTLE_TICKS => {
                self.board.remove(&cells);
                self.resolve(self.board.lines());
            }
            _ => {}
        }
    }

    fn begin(&mut self, phase: Phase) {
        (self.phase, self.ticks) = (phase, 0);
        if self.is_over() {
            self.events.push(Event::Ended);
        }
    }

    /// Takes the next stack, and chooses the one after it.
    fn deal(&mut self) -> Stack {
        self.dealt += 1;
        let stack = levels::stack(self.summary.level, self.dealt, &mut self.random);
        core::mem::replace(&mut self.next, stack)
    }

    fn ground(&self, column: usize) -> i32 {
        self.board.height(column) as i32 * ROW
    }

    fn steer(&mut self, mut piece: Piece, input: Input) -> Piece {
        if input.cycle != 0 {
            piece.stack.rotate_left(input.cycle.rem_euclid(3) as usize);
            self.events.push(Event::Cycled);
        }
        let column = piece.column.wrapping_add_signed(input.shift as isize);
        if input.shift != 0 && column < COLUMNS && self.ground(column) <= piece.altitude + LEDGE {
            piece.column = column;
            piece.altitude = piece.altitude.max(self.ground(column));
            self.events.push(Event::Shifted);
        }
        piece
    }

    fn fall(&mut self, mut piece: Piece, input: Input) {
        let ground = self.ground(piece.column);
        let before = piece.altitude;
        if !input.drop {
            let speed = levels::speed(self.summary.level);
            piece.altitude = ground.max(before - if input.hurry { HURRIED_SPEED } else { speed });
        }
        if input.drop || input.hurry {
            let after = if input.drop { ground } else { piece.altitude };
            self.summary.score += (before / ROW - after / ROW) as u32;
        }
        if piece.altitude == ground {
            piece.rested += if input.hurry { 5 } else { 1 };
        }
        if input.drop || piece.rested >= GRACE_TICKS {
            self.events.push(Event::Landed(piece, input.drop));
            let cells = self.board.land(piece.column, piece.stack);
            self.resolve(cells);
        } else {
            self.phase = Phase::Falling(piece);
        }
    }

    /// Scores the gems that have lined up, or with none ends the turn.
    fn resolve(&mut self, cells: CellSet) {
        let count = cells.count();
        if count == 0 {
            return self.end_turn();
        }
        self.chain += 1;
        let points = levels::points(self.summary.level, count, self.chain);
        self.summary.score += points;
        self.summary.gems += count;
        self.summary.best_chain = self.summary.best_chain.max(self.chain);
        self.remaining = self.remaining.saturating_sub(count);
        self.events.push(Event::Matched(cells, points));
        self.begin(Phase::Flashing(cells));
    }

    fn end_turn(&mut self) {
        if self.remaining == 0 && self.summary.level == LAST_LEVEL {
            self.summary.score += VICTORY_POINTS;
            return self.begin(Phase::Won);
        }
        if has_overflowed(&self.board) {
            return self.begin(Phase::Lost);
        }
        if self.remaining == 0 {
            self.summary.level += 1;
            self.remaining = self.quota();
            self.events.push(Event::LevelUp);
        }
        self.begin(Phase::Entering);
    }
}

/// Whether a gem lies above the brim, or blocks the way in.
fn has_overflowed(board: &Board) -> bool {
    board.peak() > ROWS || board.height(ENTRY_COLUMN) == ROWS
}
