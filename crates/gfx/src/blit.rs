//! Drawing images at their own size.
//!
//! An image that is wholly visible runs as machine code, and one that is cut above or below runs
//! part of it. Any other is copied span by span.

use crate::code::{PITCH, Routine, Slot, Style};
use crate::image::{Size, offset};
use crate::kernel::{self, RectCopier, Rows};
use crate::surface::Edges;
use crate::{BlendTable, Image, Point, Rect, Surface, spans};
use alloc::boxed::Box;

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
            None => self.draw_cut::<false>(image, at),
        }
    }

    /// Draws every pixel of an image, with its top left corner at `at`.
    #[inline(always)]
    pub fn draw_opaque(&mut self, image: &Image, at: impl Into<Point>) {
        let at = at.into();
        match self.aim(image, &image.opaque, at) {
            // SAFETY: the routine is this image's, and `aim` found all of it within the clip.
            Some((routine, target)) => unsafe { routine.run(target) },
            None => self.draw_cut::<true>(image, at),
        }
    }

    /// Like [`draw`](Self::draw), for just `part` of the image, whose corner goes to `at`.
    ///
    /// The image keeps a copy of each part that is drawn, until they add up to its own size.
    pub fn draw_part(&mut self, image: &Image, part: Rect, at: impl Into<Point>) {
        match image.parts.get_or_init(Box::default).get(image, part) {
            Some(copy) => self.draw(copy, at),
            None => self.in_part(part, at.into(), |surface, corner| {
                surface.draw(image, corner)
            }),
        }
    }

    /// Like [`draw_opaque`](Self::draw_opaque), for just `part` of the image.
    pub fn draw_part_opaque(&mut self, image: &Image, part: Rect, at: impl Into<Point>) {
        self.in_part(part, at.into(), |surface, corner| {
            surface.draw_opaque(image, corner);
        });
    }

    /// Draws every pixel of another surface, with its top left corner at `at`.
    pub fn copy_from(&mut self, source: &Self, at: impl Into<Point>) {
        self.copy_picture(source.pixels(), source.width(), source.height(), at.into());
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
        if self.fits(at, image.width(), image.height()) {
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

    /// Whether an area is within the clip, on a surface that machine code can draw on.
    #[inline(always)]
    pub(crate) fn fits(&self, at: Point, width: i32, height: i32) -> bool {
        at.x >= self.clip.left
            && at.x <= self.right_for_code - width
            && at.y >= self.clip.top
            && at.y <= self.clip.bottom - height
    }

    /// If the slot's code can draw the whole image, notes the change and returns its target.
    #[inline(always)]
    pub(crate) fn aim(
        &mut self,
        image: &Image,
        slot: &Slot,
        at: Point,
    ) -> Option<(Routine, *mut u8)> {
        if !self.fits(at, slot.width(), image.height()) {
            return None;
        }
        let offset = offset(at, PITCH as i32);
        self.note_change(offset, image.size);
        // SAFETY: a slot without code fits nowhere.
        Some((
            unsafe { slot.get().unwrap_unchecked() },
            self.address(offset),
        ))
    }

    /// Draws an image wherever it lies.
    #[inline(never)]
    fn draw_cut<const OPAQUE: bool>(&mut self, image: &Image, at: Point) {
        let (width, height, clip) = (image.width(), image.height(), self.clip);
        if at.x >= clip.left && at.x <= self.right_for_code - width {
            if at.y <= clip.top - height {
                return;
            }
            let (first, end) = ((clip.top - at.y).max(0), (clip.bottom - at.y).min(height));
            if first < end
                && let Some(routine) = image.plain_routine(OPAQUE)
            {
                let corner = (at.y * PITCH as i32 + at.x) as usize;
                let size = Size::new(width, end - first);
                self.note_change(corner.wrapping_add(first as usize * PITCH), size);
                // SAFETY: the routine is this image's, and these rows of it are within the clip.
                return unsafe {
                    routine.run_rows(self.address(corner), first as usize..end as usize)
                };
            }
        }
        if OPAQUE || image.spans().is_solid {
            self.copy_picture(image.pixels(), width, height, at);
        } else {
            self.copy_spans(image, at);
        }
    }

    #[inline(never)]
    fn copy_picture(&mut self, pixels: &[u8], width: i32, height: i32, at: Point) {
        let Some((part, corner)) = self.place(at, width, height) else {
            return;
        };
        let (columns, rows) = (part.width() as usize, part.height() as usize);
        let from = pixels.as_ptr().wrapping_add(offset(part.origin(), width));
        let to = corner
            .start
            .wrapping_add(offset(part.origin(), self.width()));
        // SAFETY: the part is within both the picture and the clip.
        unsafe {
            if columns == corner.pitch && part.width() == width {
                to.copy_from_nonoverlapping(from, columns * rows);
            } else {
                RectCopier::new(columns, width as usize, corner.pitch).copy(from, to, rows);
            }
        }
    }

    #[inline(always)]
    fn copy_spans(&mut self, image: &Image, at: Point) {
        if let Some((part, corner)) = self.place(at, image.width(), image.height()) {
            let spans = image
                .spans()
                .in_rows(part.top as usize..part.bottom as usize);
            let right = if part.right < image.width() {
                part.right as usize
            } else {
                usize::MAX
            };
            // SAFETY: the spans are this image's, and this part of them is within the clip.
            unsafe { kernel::copy_spans(spans, corner, part.left as usize, right) }
        }
    }

    /// Draws what `map` makes of each drawn pixel of the image and the one that it covers.
    #[inline(always)]
    pub(crate) fn draw_mapped(&mut self, image: &Image, at: Point, map: impl Fn(u8, u8) -> u8) {
        if let Some((part, corner)) = self.place(at, image.width(), image.height()) {
            let spans = image
                .spans()
                .in_rows(part.top as usize..part.bottom as usize);
            let columns = part.left as usize..part.right as usize;
            // SAFETY: each piece is within both the image and the clip.
            spans::each_piece(spans, corner, columns, |mut from, mut to, len| unsafe {
                kernel::repeat(len, || {
                    to.write(map(from.read(), to.read()));
                    (from, to) = (from.add(1), to.add(1));
                });
            });
        }
    }

    /// The part of a picture at `at` that shows, in its own coordinates, and where its corner is or
    /// would be. The change is noted.
    #[inline(always)]
    fn place(&mut self, at: Point, width: i32, height: i32) -> Option<(Edges, Rows)> {
        let clip = self.clip;
        if at.x <= clip.left - width || at.y <= clip.top - height {
            return None;
        }
        let part = Edges {
            left: (clip.left - at.x).max(0),
            top: (clip.top - at.y).max(0),
            right: (clip.right - at.x).min(width),
            bottom: (clip.bottom - at.y).min(height),
        };
        if part.right <= part.left || part.bottom <= part.top {
            return None;
        }
        let pitch = self.width() as usize;
        let corner = (at.y as usize)
            .wrapping_mul(pitch)
            .wrapping_add(at.x as usize);
        let first = corner.wrapping_add(offset(part.origin(), self.width()));
        self.note_change(first, Size::new(part.width(), part.height()));
        let start = self.address(corner);
        Some((part, Rows { start, pitch }))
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
