//! Presenting a text screen.

use super::kernel::equal_prefix;
use alloc::{boxed::Box, vec};

/// Writes to a text screen only the cells that differ from what it shows.
///
/// It compares with a copy of the screen and keeps no log, so no skipped frame can mislead it.
pub struct CellPresenter {
    shown: Box<[[u16; 2]]>,
}

impl CellPresenter {
    /// For a screen of an even `count` of cells, which all hold `blank`.
    pub fn new(count: usize, blank: u16) -> Self {
        Self {
            shown: vec![[blank; 2]; count / 2].into(),
        }
    }

    /// Brings `video` up to date with `cells`, and returns the bytes written. It never reads `video`.
    ///
    /// # Panics
    /// If either is not the size of the screen.
    pub fn present(&mut self, cells: &[u16], video: &mut [u16]) -> usize {
        let count = 2 * self.shown.len();
        assert!(
            cells.len() == count && video.len() == count,
            "the cells must keep the size of the screen"
        );
        let (cells, video) = (cells.as_chunks::<2>().0, video.as_chunks_mut::<2>().0);
        let (mut at, mut written) = (0, 0);
        while at < self.shown.len() {
            at += equal_prefix(&cells[at..], &self.shown[at..]);
            let rest = (cells[at..].iter().zip(&mut self.shown[at..])).zip(&mut video[at..]);
            for ((&new, shown), video) in rest {
                match (new[0] != shown[0], new[1] != shown[1]) {
                    (true, true) => (*video, written) = (new, written + 4),
                    (true, false) => (video[0], written) = (new[0], written + 2),
                    (false, true) => (video[1], written) = (new[1], written + 2),
                    (false, false) => break,
                }
                *shown = new;
                at += 1;
            }
        }
        written
    }
}
