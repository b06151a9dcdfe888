//! Which cells of a layer are in view.

use core::ops::Range;

/// Consecutive cells along one axis.
#[derive(Clone)]
pub struct Stretch {
    pub cells: Range<i32>,
    /// Where the first starts on the surface.
    pub place: i32,
}

impl Stretch {
    /// Each cell, and where it starts on the surface.
    pub fn each(&self, cell_size: i32) -> impl Iterator<Item = (i32, i32)> + Clone + use<> {
        let (first, place) = (self.cells.start, self.place);
        self.cells
            .clone()
            .map(move |cell| (cell, place + (cell - first) * cell_size))
    }

    /// Takes off the first and the last cell, where they reach outside `pixels`.
    #[inline(always)]
    pub fn trim(mut self, cell_size: i32, pixels: Range<i32>) -> ([Option<Self>; 2], Self) {
        let single = |cell: i32, place| {
            Some(Self {
                cells: cell..cell + 1,
                place,
            })
        };
        let mut ends = [None, None];
        if self.place < pixels.start {
            ends[0] = single(self.cells.start, self.place);
            self.cells.start += 1;
            self.place += cell_size;
        }
        let end = self.place + (self.cells.end - self.cells.start) * cell_size;
        if !self.cells.is_empty() && end > pixels.end {
            self.cells.end -= 1;
            ends[1] = single(self.cells.end, end - cell_size);
        }
        (ends, self)
    }
}

/// How a layer lies on the surface along one axis.
#[derive(Clone, Copy)]
pub struct Axis {
    pub cell_size: i32,
    pub cell_count: i32,
    pub repeats: bool,
    /// Where cell 0 starts on the surface.
    pub origin: i64,
}

impl Axis {
    /// Each cell that touches `pixels`, and where it starts on the surface.
    pub fn cells(self, pixels: Range<i32>) -> impl Iterator<Item = (i32, i32)> + Clone {
        self.stretches(pixels)
            .flat_map(move |stretch| stretch.each(self.cell_size))
    }

    /// The cells that touch `pixels`: one stretch, or for a repeating layer one for each repeat.
    #[inline(never)]
    pub fn stretches(self, pixels: Range<i32>) -> impl Iterator<Item = Stretch> + Clone {
        let distance = i64::from(pixels.start) - self.origin;
        let (cell, inside) = floor_divide(distance, self.cell_size);
        let mut place = pixels.start - inside;
        let mut cell = if self.repeats {
            floor_divide(cell, self.cell_count).1
        } else {
            let skipped = (-cell).max(0).saturating_mul(self.cell_size.into());
            place = (i64::from(place) + skipped).min(pixels.end.into()) as i32;
            cell.clamp(0, self.cell_count.into()) as i32
        };
        core::iter::from_fn(move || {
            let wanted = (pixels.end - place + self.cell_size - 1) / self.cell_size;
            let cells = cell..self.cell_count.min(cell + wanted);
            let stretch = Stretch {
                cells: cells.clone(),
                place,
            };
            place += cells.len() as i32 * self.cell_size;
            cell = if self.repeats { 0 } else { self.cell_count };
            (!cells.is_empty()).then_some(stretch)
        })
    }
}

/// Wide division is slow on a 386, so it is kept for when it is needed.
#[inline(always)]
pub fn floor_divide(value: i64, divisor: i32) -> (i64, i32) {
    match i32::try_from(value) {
        Ok(value) => (value.div_euclid(divisor).into(), value.rem_euclid(divisor)),
        Err(_) => wide_floor_divide(value, divisor.into()),
    }
}

#[cold]
#[inline(never)]
fn wide_floor_divide(value: i64, divisor: i64) -> (i64, i32) {
    (value.div_euclid(divisor), value.rem_euclid(divisor) as i32)
}
