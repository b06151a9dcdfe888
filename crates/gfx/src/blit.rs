//! Drawing images at their own size.
//!
//! An image that is wholly visible runs as machine code, and one that is cut above or below runs
//! part of it. Any other is copied span by span.

use crate::code::{PITCH, Routine, Slot, Style};
use crate::image::offset;
use crate::kernel::{self, Rows};
use crate::surface::Edges;
use crate::{BlendTable, Image, Point, Rect, Surface};

impl Surface {
    /// Draws an image with its top left corner at `at`, leaving out [`TRANSPARENT`] pixels.
    ///
    /// [`TRANSPARENT`]: crate::TRANSPARENT
    #[inline(always)]
    pub fn draw(&mut self, image: &Image, at: impl Into<Point>) {
        let at = at.into();
        match self.aim(image, &image.masked, at) {
            // SAFETY: the routine is this image's, and `aim` found all of it within the clip.
            Some((routine, target)) => unsafe { routine.run(target) },
            None => self.draw_cut(image, at, false),
        }
    }

    /// Draws every pixel of an image, with its top left corner at `at`.
    #[inline(always)]
    pub fn draw_opaque(&mut self, image: &Image, at: impl Into<Point>) {
        let at = at.into();
        match self.aim(image, &image.opaque, at) {
            // SAFETY: the routine is this image's, and `aim` found all of it within the clip.
            Some((routine, target)) => unsafe { routine.run(target) },
            None => self.draw_cut(image, at, true),
        }
    }

    /// Like [`draw`](Self::draw), for just `part` of the image, whose corner goes to `at`.
    ///
    /// A part that is drawn often is faster as an image of its own, from [`Image::crop`].
    pub fn draw_part(&mut self, image: &Image, part: Rect, at: impl Into<Point>) {
        self.in_part(part, at.into(), |surface, corner| {
            surface.draw(image, corner)
        });
    }

    /// Like [`draw_opaque`](Self::draw_opaque), for just `part` of the image.
    pub fn draw_part_opaque(&mut self, image: &Image, part: Rect, at: impl Into<Point>) {
        self.in_part(part, at.into(), |surface, corner| {
            surface.draw_opaque(image, corner);
        });
    }

    /// Draws every pixel of another surface, with its top left corner at `at`.
    pub fn copy_from(&mut self, source: &Self, at: impl Into<Point>) {
        let at = at.into();
        let area = Rect::new(at.x, at.y, source.width(), source.height());
        if let Some(visible) = self.visible(area) {
            self.copy_visible(source.pixels(), source.width(), at, visible);
        }
    }

    /// Like [`copy_from`](Self::copy_from), for just `part` of the other surface.
    pub fn copy_part(&mut self, source: &Self, part: Rect, at: impl Into<Point>) {
        self.in_part(part, at.into(), |surface, corner| {
            surface.copy_from(source, corner);
        });
    }

    /// Like [`draw`](Self::draw), with each colour replaced by its entry in `table`.
    ///
    /// For a table that never changes, [`Image::recolored`] is faster.
    pub fn draw_recolored(&mut self, image: &Image, at: impl Into<Point>, table: &[u8; 256]) {
        self.draw_mapped(image, at.into(), |own, _| table[usize::from(own)]);
    }

    /// Like [`draw`](Self::draw), with each pixel mixed with the one that it covers.
    #[inline]
    pub fn draw_blended(&mut self, image: &Image, at: impl Into<Point>, table: &BlendTable) {
        let (at, table) = (at.into(), table.entries());
        if self.fits(image, at) {
            image.routine(&image.blended, Style::Blended);
        }
        match self.aim(image, &image.blended, at) {
            // SAFETY: the routine is this image's, and `aim` found all of it within the clip.
            Some((routine, target)) => unsafe { routine.run_blended(target, table) },
            None => self.draw_mapped(image, at, |own, covered| {
                table[usize::from(own)][usize::from(covered)]
            }),
        }
    }

    /// Narrows the clip to where `part` of a picture goes, and gives `draw` the picture's corner.
    fn in_part(&mut self, part: Rect, at: Point, draw: impl FnOnce(&mut Self, Point)) {
        // A corner that is out of range saturates to a place from which nothing is visible.
        let area = Rect::new(at.x, at.y, part.width, part.height);
        self.clipped(area, |surface| draw(surface, at - part.origin()));
    }

    /// Whether all of the image is within the clip, on a surface that machine code can draw on.
    #[inline(always)]
    pub(crate) fn fits(&self, image: &Image, at: Point) -> bool {
        at.x >= self.clip.left
            && at.x <= self.right_for_code - image.width()
            && at.y >= self.clip.top
            && at.y <= self.clip.bottom - image.height()
    }

    /// If the slot's code can draw the whole image, notes the change and returns its target.
    #[inline(always)]
    pub(crate) fn aim(
        &mut self,
        image: &Image,
        slot: &Slot,
        at: Point,
    ) -> Option<(Routine, *mut u8)> {
        let routine = slot.get().filter(|_| self.fits(image, at))?;
        let offset = offset(at, PITCH as i32);
        self.note_change(offset, image.size);
        Some((routine, self.address(offset)))
    }

    /// Draws an image wherever it lies.
    #[inline(never)]
    pub(crate) fn draw_cut(&mut self, image: &Image, at: Point, opaque: bool) {
        let Some(visible) = self.visible(Rect::new(at.x, at.y, image.width(), image.height()))
        else {
            return;
        };
        let rows = (visible.top - at.y) as usize..(visible.bottom - at.y) as usize;
        if visible.width() == image.width()
            && self.right_for_code >= 0
            && let Some(routine) = image.plain_routine(opaque)
        {
            let corner = self.change(visible).start.wrapping_sub(rows.start * PITCH);
            // SAFETY: the routine is this image's, and these rows of it are within the clip.
            unsafe { routine.run_rows(corner, rows) }
        } else if opaque || image.spans().is_solid {
            self.copy_visible(image.pixels(), image.width(), at, visible);
        } else {
            // SAFETY: each span is within both the image and the clip.
            self.each_span(image, at, visible, |from, to, len| unsafe {
                kernel::copy(from, to, len);
            });
        }
    }

    /// Copies what is `visible` of a picture that is `width` wide and has its corner at `at`.
    #[inline(always)]
    fn copy_visible(&mut self, pixels: &[u8], width: i32, at: Point, visible: Edges) {
        let first = Point::new(visible.left - at.x, visible.top - at.y);
        let from = Rows {
            start: pixels
                .as_ptr()
                .wrapping_add(offset(first, width))
                .cast_mut(),
            pitch: width as usize,
        };
        let (width, height) = (visible.width() as usize, visible.height() as usize);
        let to = self.change(visible);
        // SAFETY: the visible area is within both the picture and the clip.
        unsafe {
            if width == from.pitch && width == to.pitch {
                to.start
                    .copy_from_nonoverlapping(from.start, width * height);
            } else {
                kernel::copy_rect(from, to, width, height);
            }
        }
    }

    /// Draws what `map` makes of each drawn pixel of the image and the one that it covers.
    #[inline(always)]
    pub(crate) fn draw_mapped(&mut self, image: &Image, at: Point, map: impl Fn(u8, u8) -> u8) {
        if let Some(visible) = self.visible(Rect::new(at.x, at.y, image.width(), image.height())) {
            // SAFETY: each span is within both the image and the clip.
            self.each_span(image, at, visible, |mut from, mut to, len| unsafe {
                kernel::repeat(len, || {
                    to.write(map(from.read(), to.read()));
                    (from, to) = (from.add(1), to.add(1));
                });
            });
        }
    }

    /// Gives `draw` the source, target and length of each visible piece of a span.
    #[inline(always)]
    fn each_span(
        &mut self,
        image: &Image,
        at: Point,
        visible: Edges,
        draw: impl Fn(*const u8, *mut u8, usize),
    ) {
        let (left, right) = (
            (visible.left - at.x) as usize,
            (visible.right - at.x) as usize,
        );
        let rows = (visible.top - at.y) as usize..(visible.bottom - at.y) as usize;
        let Rows { start, pitch } = self.change(visible);
        let corner = start.wrapping_sub(rows.start * pitch + left);
        let (pixels, width) = (image.pixels().as_ptr(), image.width() as usize);
        for span in image.spans().in_rows(rows) {
            let start = usize::from(span.start).max(left);
            let end = usize::from(span.end).min(right);
            if start < end {
                let y = usize::from(span.y);
                let from = pixels.wrapping_add(y * width + start);
                draw(from, corner.wrapping_add(y * pitch + start), end - start);
            }
        }
    }
}

impl Image {
    #[inline]
    pub(crate) fn plain_routine(&self, opaque: bool) -> Option<Routine> {
        if opaque {
            self.routine(&self.opaque, Style::Opaque)
        } else {
            self.routine(&self.masked, Style::Masked)
        }
    }
}
