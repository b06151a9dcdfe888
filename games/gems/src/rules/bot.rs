//! A player for the attract mode.

use super::{Board, COLUMNS, CellSet, ENTRY_COLUMN, Game, Input, Phase, ROWS, Stack};

/// Every column, with every order of the stack.
const MOVES: u32 = 3 * COLUMNS as u32;
/// The ticks between its presses, so that a person can follow them.
const PACE: u32 = 8;

/// Where to put a stack.
#[derive(Clone, Copy, Debug, Default)]
pub struct Move {
    /// From the left.
    pub column: usize,
    /// How often to cycle it first.
    pub cycles: usize,
}

impl Move {
    fn numbered(number: u32) -> Self {
        Self {
            column: number as usize / 3,
            cycles: number as usize % 3,
        }
    }

    /// Plays it out, and judges what is left: low, with many gems beside their own kind.
    fn worth(self, mut board: Board, mut stack: Stack) -> i32 {
        let mut path = self.column.min(ENTRY_COLUMN)..=self.column.max(ENTRY_COLUMN);
        if self.column != ENTRY_COLUMN && path.any(|it| board.height(it) > ROWS - 3) {
            return i32::MIN;
        }
        stack.rotate_left(self.cycles);
        let mut cells = board.land(self.column, stack);
        let mut chain = 0;
        while cells != CellSet::default() {
            board.remove(&cells);
            cells = board.lines();
            chain += 1;
        }
        let burden = |column| {
            let height = board.height(column) as i32;
            height * (height + 12)
                + if column == ENTRY_COLUMN {
                    2 * height
                } else {
                    0
                }
        };
        let promise: i32 = board.kinds().iter().map(|it| openings(it, &board)).sum();
        8 * chain * chain + 7 * promise - (0..COLUMNS).map(burden).sum::<i32>()
    }
}

/// Counts the places in reach of the next stack where one more gem of a kind would make a line.
fn openings(kind: &CellSet, board: &Board) -> i32 {
    let mut padded = [0; COLUMNS + 4];
    padded[2..COLUMNS + 2].copy_from_slice(&kind.0);
    let in_column = |(column, &[a, b, own, c, d]): (usize, &[u16; 5])| {
        let level = a & b | b & c | c & d;
        let rising = a << 2 & b << 1 | b << 1 & c >> 1 | c >> 1 & d >> 2;
        let falling = a >> 2 & b >> 1 | b >> 1 & c << 1 | c << 1 & d << 2;
        let open = level | rising | falling | own << 1 & own << 2;
        [0, 2, 2, 3, 2, 3, 3, 4][usize::from(open) >> board.height(column) & 7]
    };
    padded.array_windows().enumerate().map(in_column).sum()
}

/// The best place for a stack, without regard to the next.
pub fn best_move(board: &Board, stack: Stack) -> Move {
    let moves = (0..MOVES).map(Move::numbered);
    let best = moves.max_by_key(|it| it.worth(*board, stack));
    best.unwrap_or_default()
}

/// Plays [`best_move`] like a person. It weighs one move a tick, so no frame is slow.
#[derive(Default)]
pub struct Bot {
    best: Move,
    worth: i32,
}

impl Bot {
    /// What it does in this tick.
    pub fn input(&mut self, game: &Game) -> Input {
        let mut input = Input::default();
        let Phase::Falling(piece) = game.phase else {
            return input;
        };
        let shift = (self.best.column as i32 - piece.column as i32).signum();
        if game.ticks < MOVES {
            let candidate = Move::numbered(game.ticks);
            let worth = candidate.worth(game.board, piece.stack);
            if game.ticks == 0 || worth >= self.worth {
                (self.best, self.worth) = (candidate, worth);
            }
        } else if shift == 0 && self.best.cycles == 0 {
            input.hurry = true;
        } else if game.ticks.is_multiple_of(PACE) {
            input.shift = shift;
            input.cycle = i32::from(self.best.cycles > 0);
            self.best.cycles = self.best.cycles.saturating_sub(1);
        }
        input
    }
}
