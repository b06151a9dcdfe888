//! Copying the areas that a page lacks.

use super::areas::{Area, COLUMN};
use super::kernel::{PLANAR_WIDTH, copy_columns, gather_plane};
use super::windows::write_through;
use crate::kernel::RectCopier;
use mode13_core::video::VideoMemory;

/// The parts of a canvas that a page of video memory lacks. None overlaps another.
#[must_use = "the presenter counts it as copied"]
pub struct Update<'a> {
    pub(super) pixels: &'a [u8],
    pub(super) width: usize,
    /// Whole columns, within `pixels`. `None` stands for all of them.
    pub(super) areas: Option<&'a [Area]>,
}

impl Update<'_> {
    /// Copies them to a page that is all in reach, as in mode 13h, and returns the bytes written.
    ///
    /// # Panics
    /// If the page is smaller than the screen.
    #[inline(always)]
    pub fn copy_to(&self, page: &mut [u8]) -> usize {
        let page = &mut page[..self.pixels.len()];
        // SAFETY: both are the size of the screen.
        unsafe { copy(self.areas, self.width, self.pixels, page.as_mut_ptr()) }
    }

    /// Copies them to a page of a VESA mode, and returns the bytes written.
    ///
    /// # Panics
    /// If its rows are shorter than the screen's.
    pub fn copy_through(&self, page: &mut dyn VideoMemory) -> usize {
        let (pitch, mut written) = (page.pitch(), 0);
        assert!((self.width..=usize::from(u16::MAX)).contains(&pitch));
        let Some(areas) = self.areas else {
            write_through(page, self.width, 0, self.pixels);
            return self.pixels.len();
        };
        for area in areas {
            written += area.width * area.height;
            let (from, window) = (area.offset(self.width), page.window(area.offset(pitch)));
            if window.len() >= (area.height - 1) * pitch + area.width {
                let copier = RectCopier::new(area.width, self.width, pitch);
                // SAFETY: the area is within the screen, and the window holds all of it.
                unsafe {
                    copier.copy(
                        self.pixels.as_ptr().add(from),
                        window.as_mut_ptr(),
                        area.height,
                    )
                };
            } else {
                for row in (from..).step_by(self.width).take(area.height) {
                    write_through(page, self.width, row, &self.pixels[row..][..area.width]);
                }
            }
        }
        written
    }

    /// Copies them to a plane of Mode X, and returns the bytes written. Plane `index` holds the
    /// pixels whose x, modulo 4, is `index`.
    ///
    /// # Panics
    /// If the plane is smaller than a quarter of the screen, or that is not 320 pixels wide.
    pub fn copy_plane_to(&self, index: u8, plane: &mut [u8]) -> usize {
        const ROW: usize = PLANAR_WIDTH / COLUMN;
        const WIDEST: usize = 16;
        macro_rules! by_width {
            ($($columns:literal)*) => { [$(gather_plane::<$columns>),*] };
        }
        static BY_WIDTH: [unsafe fn(*const u8, *mut u8, usize); WIDEST] =
            by_width!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);

        assert!(self.width == PLANAR_WIDTH);
        let plane = plane[..self.pixels.len() / COLUMN].as_mut_ptr();
        let pixels = self.pixels[usize::from(index) % COLUMN..].as_ptr();
        let Some(areas) = self.areas else {
            // SAFETY: this is the screen, and the plane is a quarter of it.
            unsafe { gather_plane::<ROW>(pixels, plane, self.pixels.len() / PLANAR_WIDTH) };
            return self.pixels.len() / COLUMN;
        };
        let mut written = 0;
        for area in areas {
            written += area.width / COLUMN * area.height;
            // SAFETY: each strip is within the area, and so within the screen and the plane.
            unsafe {
                let mut from = pixels.add(area.offset(PLANAR_WIDTH));
                let (mut to, mut columns) = (
                    plane.add(area.offset(PLANAR_WIDTH) / COLUMN),
                    area.width / COLUMN,
                );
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
pub unsafe fn copy(areas: Option<&[Area]>, width: usize, from: &[u8], to: *mut u8) -> usize {
    // SAFETY: the caller gives two screens, and every area is within them.
    unsafe {
        match areas {
            Some(areas) => copy_areas(areas, width, from.as_ptr(), to),
            None => {
                copy_columns(from.as_ptr(), to, from.len() / COLUMN);
                from.len()
            }
        }
    }
}

#[inline(never)]
unsafe fn copy_areas(areas: &[Area], width: usize, from: *const u8, to: *mut u8) -> usize {
    let mut written = 0;
    for area in areas {
        written += area.width * area.height;
        let copier = RectCopier::new(area.width, width, width);
        let offset = area.offset(width);
        // SAFETY: passed on to the caller.
        unsafe { copier.copy(from.add(offset), to.add(offset), area.height) };
    }
    written
}
