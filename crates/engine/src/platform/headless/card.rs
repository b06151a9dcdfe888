//! A video card in memory, laid out as the real one is.

use super::{Screenshot, side::finish_frame};
use crate::{Cells, Mode, platform::Video};
use alloc::{vec, vec::Vec};
use mode13_gfx::{Palette, Surface};

pub(crate) struct Card {
    mode: Mode,
    palette: Palette,
    /// The four planes of each page of Mode X.
    pages: [[Vec<u8>; 4]; 2],
    hidden_page: usize,
}

impl Card {
    pub(super) fn new(mode: Mode) -> Self {
        let (width, height) = Mode::X.size();
        let plane = |_| vec![0; usize::from(width / 4 * height)];
        Self {
            mode,
            palette: Palette::default(),
            pages: [(); 2].map(|()| [(); 4].map(plane)),
            hidden_page: 1,
        }
    }

    pub(super) fn blank_screen(&self) -> Screenshot {
        let (pixels, cells) = match self.mode.is_text() {
            true => ((0, 0), self.mode.size()),
            false => (self.mode.size(), (0, 0)),
        };
        Screenshot {
            pixels: Surface::new(pixels.0, pixels.1),
            cells: Cells::new(cells.0, cells.1),
            palette: self.palette.clone(),
        }
    }

    fn show<R: Default>(&self, write: impl FnOnce(&mut Screenshot) -> R) -> R {
        let mut result = R::default();
        finish_frame(|screen| {
            screen.palette.clone_from(&self.palette);
            result = write(screen);
        });
        result
    }
}

impl Video for Card {
    fn set_palette(&mut self, palette: &Palette) {
        self.palette.clone_from(palette);
    }

    fn show_pixels(&mut self, write: impl FnOnce(&mut [u8]) -> usize) -> usize {
        self.show(|screen| write(screen.pixels.pixels_mut()))
    }

    fn show_cells(&mut self, write: impl FnOnce(&mut [u16]) -> usize) -> usize {
        self.show(|screen| write(screen.cells.words_mut()))
    }

    fn hidden_page(&mut self) -> usize {
        self.hidden_page
    }

    fn plane(&mut self, index: u8) -> &mut [u8] {
        &mut self.pages[self.hidden_page][usize::from(index)]
    }

    fn flip(&mut self) {
        let planes = &self.pages[self.hidden_page];
        self.show(|screen| {
            for (at, pixel) in screen.pixels.pixels_mut().iter_mut().enumerate() {
                *pixel = planes[at % 4][at / 4];
            }
        });
        self.hidden_page ^= 1;
    }
}
