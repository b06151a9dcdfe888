//! Drawing images at their own size.
//!
//! An image that is wholly visible runs as machine code. One that is cut above or below runs some
//! of its rows, and one that is cut at a side some of its strips. Any other is copied span by span.

#[cfg(target_os = "none")]
mod x86;

use crate::code::{Routine, STRIP, Slot, Style};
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
        self.draw_plain::<false>(image, at.into());
    }

    /// Draws every pixel of an image, with its top left corner at `at`.
    #[inline(always)]
    pub fn draw_opaque(&mut self, image: &Image, at: impl Into<Point>) {
        self.draw_plain::<true>(image, at.into());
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
    #[inline]
    pub fn draw_recolored(&mut self, image: &Image, at: impl Into<Point>, table: &[u8; 256]) {
        let at = at.into();
        match self.aim(image, &image.recolored, Style::Recolored, at) {
            // SAFETY: the routine is this image's, and all of that is within the clip.
            Some((routine, target)) => unsafe { routine.run_recolored(target, table) },
            None => self.draw_mapped(image, at, |own, _| table[usize::from(own)]),
        }
    }

    /// Like [`draw`](Self::draw), with each pixel mixed with the one that it covers.
    #[inline]
    pub fn draw_blended(&mut self, image: &Image, at: impl Into<Point>, table: &BlendTable) {
        let (at, table) = (at.into(), table.entries());
        match self.aim(image, &image.blended, Style::Blended, at) {
            // SAFETY: the routine is this image's, and all of that is within the clip.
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

    #[inline(always)]
    fn draw_plain<const OPAQUE: bool>(&mut self, image: &Image, at: Point) {
        #[cfg(target_os = "none")]
        x86::draw::<OPAQUE>(self, image, at);
        #[cfg(not(target_os = "none"))]
        self.draw_cut::<OPAQUE>(image, at);
    }

    /// If code can draw the whole image, notes the change and returns the code and its target.
    #[inline(always)]
    pub(crate) fn aim(
        &mut self,
        image: &Image,
        slot: &Slot,
        style: Style,
        at: Point,
    ) -> Option<(Routine, *mut u8)> {
        let fits = at.x >= self.clip.left
            && at.x <= self.clip.right - image.width()
            && at.y >= self.clip.top
            && at.y <= self.clip.bottom - image.height();
        let routine = fits.then(|| self.routine(image, slot, style))??;
        let offset = offset(at, self.width());
        self.note_change(offset, image.size);
        Some((routine, self.address(offset)))
    }

    /// The slot's code for this surface, if it exists or is now worth making.
    #[inline(always)]
    fn routine(&mut self, image: &Image, slot: &Slot, style: Style) -> Option<Routine> {
        let first = slot.first(self.width());
        first.or_else(|| self.find_or_compile(image, slot, style))
    }

    #[inline(never)]
    fn find_or_compile(&mut self, image: &Image, slot: &Slot, style: Style) -> Option<Routine> {
        let pitch = self.width();
        let compile = || self.earns_code(1).then(|| slot.miss(image, style, pitch))?;
        slot.find(pitch).or_else(compile)
    }

    /// Draws an image wherever it lies.
    fn draw_cut<const OPAQUE: bool>(&mut self, image: &Image, at: Point) {
        let Some((part, corner)) = self.place(at, image.width(), image.height()) else {
            return;
        };
        let rows = part.top as usize..part.bottom as usize;
        let (slot, style) = image.plain_slot(OPAQUE);
        if part.width() == image.width()
            && let Some(routine) = self.routine(image, slot, style)
        {
            // SAFETY: the routine is this image's, and these rows of it are within the clip.
            return unsafe { routine.run_rows(corner.start, rows) };
        }
        if OPAQUE || image.spans().is_solid {
            // SAFETY: the part is within both the image and the clip.
            return unsafe { copy_rect(image.pixels(), image.width(), part, corner) };
        }
        let is_cut_at_right = part.right < image.width();
        if part.height() == image.height()
            && (part.left == 0) == is_cut_at_right
            && let Some(kept) = self.beyond_cut(image, at, part)
            && let Some(routine) = self.routine(image, &image.strips, Style::Strips)
        {
            let strips = part.left as usize / STRIP..(part.right as usize).div_ceil(STRIP);
            let count = (image.width() as usize).div_ceil(STRIP);
            // SAFETY: the routine is this image's. Its strips are within the clip, but for less
            // than one beyond the cut, which is within the surface and is put back.
            return unsafe { routine.run_strips(corner.start, strips, count, kept) };
        }
        let right = match is_cut_at_right {
            true => part.right as usize,
            false => usize::MAX,
        };
        let spans = image.spans().in_rows(rows);
        // SAFETY: the spans are this image's, and this part of them is within the clip.
        unsafe { kernel::copy_spans(spans, corner, part.left as usize, right) }
    }

    /// The top of the strip just beyond the one side of an image that is cut. At the surface's edge
    /// that is the other end of the neighbouring rows, which must exist and not be drawn on.
    #[inline(always)]
    fn beyond_cut(&mut self, image: &Image, at: Point, part: Edges) -> Option<*mut u8> {
        let x = match part.left {
            0 => self.clip.right,
            _ => self.clip.left - STRIP as i32,
        };
        let pitch = self.width() as usize;
        let first = (at.y as usize * pitch).checked_add_signed(x as isize)?;
        let end = first + (image.height() as usize - 1) * pitch + STRIP;
        (end <= self.pixels().len() && image.width() as usize + STRIP <= pitch)
            .then(|| self.address(first))
    }

    #[inline(never)]
    fn copy_picture(&mut self, pixels: &[u8], width: i32, height: i32, at: Point) {
        if let Some((part, corner)) = self.place(at, width, height) {
            // SAFETY: the part is within both the picture and the clip.
            unsafe { copy_rect(pixels, width, part, corner) }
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

/// Copies a part of a picture, which must not be empty, to where the picture's corner is `corner`.
#[inline(never)]
unsafe fn copy_rect(pixels: &[u8], width: i32, part: Edges, corner: Rows) {
    let (columns, rows) = (part.width() as usize, part.height() as usize);
    let from = pixels.as_ptr().wrapping_add(offset(part.origin(), width));
    let to = (corner.start).wrapping_add(offset(part.origin(), corner.pitch as i32));
    // SAFETY: the caller answers for both places.
    unsafe {
        if columns == corner.pitch && part.width() == width {
            to.copy_from_nonoverlapping(from, columns * rows);
        } else {
            RectCopier::new(columns, width as usize, corner.pitch).copy(from, to, rows);
        }
    }
}

impl Image {
    #[inline(always)]
    pub(crate) fn plain_slot(&self, opaque: bool) -> (&Slot, Style) {
        match opaque {
            true => (&self.opaque, Style::Opaque),
            false => (&self.masked, Style::Masked),
        }
    }
}
