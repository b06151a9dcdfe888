//! Keeping track of what the canvas and each page lack.

use super::areas::{Area, Areas, COLUMN, Grid};
use super::update::{Update, copy};
use crate::{Surface, code::set_screen_width};
use alloc::vec::Vec;
use core::ops::Range;

/// For each of so many pixels, merging may give an area. More stand for the whole screen.
const PIXELS_FOR_AN_AREA: usize = 125;

/// Keeps a canvas and the pages of video memory up to date, by dirty rectangles.
///
/// Each frame: [`restore`](Self::restore), draw on the canvas, [`prepare`](Self::prepare), and copy
/// the [`Update`]. Any of those steps may be left out of a frame, but an update that was prepared
/// must be copied. Nothing else may take the changes of the two surfaces.
///
/// ```
/// use mode13_gfx::{Presenter, Rect, Surface};
///
/// let (mut canvas, mut background) = (Surface::new(320, 200), Surface::new(320, 200));
/// let (mut presenter, mut video) = (Presenter::new(200), vec![0; 320 * 200]);
/// let bytes = [0, 8].map(|x| {
///     presenter.restore(&mut canvas, &mut background);
///     canvas.fill_rect(Rect::new(x, 0, 16, 10), 14);
///     presenter.prepare(&mut canvas, 0).copy_to(&mut video)
/// });
/// assert_eq!(bytes, [320 * 200, 24 * 10]);
/// assert_eq!(video, canvas.pixels());
/// ```
pub struct Presenter {
    screen: Area,
    /// Where the canvas may differ from the background.
    drawn: Areas,
    /// Where each page may differ from the background.
    pages: [Areas; 2],
    /// The addresses of the pixels, which tell when another surface has taken the place of one.
    canvas: usize,
    background: usize,
    grid: Grid,
    merged: Vec<Area>,
    rows: Vec<Range<usize>>,
}

impl Presenter {
    /// For a screen that is 320 pixels wide.
    pub fn new(height: u16) -> Self {
        Self::for_screen(320, height)
    }

    /// For a screen of any size.
    ///
    /// # Panics
    /// If it is empty, or 4 does not divide its width.
    pub fn for_screen(width: u16, height: u16) -> Self {
        let (width, height) = (usize::from(width), usize::from(height));
        let is_screen = width * height != 0 && width.is_multiple_of(COLUMN);
        assert!(is_screen, "no screen has that size");
        set_screen_width(width as i32);
        let screen = Area {
            x: 0,
            y: 0,
            width,
            height,
        };
        Self {
            screen,
            drawn: Areas::whole(&screen),
            pages: [Areas::whole(&screen), Areas::whole(&screen)],
            canvas: 0,
            background: 0,
            grid: Grid::new(&screen),
            merged: Vec::with_capacity(width * height / PIXELS_FOR_AN_AREA),
            rows: Vec::new(),
        }
    }

    /// Makes the canvas equal the background, by copying where either was drawn on.
    ///
    /// # Panics
    /// If either is not the size of the screen.
    pub fn restore(&mut self, canvas: &mut Surface, background: &mut Surface) {
        self.collect(canvas);
        if self.was_replaced(background, self.background) {
            self.background = background.pixels().as_ptr().addr();
            self.drawn.make_whole();
            self.forget_pages();
        }
        background.take_changes(|rect| {
            self.drawn.add(self.screen.part(rect));
            for page in &mut self.pages {
                page.add(self.screen.part(rect));
            }
        });
        let (areas, width) = (self.drawn.list(), self.screen.width);
        // SAFETY: both surfaces are the size of the screen. Going around the canvas's own calls
        // keeps this out of its changes.
        unsafe { copy(areas, width, background.pixels(), canvas.address(0)) };
        self.drawn.clear();
    }

    /// Has each page written whole the next time.
    pub fn forget_pages(&mut self) {
        self.pages.iter_mut().for_each(Areas::make_whole);
    }

    /// Works out what a page, 0 or 1, lacks of the canvas. Mode 13h has only page 0.
    ///
    /// # Panics
    /// If the canvas is not the size of the screen, or there is no such page.
    #[inline(always)]
    pub fn prepare<'a>(&'a mut self, canvas: &'a mut Surface, page: usize) -> Update<'a> {
        self.collect(canvas);
        let is_merged = if self.drawn.list().is_some() {
            self.merge(page)
        } else {
            self.pages[page].make_whole();
            false
        };
        Update {
            pixels: canvas.pixels(),
            width: self.screen.width,
            areas: is_merged.then_some(&self.merged),
        }
    }

    /// Takes the place of [`prepare`](Self::prepare) for a page that has a [`Mirror`](crate::Mirror),
    /// and gives only the rows in which that may differ from the canvas, from the top down.
    pub fn changed_rows(&mut self, canvas: &mut Surface, page: usize) -> &[Range<usize>] {
        self.collect(canvas);
        self.rows.clear();
        self.rows.reserve(self.screen.height.div_ceil(2));
        match (self.pages[page].list(), self.drawn.list()) {
            (Some(old), Some(new)) => {
                let edge = |area: &Area| Area {
                    x: 0,
                    width: 1,
                    ..*area
                };
                (old.iter().chain(new)).for_each(|area| self.grid.mark_each(&[edge(area)]));
                self.grid.drain(|area| match self.rows.last_mut() {
                    Some(last) if last.end == area.y => last.end += area.height,
                    _ => self.rows.push(area.y..area.y + area.height),
                });
            }
            _ => self.rows.push(0..self.screen.height),
        }
        self.pages[page].copy_from(&self.drawn);
        &self.rows
    }

    /// Returns false if the whole screen is to be copied.
    #[inline(never)]
    fn merge(&mut self, page: usize) -> bool {
        let mut is_merged = false;
        if let (Some(old), Some(new)) = (self.pages[page].list(), self.drawn.list()) {
            self.merged.clear();
            is_merged = true;
            if old.len() + new.len() != 0 {
                self.grid.mark_frames(old, new);
                self.grid
                    .drain(|area| match self.merged.len() == self.merged.capacity() {
                        true => is_merged = false,
                        false => self.merged.push(area),
                    });
            }
        }
        self.pages[page].copy_from(&self.drawn);
        is_merged
    }

    #[inline(always)]
    fn collect(&mut self, canvas: &mut Surface) {
        if self.was_replaced(canvas, self.canvas) {
            self.canvas = canvas.pixels().as_ptr().addr();
            self.drawn.make_whole();
        }
        match self.drawn.list() {
            Some(_) => self.drawn.add_changes(canvas, &self.screen),
            None => canvas.take_changes(drop),
        }
    }

    /// Also checks the size, on which every copy relies.
    #[inline(always)]
    fn was_replaced(&self, surface: &Surface, address: usize) -> bool {
        assert!(
            surface.width() as usize == self.screen.width
                && surface.height() as usize == self.screen.height,
            "the canvas and the background must keep the size of the screen"
        );
        surface.pixels().as_ptr().addr() != address
    }
}
