//! Rectangles, ellipses and polygons. Each is drawn as runs of pixels along rows.

mod ellipse;
mod polygon;
pub(crate) mod triangle;

use crate::kernel::{self, Rows};
use crate::surface::Edges;
use crate::{BlendTable, Rect, Surface};

impl Surface {
    /// Draws the outermost pixels of what [`fill_rect`](Self::fill_rect) fills.
    pub fn draw_rect(&mut self, area: Rect, color: u8) {
        if self.visible(area).is_none() {
            return;
        }
        // Four thin changes cost less to present than one that holds the inside too.
        let (right, bottom) = (area.right() - 1, area.bottom() - 1);
        for y in [area.y, bottom] {
            self.fill_rect(Rect::new(area.x, y, area.width, 1), color);
        }
        for x in [area.x, right] {
            if let Some(side) = self.visible(Rect::new(x, area.y, 1, area.height)) {
                // SAFETY: the side is within the clip.
                unsafe { kernel::fill_rect(self.change(side), 1, side.height() as usize, color) }
            }
        }
    }

    /// Replaces each colour in an area by its entry in `table`, such as a
    /// [`tint_table`](crate::Palette::tint_table) that shades what lies behind a dialog.
    pub fn recolor_rect(&mut self, area: Rect, table: &[u8; 256]) {
        let Some(visible) = self.visible(area) else {
            return;
        };
        let recolor = |pixel: &mut u8| *pixel = table[usize::from(*pixel)];
        for row in self.rows_mut(visible) {
            let (groups, rest) = row.as_chunks_mut::<16>();
            for group in groups {
                group.iter_mut().for_each(recolor);
            }
            rest.iter_mut().for_each(recolor);
        }
    }

    /// Like [`fill_rect`](Self::fill_rect), with `color` mixed with each pixel that it covers.
    pub fn blend_rect(&mut self, area: Rect, color: u8, table: &BlendTable) {
        self.recolor_rect(area, &table.entries()[usize::from(color)]);
    }
}

/// Paints one colour within an area that has been noted as changed.
struct Brush<'a> {
    area: Edges,
    /// Where the surface's 0, 0 is.
    rows: Rows,
    /// The colour in each byte.
    quad: u32,
    surface: core::marker::PhantomData<&'a mut Surface>,
}

impl<'a> Brush<'a> {
    /// A brush for what is visible between these edges, unless that is nothing.
    #[inline(always)]
    fn new(surface: &'a mut Surface, bounds: Edges, color: u8) -> Option<Self> {
        let clip = surface.clip;
        let area = Edges {
            left: bounds.left.max(clip.left),
            top: bounds.top.max(clip.top),
            right: bounds.right.min(clip.right),
            bottom: bounds.bottom.min(clip.bottom),
        };
        (area.left < area.right && area.top < area.bottom).then(|| Self {
            area,
            rows: Rows {
                pitch: surface.change(area).pitch,
                start: surface.address(0),
            },
            quad: u32::from(color) * 0x0101_0101,
            surface: core::marker::PhantomData,
        })
    }

    /// Where column 0 of a row is, or would be.
    #[inline(always)]
    fn row(&self, y: i32) -> *mut u8 {
        let offset = (y as usize).wrapping_mul(self.rows.pitch);
        self.rows.start.wrapping_add(offset)
    }

    /// Paints what is within the area of columns `left..right`.
    #[inline(always)]
    fn run(&self, y: i32, left: i32, right: i32) {
        if (self.area.top..self.area.bottom).contains(&y) {
            // SAFETY: the row is within the area.
            unsafe { self.run_in(self.row(y), left, right) }
        }
    }

    /// Like [`run`](Self::run).
    ///
    /// # Safety
    /// `row` must be that of one of the area's rows.
    #[inline(always)]
    unsafe fn run_in(&self, row: *mut u8, left: i32, right: i32) {
        let (left, right) = (left.max(self.area.left), right.min(self.area.right));
        if left < right {
            // SAFETY: the run is within the area, which is within the clip.
            unsafe { self.paint(row.add(left as usize), (right - left) as usize) }
        }
    }

    /// Paints `len` pixels, at least one, which must be within the area.
    #[inline(always)]
    unsafe fn paint(&self, to: *mut u8, len: usize) {
        // SAFETY: passed on to the caller.
        unsafe {
            if len < 4 {
                for at in [0, len / 2, len - 1] {
                    to.add(at).write(self.quad as u8);
                }
                return;
            }
            to.add(len - 4).cast::<u32>().write_unaligned(self.quad);
            // A call for each row would cost more than most rows do.
            #[cfg(target_os = "none")]
            core::arch::asm!(
                "rep stosd", inout("edi") to => _, inout("ecx") len / 4 => _, in("eax") self.quad,
                options(nostack, preserves_flags),
            );
            #[cfg(not(target_os = "none"))]
            to.write_bytes(self.quad as u8, len / 4 * 4);
        }
    }
}
