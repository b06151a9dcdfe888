use crate::geometry::{Point, Rect};
use alloc::{boxed::Box, vec, vec::Vec};

/// Values in rows and columns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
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

    /// Each cell's place and value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Point, T)> {
        let columns = self.columns();
        let places =
            (0..self.rows()).flat_map(move |y| (0..columns).map(move |x| Point::new(x, y)));
        places.zip(self.cells.iter().copied())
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

    /// The values of a row, which must be in the grid.
    #[inline]
    pub fn row(&self, row: i32) -> &[T] {
        &self.cells[row as usize * usize::from(self.columns)..][..self.columns.into()]
    }

    /// The values from a cell within the grid to its end.
    #[inline]
    pub fn starting_at(&self, column: i32, row: i32) -> &[T] {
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

#[cfg(feature = "serde")]
impl<'a, T: Copy + Default + serde::Deserialize<'a>> serde::Deserialize<'a> for Grid<T> {
    fn deserialize<D: serde::Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Grid<T> {
            columns: u16,
            rows: u16,
            cells: Vec<T>,
        }
        let found = Grid::deserialize(from)?;
        Self::from_cells(found.columns, found.rows, found.cells)
            .ok_or_else(|| serde::de::Error::custom("the cells do not fill the grid"))
    }
}

/// A map that bodies can run into.
pub trait Collision {
    /// Eight flags for each cell, and the width and height of a cell.
    fn collision_grid(&self) -> (&Grid<u8>, u16, u16);

    /// For a map with collision that is finer than its cells, what takes the grid's place.
    fn collision_boxes(&self) -> Option<&dyn CollisionBoxes> {
        None
    }
}

impl<T: Collision> Collision for alloc::rc::Rc<T> {
    fn collision_grid(&self) -> (&Grid<u8>, u16, u16) {
        T::collision_grid(self)
    }

    fn collision_boxes(&self) -> Option<&dyn CollisionBoxes> {
        T::collision_boxes(self)
    }
}

/// Upright boxes of any size, each with eight collision flags.
pub trait CollisionBoxes {
    /// Calls `visit` with the area and the flags of each box that overlaps `area`.
    fn each_box(&self, area: Rect, visit: &mut dyn FnMut(Rect, u8));

    /// The pixels of the whole map, if its grid of cells does not tell.
    fn extent(&self) -> Option<Rect> {
        None
    }
}

impl core::fmt::Debug for dyn CollisionBoxes + '_ {
    fn fmt(&self, out: &mut core::fmt::Formatter) -> core::fmt::Result {
        out.write_str("CollisionBoxes")
    }
}
