use super::area::{Area, X, Y};
use super::body::Body;
use core::num::NonZeroU16;
use mode13_core::{Collision, CollisionBoxes, Grid, Rect};

/// The tiles that bodies run into: a grid of flags, with its corner at 0, 0 and nothing around it.
/// Those of a map include its collision shapes and solid objects.
#[derive(Clone, Copy, Debug)]
pub struct Tiles<'a> {
    pub(super) cells: &'a [u8],
    pub(super) boxes: Option<&'a dyn CollisionBoxes>,
    pub(super) counts: [i32; 2],
    size: [NonZeroU16; 2],
    pub(super) solid: u8,
    pub(super) one_way: u8,
}

impl<'a, M: Collision> From<&'a M> for Tiles<'a> {
    fn from(map: &'a M) -> Self {
        let (grid, width, height) = map.collision_grid();
        Self {
            boxes: map.collision_boxes(),
            ..Self::new(grid, width, height)
        }
    }
}

impl<'a> Tiles<'a> {
    /// By default, the flag of a tile that stops a body from every side.
    pub const SOLID: u8 = 1;
    /// By default, the flag of a tile that stops only a body that lands on it.
    pub const ONE_WAY: u8 = 2;
    /// No tiles at all.
    pub const NONE: Self = Self {
        cells: &[],
        boxes: None,
        counts: [0; 2],
        size: [NonZeroU16::MAX; 2],
        solid: Self::SOLID,
        one_way: Self::ONE_WAY,
    };

    /// A grid whose cells have this size.
    ///
    /// # Panics
    /// If they have no width or height.
    pub fn new(grid: &'a Grid<u8>, width: u16, height: u16) -> Self {
        Self {
            cells: grid.cells(),
            counts: [grid.columns(), grid.rows()],
            size: [width, height].map(|it| NonZeroU16::new(it).expect("the tiles have no size")),
            ..Self::NONE
        }
    }

    /// Chooses which flags mean solid, and which one-way.
    pub const fn with_flags(self, solid: u8, one_way: u8) -> Self {
        Self {
            solid,
            one_way,
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn cell_size(&self, axis: usize) -> i32 {
        self.size[axis].get().into()
    }

    /// The pixels of the whole map.
    pub(super) fn extent(&self) -> Rect {
        let [width, height] =
            [X, Y].map(|axis| self.counts[axis].saturating_mul(self.cell_size(axis)));
        let own = self.boxes.and_then(|boxes| boxes.extent());
        own.unwrap_or(Rect::new(0, 0, width, height))
    }

    /// The column or row at a coordinate that is not negative.
    #[inline(always)]
    fn line(&self, axis: usize, at: i32) -> usize {
        (at as usize >> 16) / usize::from(self.size[axis].get())
    }

    /// The column or row at a coordinate. All that are before the grid count as -1.
    #[inline(always)]
    fn cell(&self, axis: usize, at: i32) -> i32 {
        if at < 0 {
            -1
        } else {
            self.line(axis, at) as i32
        }
    }

    /// The first column or row from 0 that an area touches, and the one after the last.
    #[inline(always)]
    pub(super) fn span(&self, axis: usize, area: &Area) -> (i32, i32) {
        let end = self.cell(axis, area.max[axis] - 1) + 1;
        (self.cell(axis, area.min[axis].max(0)), end)
    }

    /// The flags of a cell within the grid.
    #[inline(always)]
    pub(super) fn flags(&self, (column, row): (i32, i32)) -> u8 {
        let index = row as usize * self.counts[X] as usize + column as usize;
        self.cells.get(index).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn each_cell(
        &self,
        (left, right): (i32, i32),
        (top, bottom): (i32, i32),
        mut visit: impl FnMut(u8),
    ) {
        let (right, bottom) = (right.min(self.counts[X]), bottom.min(self.counts[Y]));
        for row in top..bottom {
            for column in left..right {
                visit(self.flags((column, row)));
            }
        }
    }

    #[inline(always)]
    fn flags_of(&self, columns: (i32, i32), rows: (i32, i32)) -> u8 {
        let mut all = 0;
        self.each_cell(columns, rows, |flags| all |= flags);
        all
    }

    /// The flags of all the cells that an area touches.
    #[inline(always)]
    pub(super) fn flags_in(&self, area: &Area) -> u8 {
        self.flags_of(self.span(X, area), self.span(Y, area))
    }

    /// The flags that a move comes upon, if it is all along one kind of floor and falls by `y`.
    #[inline(always)]
    pub(super) fn floor(&self, reach: &Area, y: i32, stopping: u8) -> Option<u8> {
        if (reach.min[X] | reach.min[Y] | (y - 1)) < 0 {
            return None;
        }
        let (feet, columns) = (reach.max[Y] - y, self.counts[X] as usize);
        let mut row = self.line(Y, feet);
        if (row as i32 * self.cell_size(Y)) << 16 != feet {
            return None;
        }
        let (left, right) = (self.line(X, reach.min[X]), self.line(X, reach.max[X] - 1));
        if right >= columns || right - left > 1 {
            return None;
        }
        let under = *self.cells.get(row * columns + right)?;
        if under & stopping == 0 || under != *self.cells.get(row * columns + left)? {
            return None;
        }
        let (mut inside, mut height) = (0, feet - reach.min[Y]);
        while height > 0 {
            (row, height) = (row - 1, height - (self.cell_size(Y) << 16));
            inside |=
                self.cells.get(row * columns + left)? | self.cells.get(row * columns + right)?;
        }
        (inside & self.solid == 0).then_some(inside | under)
    }

    /// Whether a move could take an area into another column or row.
    #[inline(always)]
    pub(super) fn is_entered(&self, axis: usize, area: &Area, distance: i32) -> bool {
        let edge = if distance > 0 {
            area.max[axis] - 1
        } else {
            area.min[axis]
        };
        edge >> 16 != (edge + distance) >> 16
            && self.cell(axis, edge) != self.cell(axis, edge + distance)
    }

    /// The flags that stop a body's move.
    #[inline(always)]
    pub(super) fn stopping(&self, body: &Body, axis: usize, heading: i32) -> u8 {
        let is_landing = axis == Y && heading > 0 && !body.drops_through;
        match body.hits_tiles {
            true => self.solid | if is_landing { self.one_way } else { 0 },
            false => 0,
        }
    }

    /// How much of `distance` an area can move, and the flags that it comes upon.
    ///
    /// Only cells that it enters count, so that a body can leave a wall that it was put in.
    #[inline(always)]
    pub(super) fn sweep(&self, axis: usize, area: &Area, distance: i32, stopping: u8) -> (i32, u8) {
        let count = self.counts[axis];
        // The lines of cells that it enters, in order, and the side of each that faces it.
        let (mut line, last, step, edge, side) = if distance > 0 {
            let edge = area.max[axis];
            let last = self.cell(axis, edge - 1 + distance).min(count - 1);
            (self.cell(axis, edge - 1) + 1, last, 1, edge, 0)
        } else {
            let edge = area.min[axis];
            let last = self.cell(axis, (edge + distance).max(0));
            (self.cell(axis, edge).min(count) - 1, last, -1, edge, 1)
        };
        let (across, mut met) = (self.span(1 - axis, area), 0);
        while (last - line) * step >= 0 {
            met |= match axis {
                X => self.flags_of((line, line + 1), across),
                _ => self.flags_of(across, (line, line + 1)),
            };
            if met & stopping != 0 {
                let start = ((line + side) * i32::from(self.size[axis].get())) << 16;
                return (start - edge, met);
            }
            line += step;
        }
        (distance, met)
    }
}
