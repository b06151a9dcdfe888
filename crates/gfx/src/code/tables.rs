//! Tables that lead straight to the code of a font's glyphs or a set's tiles.

use super::cache::{MAX_WIDTHS, NO_PITCH, epoch, screen_width};
use alloc::{boxed::Box, vec};
use core::cell::{Cell, OnceCell};

/// A table for each of a few widths of surface. Its entries start as the default, and go back to
/// that if the code which they lead to may have been evicted.
pub(crate) struct Tables<T> {
    /// The first is the screen's.
    tables: [Table<T>; MAX_WIDTHS],
    /// Which of the others was last given a width.
    latest: Cell<usize>,
    len: usize,
}

struct Table<T> {
    pitch: Cell<i32>,
    epoch: Cell<u32>,
    entries: OnceCell<Box<[Cell<T>]>>,
}

impl<T: Copy + Default> Tables<T> {
    pub fn new(len: usize) -> Self {
        let unused = || Table {
            pitch: Cell::new(NO_PITCH),
            epoch: Cell::new(0),
            entries: OnceCell::new(),
        };
        Self {
            tables: core::array::from_fn(|_| unused()),
            latest: Cell::new(0),
            len,
        }
    }

    /// The table for a pitch. If there is none, `is_wanted` says whether to start one.
    ///
    /// Its routines are valid until something is drawn on a surface of another width.
    #[inline(always)]
    pub fn get(&self, pitch: i32, is_wanted: impl FnOnce() -> bool) -> Option<&[Cell<T>]> {
        let epoch = epoch(pitch);
        let is_current =
            |table: &&Table<T>| table.pitch.get() == pitch && table.epoch.get() == epoch;
        match self.tables.iter().find(is_current) {
            Some(table) => table.entries.get().map(|entries| &**entries),
            None => is_wanted().then(|| self.start(pitch)),
        }
    }

    #[cold]
    #[inline(never)]
    fn start(&self, pitch: i32) -> &[Cell<T>] {
        let mut others = self.tables[1..].iter();
        let table = if pitch == screen_width() {
            &self.tables[0]
        } else if let Some(outdated) = others.find(|table| table.pitch.get() == pitch) {
            outdated
        } else {
            self.latest.update(|latest| latest % (MAX_WIDTHS - 1) + 1);
            &self.tables[self.latest.get()]
        };
        table.pitch.set(pitch);
        table.epoch.set(epoch(pitch));
        let entries = (table.entries).get_or_init(|| vec![Cell::default(); self.len].into());
        entries.iter().for_each(|entry| entry.set(T::default()));
        entries
    }

    /// Each table, even if it is outdated, with its pitch.
    pub fn iter(&self) -> impl Iterator<Item = (i32, &[Cell<T>])> {
        (self.tables.iter()).filter_map(|table| Some((table.pitch.get(), &**table.entries.get()?)))
    }
}
