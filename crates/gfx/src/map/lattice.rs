//! Isometric, staggered and hexagonal maps.
//!
//! In all three the cells' boxes stand on a chessboard, on the squares of one colour, and overlap.
//! They are drawn by the board's rows. The kinds differ in how the cells are numbered.

use mode13_core::{Point, Rect};

/// Where the cells of a map lie if they are diamonds or hexagons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lattice {
    /// The width and height of the box around a cell.
    pub cell: Point,
    /// Those of a square of the board, in halves of a pixel.
    pub step: Point,
    /// Which cell is on which square.
    pub numbering: Numbering,
}

/// How the columns and rows of a map run over the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// Slantwise from the top, in a map with this many rows.
    Diagonals(u16),
    /// Every second row is moved to the right: the even ones, or else the odd.
    Rows(bool),
    /// Likewise every second column is moved down.
    Columns(bool),
}

impl Lattice {
    /// The box around a cell.
    pub fn cell_area(&self, Point { x, y }: Point) -> Rect {
        let moved = |line: i32, is_even: bool| (line ^ i32::from(is_even)) & 1;
        let corner = self.corner(match self.numbering {
            Numbering::Diagonals(rows) => {
                Point::new(x, x) + Point::new(i32::from(rows) - 1, y) - Point::new(y, 0)
            }
            Numbering::Rows(is_even) => Point::new(x.saturating_mul(2) | moved(y, is_even), y),
            Numbering::Columns(is_even) => Point::new(x, y.saturating_mul(2) | moved(x, is_even)),
        });
        Rect::new(corner.x, corner.y, self.cell.x, self.cell.y)
    }

    /// The cell whose diamond or hexagon holds a pixel.
    pub fn cell_at(&self, pixel: Point) -> Point {
        // Of the four boxes that reach into a square, two are cells.
        let last = self.square_at(pixel);
        let first = last - Point::new(self.parity(last), 0);
        let second = last - Point::new(1 - self.parity(last), 1);
        let distance = |square| {
            let from = pixel - self.corner(square);
            let away = |along: i32, side: i32| (2 * i64::from(along) + 1 - i64::from(side)).abs();
            let slope = |side: i32, step: i32| 2 * i64::from(side) - i64::from(step);
            away(from.x, self.cell.x) * slope(self.cell.y, self.step.y)
                + away(from.y, self.cell.y) * slope(self.cell.x, self.step.x)
        };
        self.cell_on(core::cmp::min_by_key(first, second, |&square| {
            distance(square)
        }))
    }

    /// The area of a map with this many columns and rows.
    pub fn bounds(&self, size: Point) -> Rect {
        let outermost = |count: i32| [0, 1.min(count - 1), count - 1];
        let mut bounds = Rect::new(0, 0, 1, 1);
        for row in outermost(size.y) {
            for column in outermost(size.x) {
                bounds = bounds.union(self.cell_area(Point::new(column, row)));
            }
        }
        bounds
    }

    /// Visits, from the back, at least each cell of a map of this size from whose corner `reach`
    /// overlaps `area`, with that corner. Some may be just outside the map.
    pub(super) fn each_cell(
        &self,
        area: Rect,
        reach: Rect,
        size: Point,
        visit: &mut dyn FnMut(Point, Point),
    ) {
        let end = |area: Rect| Point::new(area.right(), area.bottom());
        let board = match self.numbering {
            Numbering::Diagonals(_) => Point::new(size.x + size.y, size.x + size.y),
            Numbering::Rows(_) => Point::new(2 * size.x, size.y),
            Numbering::Columns(_) => Point::new(size.x, 2 * size.y),
        };
        let first = self.square_at(area.origin() - end(reach));
        let last = self.square_at(end(area) - reach.origin());
        for y in first.y.max(0)..=last.y.min(board.y) {
            let mut square = Point::new(first.x.clamp(0, board.x), y);
            square.x += self.parity(square);
            while square.x <= last.x.min(board.x) {
                visit(self.cell_on(square), self.corner(square));
                square.x += 2;
            }
        }
    }

    fn corner(&self, square: Point) -> Point {
        let along = |squares: i32, step: i32| squares.saturating_mul(step) >> 1;
        Point::new(along(square.x, self.step.x), along(square.y, self.step.y))
    }

    fn square_at(&self, pixel: Point) -> Point {
        let along = |pixels: i32, step: i32| (pixels.saturating_mul(2) | 1).div_euclid(step.max(1));
        Point::new(along(pixel.x, self.step.x), along(pixel.y, self.step.y))
    }

    /// 0 if a cell's box begins on this square, or else 1.
    fn parity(&self, square: Point) -> i32 {
        let first = match self.numbering {
            Numbering::Diagonals(rows) => i32::from(rows) - 1,
            Numbering::Rows(is_even) | Numbering::Columns(is_even) => is_even.into(),
        };
        (square.x ^ square.y ^ first) & 1
    }

    fn cell_on(&self, Point { x, y }: Point) -> Point {
        match self.numbering {
            Numbering::Diagonals(rows) => {
                let across = x.saturating_sub(i32::from(rows) - 1);
                Point::new(y.saturating_add(across) >> 1, y.saturating_sub(across) >> 1)
            }
            Numbering::Rows(_) => Point::new(x >> 1, y),
            Numbering::Columns(_) => Point::new(x, y >> 1),
        }
    }
}
