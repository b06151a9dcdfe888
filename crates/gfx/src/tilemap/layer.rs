use super::Tile;
use crate::Point;
use alloc::{boxed::Box, vec, vec::Vec};

/// Values in rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    columns: u16,
    rows: u16,
    cells: Box<[T]>,
}

impl<T: Copy + Default> Grid<T> {
    /// A grid of default values.
    pub fn new(columns: u16, rows: u16) -> Self {
        let cells = vec![T::default(); usize::from(columns) * usize::from(rows)].into();
        Self {
            columns,
            rows,
            cells,
        }
    }

    /// A grid of what `value_at` returns for each column and row, row by row.
    pub fn from_fn(columns: u16, rows: u16, mut value_at: impl FnMut(Point) -> T) -> Self {
        let mut grid = Self::new(columns, rows);
        for (row, y) in grid.cells.chunks_mut(columns.max(1).into()).zip(0..) {
            for (cell, x) in row.iter_mut().zip(0..) {
                *cell = value_at(Point::new(x, y));
            }
        }
        grid
    }

    /// A grid of `cells`, row by row; `None` unless there is one for each column of each row.
    pub fn from_cells(columns: u16, rows: u16, cells: Vec<T>) -> Option<Self> {
        (cells.len() == usize::from(columns) * usize::from(rows)).then(|| Self {
            columns,
            rows,
            cells: cells.into(),
        })
    }

    /// The values, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// How many cells across.
    pub fn columns(&self) -> i32 {
        self.columns.into()
    }

    /// How many cells down.
    pub fn rows(&self) -> i32 {
        self.rows.into()
    }

    /// The value at a column and row, or the default outside the grid.
    #[inline(always)]
    pub fn get(&self, cell: impl Into<Point>) -> T {
        self.index(cell.into())
            .map_or_else(T::default, |index| self.cells[index])
    }

    /// Changes the value at a column and row, unless that is outside the grid.
    #[inline(always)]
    pub fn set(&mut self, cell: impl Into<Point>, value: T) {
        if let Some(index) = self.index(cell.into()) {
            self.cells[index] = value;
        }
    }

    #[inline]
    pub(super) fn row(&self, row: i32) -> &[T] {
        &self.cells[row as usize * usize::from(self.columns)..][..self.columns.into()]
    }

    /// The values from a cell within the grid to its end.
    #[inline]
    pub(super) fn starting_at(&self, column: i32, row: i32) -> &[T] {
        &self.cells[row as usize * usize::from(self.columns) + column as usize..]
    }

    #[inline(always)]
    fn index(&self, Point { x, y }: Point) -> Option<usize> {
        // What is negative becomes too large.
        let (x, y, columns) = (x as usize, y as usize, usize::from(self.columns));
        if x < columns && y < self.rows.into() {
            Some(y * columns + x)
        } else {
            None
        }
    }
}

/// One plane of a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    /// What each cell shows.
    pub tiles: Grid<Tile>,
    /// How far it scrolls, across and down, in percent of the camera's movement.
    pub parallax: (i16, i16),
    /// Where its corner lies when the camera is at 0, 0.
    pub offset: Point,
    /// Whether it repeats without end, across and down.
    pub repeats: (bool, bool),
    /// Whether [`TRANSPARENT`](crate::TRANSPARENT) pixels are drawn too, as suits the hindmost layer.
    pub opaque: bool,
    /// Whether it is drawn at all.
    pub visible: bool,
}

impl Layer {
    /// A visible, masked layer that moves with the camera.
    pub fn new(tiles: Grid<Tile>) -> Self {
        Self {
            tiles,
            parallax: (100, 100),
            offset: Point::default(),
            repeats: (false, false),
            opaque: false,
            visible: true,
        }
    }

    #[inline(always)]
    pub(super) fn shows(&self) -> bool {
        self.visible && self.tiles.columns() != 0 && self.tiles.rows() != 0
    }
}
