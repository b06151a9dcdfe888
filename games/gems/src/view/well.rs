//! The gems. Those at rest are on the background, and cost nothing until they change.

use super::art::{Art, Face, GEM_HEIGHT, GEM_WIDTH};
use crate::res;
use crate::rules::{Board, COLUMNS, CellSet, Game, Phase, Piece, ROW, ROWS, SETTLE_TICKS};
use mode13::prelude::*;

pub const INSIDE: Rect = Rect::new(112, 9, COLUMNS as i32 * GEM_WIDTH, ROWS as i32 * GEM_HEIGHT);
/// Where the picture of the well goes.
pub const FRAME: Rect = Rect::new(96, 0, 128, HEIGHT);
/// The rows below the brim.
const IN_SIGHT: u16 = (1 << ROWS) - 1;
/// The ticks that each row takes to turn to stone, or to go up in sparks, at the end.
pub const ENDING_PACE: u32 = 7;

/// A cell's top left corner on the screen.
pub fn cell_corner(column: usize, row: usize) -> Point {
    let (x, y) = (column as i32 * GEM_WIDTH, (row as i32 + 1) * GEM_HEIGHT);
    Point::new(INSIDE.x + x, INSIDE.bottom() - y)
}

pub fn cell_middle(column: usize, row: usize) -> Point {
    cell_corner(column, row) + Point::new(GEM_WIDTH / 2, GEM_HEIGHT / 2)
}

/// What the background shows.
#[derive(Default)]
pub struct Well {
    shown: CellSet,
    /// The rows that have turned to stone.
    stone: u16,
}

impl Well {
    /// Paints the cells that have changed.
    pub fn refresh(&mut self, on: &mut Surface, art: &Art, game: &Game) {
        let swept = || (1 << (game.ticks / ENDING_PACE).min(ROWS as u32)) - 1;
        let (moving, stone) = match game.phase {
            Phase::Settling(cells) => (unsettled(&cells), 0),
            Phase::Won => (CellSet([swept(); COLUMNS]), 0),
            Phase::Lost => (CellSet::default(), swept()),
            _ => (CellSet::default(), 0),
        };
        let filled = game.board.filled();
        let shown = filled.with(&moving, |all, moving| all & !moving & IN_SIGHT);
        if (shown, stone) == (self.shown, self.stone) {
            return;
        }
        // No cell changes its gem without being empty in between.
        for (column, row) in self.shown.with(&shown, |old, new| old & !new).iter() {
            let at = cell_corner(column, row);
            let part = Rect::new(at.x - FRAME.x, at.y - FRAME.y, GEM_WIDTH, GEM_HEIGHT);
            on.draw_part_opaque(&res::image::WELL, part, at);
        }
        let turned = stone ^ self.stone;
        let fresh = shown.with(&self.shown, |new, old| new & (!old | turned));
        (self.shown, self.stone) = (shown, stone);
        for (kind, gem) in game.board.kinds().iter().zip(0..) {
            for (column, row) in kind.with(&fresh, |a, b| a & b).iter() {
                let is_stone = stone >> row & 1 != 0;
                let face = if is_stone { Face::Stone } else { Face::Plain };
                on.draw(art.gem(gem, face), cell_corner(column, row));
            }
        }
    }
}

/// Each column from its lowest gap upwards.
fn unsettled(gaps: &CellSet) -> CellSet {
    CellSet(gaps.0.map(|bits| bits | bits.wrapping_neg()))
}

/// Draws the gems that are on the move.
pub fn draw_moving(canvas: &mut Surface, art: &Art, game: &Game, has_ghost: bool) {
    canvas.clipped(INSIDE, |canvas| match game.phase {
        Phase::Falling(piece) => {
            draw_glint(canvas, art, game);
            draw_piece(canvas, art, piece, has_ghost.then_some(&game.board));
        }
        Phase::Flashing(cells) if game.ticks % 8 < 5 => {
            draw_cells(canvas, art, &game.board, &cells, Face::White);
        }
        Phase::Settling(cells) => draw_settling(canvas, art, game, &cells),
        _ => {}
    });
}

fn draw_cells(canvas: &mut Surface, art: &Art, board: &Board, cells: &CellSet, face: Face) {
    for (column, row) in cells.iter() {
        if let Some(gem) = board.get(column, row) {
            canvas.draw(art.gem(gem, face), cell_corner(column, row));
        }
    }
}

fn draw_piece(canvas: &mut Surface, art: &Art, piece: Piece, ghost_on: Option<&Board>) {
    let mut draw = |face, lift: i32| {
        for (row, gem) in piece.stack.into_iter().enumerate() {
            let at = cell_corner(piece.column, row) - Point::new(0, lift);
            canvas.draw(art.gem(gem, face), at);
        }
    };
    if let Some(board) = ghost_on {
        draw(Face::Ghost, board.height(piece.column) as i32 * GEM_HEIGHT);
    }
    draw(Face::Plain, piece.altitude * GEM_HEIGHT / ROW);
}

/// A gleam that crosses the resting gems from corner to corner, while the player thinks.
fn draw_glint(canvas: &mut Surface, art: &Art, game: &Game) {
    let step = (game.ticks + 200) / 2 % 130;
    let Some(diagonal) = 1u32.checked_shl(step / 3) else {
        return;
    };
    let line = CellSet(core::array::from_fn(|column| (diagonal >> column) as u16));
    let cells = line.with(&game.board.filled(), |a, b| a & b);
    draw_cells(canvas, art, &game.board, &cells, Face::Glinting(step % 3));
}

fn draw_settling(canvas: &mut Surface, art: &Art, game: &Game, gaps: &CellSet) {
    if game.ticks < 9 {
        draw_cells(
            canvas,
            art,
            &game.board,
            gaps,
            Face::Shrinking(game.ticks / 3),
        );
    }
    let loose = unsettled(gaps).with(gaps, |above, gaps| above & !gaps);
    let progress = ((game.ticks + 1).pow(2) * 256 / SETTLE_TICKS.pow(2)) as i32;
    for (column, row) in loose.with(&game.board.filled(), |a, b| a & b).iter() {
        let rows = (gaps.0[column] & ((1 << row) - 1)).count_ones() as i32;
        let at = cell_corner(column, row) + Point::new(0, rows * GEM_HEIGHT * progress / 256);
        if let Some(gem) = game.board.get(column, row) {
            canvas.draw(art.gem(gem, Face::Plain), at);
        }
    }
}
