//! Lists of changed areas, and merging them.

use super::PITCH;
use super::native;
use crate::{Rect, Surface};
use alloc::vec::Vec;

/// The tallest screen.
pub const MAX_HEIGHT: usize = 256;
/// Pixels across a column: one aligned store, or one address in Mode X.
pub const COLUMN: usize = 4;

/// The instructions that copying a whole screen takes. A list that costs more stands for it.
const WHOLE_COST: usize = 16_000;
/// Less than an area takes in an emulator, whose video memory is as fast as RAM.
const AREA_COST: usize = 150;
const ROW_COST: usize = 6;

/// Rows of pixels that one word of the grid covers.
const BAND: usize = u32::BITS as usize;
/// Each band ends in a word that stays empty, which stops a run.
const BAND_WORDS: usize = PITCH / COLUMN + 1;
const WORDS: usize = MAX_HEIGHT / BAND * BAND_WORDS;

/// A rectangle within the screen. No list holds an empty one.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    /// What lies on this screen of a rectangle whose corner is on it.
    #[inline(always)]
    pub fn part(&self, rect: Rect) -> Self {
        let (x, y) = (rect.x as usize, rect.y as usize);
        Self {
            x,
            y,
            width: (rect.width as usize).min(PITCH.saturating_sub(x)),
            height: (rect.height as usize).min(self.height.saturating_sub(y)),
        }
    }

    #[inline(always)]
    pub fn offset(&self) -> usize {
        self.y * PITCH + self.x
    }

    /// The box around both, unless that is clearly more to copy than the two.
    #[inline(always)]
    fn joined(&self, other: &Self) -> Option<Self> {
        const SLACK: usize = 8;
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let width = (self.x + self.width).max(other.x + other.width) - x;
        let height = (self.y + self.height).max(other.y + other.height) - y;
        let apart = self.width * self.height + other.width * other.height;
        (width * height <= apart + SLACK).then_some(Self {
            x,
            y,
            width,
            height,
        })
    }
}

/// Areas that may overlap, or else the whole screen. It allocates only when it is made.
pub struct Areas {
    list: Vec<Area>,
    cost: usize,
}

impl Areas {
    pub fn whole() -> Self {
        Self {
            list: Vec::with_capacity(WHOLE_COST.div_ceil(AREA_COST)),
            cost: WHOLE_COST,
        }
    }

    /// `None` for the whole screen.
    #[inline(always)]
    pub fn list(&self) -> Option<&[Area]> {
        (self.cost < WHOLE_COST).then_some(&self.list)
    }

    #[inline(always)]
    pub fn add(&mut self, area: Area) {
        if self.cost < WHOLE_COST && area.width != 0 && area.height != 0 {
            self.cost += AREA_COST + area.height * (ROW_COST + area.width / COLUMN);
            self.list.push(area);
        }
    }

    #[inline(never)]
    pub fn add_changes(&mut self, surface: &mut Surface, screen: &Area) {
        surface.take_changes(|rect| self.add(screen.part(rect)));
    }

    #[inline(always)]
    pub fn make_whole(&mut self) {
        self.cost = WHOLE_COST;
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.list.clear();
        self.cost = 0;
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.list.clone_from(&other.list);
        self.cost = other.cost;
    }
}

/// A bit for each row of each column of the screen.
///
/// The bits of a word run downwards, so a sprite touches about as few words as on a grid of square
/// cells, and yet no row is copied that it does not cover.
pub struct Grid([u32; WORDS]);

impl Grid {
    pub fn new() -> Self {
        Self([0; WORDS])
    }

    /// Marks the areas of two frames.
    #[inline(never)]
    pub fn mark_frames(&mut self, old: &[Area], new: &[Area]) {
        // Games draw in much the same order each frame, so a pair is often one sprite that moved a
        // little. As one box it leaves no slivers.
        for (old, new) in old.iter().zip(new) {
            match old.joined(new) {
                Some(both) => self.mark(&both),
                None => self.mark_each(&[*old, *new]),
            }
        }
        let paired = old.len().min(new.len());
        self.mark_each(&old[paired..]);
        self.mark_each(&new[paired..]);
    }

    #[inline(never)]
    fn mark_each(&mut self, areas: &[Area]) {
        areas.iter().for_each(|area| self.mark(area));
    }

    #[inline(always)]
    fn mark(&mut self, area: &Area) {
        let mut first = area.y / BAND * BAND_WORDS + area.x / COLUMN;
        let columns = (area.x % COLUMN + area.width - 1) / COLUMN + 1;
        let mut rows = u32::MAX << (area.y % BAND);
        let mut end = area.y % BAND + area.height;
        loop {
            if end < BAND {
                rows &= !(u32::MAX << end);
            }
            for word in &mut self.0[first..first + columns] {
                *word |= rows;
            }
            if end <= BAND {
                return;
            }
            (first, rows, end) = (first + BAND_WORDS, u32::MAX, end - BAND);
        }
    }

    /// Empties the grid into areas of whole columns that do not overlap, band by band from the top.
    #[inline(always)]
    pub fn drain(&mut self, mut visit: impl FnMut(Area)) {
        static EMPTY: [u32; BAND_WORDS] = [0; BAND_WORDS];
        for (band, words) in self
            .0
            .as_chunks_mut::<BAND_WORDS>()
            .0
            .iter_mut()
            .enumerate()
        {
            let mut first = 0;
            loop {
                if words[first] == 0 {
                    first += native::equal_prefix(&words[first..], &EMPTY[first..]);
                }
                let Some(&word) = words.get(first) else {
                    break;
                };
                // The carry runs through the lowest run of set bits.
                let rows = word & !word.wrapping_add(word & word.wrapping_neg());
                let mut end = first;
                while words[end] & rows == rows {
                    words[end] ^= rows;
                    end += 1;
                }
                let top = rows.trailing_zeros();
                visit(Area {
                    x: first * COLUMN,
                    y: band * BAND + top as usize,
                    width: (end - first) * COLUMN,
                    height: (rows.ilog2() + 1 - top) as usize,
                });
            }
        }
    }
}
