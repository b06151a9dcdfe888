//! Getting frames to video memory, which is slow, by writing only what changed.

mod areas;
mod cells;
#[cfg_attr(target_os = "none", path = "x86.rs")]
#[cfg_attr(not(target_os = "none"), path = "portable.rs")]
mod native;

pub use cells::CellPresenter;

use crate::Surface;
use crate::kernel::RectCopier;
use alloc::{boxed::Box, vec::Vec};
use areas::{Area, Areas, COLUMN, Grid, MAX_HEIGHT};
use native::gather_plane;

const PITCH: usize = 320;
/// Merging that gives more areas than this gives the whole screen.
const MAX_MERGED: usize = 512;

/// Four bytes without padding, which are equal when their bits are.
trait Word: PartialEq {}
impl Word for u32 {}
impl Word for [u16; 2] {}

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
    grid: Box<Grid>,
    merged: Vec<Area>,
}

impl Presenter {
    /// For a screen that is 320 pixels wide.
    ///
    /// # Panics
    /// Unless `height` is from 1 to 256.
    pub fn new(height: u16) -> Self {
        let height = height.into();
        assert!((1..=MAX_HEIGHT).contains(&height), "no screen is that tall");
        crate::code::set_screen_width(PITCH as i32);
        Self {
            screen: Area {
                x: 0,
                y: 0,
                width: PITCH,
                height,
            },
            drawn: Areas::whole(),
            pages: [Areas::whole(), Areas::whole()],
            canvas: 0,
            background: 0,
            grid: Box::new(Grid::new()),
            merged: Vec::with_capacity(MAX_MERGED),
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
            self.pages.iter_mut().for_each(Areas::make_whole);
        }
        background.take_changes(|rect| {
            self.drawn.add(self.screen.part(rect));
            for page in &mut self.pages {
                page.add(self.screen.part(rect));
            }
        });
        // SAFETY: both surfaces are the size of the screen. Going around the canvas's own calls
        // keeps this out of its changes.
        unsafe { copy(self.drawn.list(), background.pixels(), canvas.address(0)) };
        self.drawn.clear();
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
            areas: is_merged.then_some(&self.merged),
        }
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
                self.grid.drain(|area| match self.merged.len() {
                    MAX_MERGED => is_merged = false,
                    _ => self.merged.push(area),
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
            surface.width() as usize == PITCH && surface.height() as usize == self.screen.height,
            "the canvas and the background must keep the size of the screen"
        );
        surface.pixels().as_ptr().addr() != address
    }
}

/// The parts of a canvas that a page of video memory lacks. None overlaps another.
#[must_use = "the presenter counts it as copied"]
pub struct Update<'a> {
    pixels: &'a [u8],
    /// Whole columns, within `pixels`. `None` stands for all of them.
    areas: Option<&'a [Area]>,
}

impl Update<'_> {
    /// Copies them to a page of mode 13h, and returns the bytes written.
    ///
    /// # Panics
    /// If the page is smaller than the screen.
    #[inline(always)]
    pub fn copy_to(&self, page: &mut [u8]) -> usize {
        let page = &mut page[..self.pixels.len()];
        // SAFETY: both are the size of the screen.
        unsafe { copy(self.areas, self.pixels, page.as_mut_ptr()) }
    }

    /// Copies them to a plane of Mode X, and returns the bytes written. Plane `index` holds the
    /// pixels whose x, modulo 4, is `index`.
    ///
    /// # Panics
    /// If the plane is smaller than a quarter of the screen.
    pub fn copy_plane_to(&self, index: u8, plane: &mut [u8]) -> usize {
        const ROW: usize = PITCH / COLUMN;
        const WIDEST: usize = 16;
        macro_rules! by_width {
            ($($columns:literal)*) => { [$(gather_plane::<$columns>),*] };
        }
        static BY_WIDTH: [unsafe fn(*const u8, *mut u8, usize); WIDEST] =
            by_width!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);

        let plane = plane[..self.pixels.len() / COLUMN].as_mut_ptr();
        let pixels = self.pixels[usize::from(index) % COLUMN..].as_ptr();
        let Some(areas) = self.areas else {
            // SAFETY: this is the screen, and the plane is a quarter of it.
            unsafe { gather_plane::<ROW>(pixels, plane, self.pixels.len() / PITCH) };
            return self.pixels.len() / COLUMN;
        };
        let mut written = 0;
        for area in areas {
            written += area.width / COLUMN * area.height;
            // SAFETY: each strip is within the area, and so within the screen and the plane.
            unsafe {
                let mut from = pixels.add(area.offset());
                let (mut to, mut columns) =
                    (plane.add(area.offset() / COLUMN), area.width / COLUMN);
                while columns > WIDEST {
                    gather_plane::<WIDEST>(from, to, area.height);
                    (from, to) = (from.add(WIDEST * COLUMN), to.add(WIDEST));
                    columns -= WIDEST;
                }
                BY_WIDTH[(columns - 1) % WIDEST](from, to, area.height);
            }
        }
        written
    }
}

/// Copies areas, or everything, from one screen to another. Returns the bytes written.
#[inline(always)]
unsafe fn copy(areas: Option<&[Area]>, from: &[u8], to: *mut u8) -> usize {
    // SAFETY: the caller gives two screens, and every area is within them.
    unsafe {
        match areas {
            Some(areas) => copy_areas(areas, from.as_ptr(), to),
            None => {
                native::copy_columns(from.as_ptr(), to, from.len() / COLUMN);
                from.len()
            }
        }
    }
}

#[inline(never)]
unsafe fn copy_areas(areas: &[Area], from: *const u8, to: *mut u8) -> usize {
    let mut written = 0;
    for area in areas {
        written += area.width * area.height;
        let copier = RectCopier::new(area.width, PITCH, PITCH);
        // SAFETY: passed on to the caller.
        unsafe { copier.copy(from.add(area.offset()), to.add(area.offset()), area.height) };
    }
    written
}
