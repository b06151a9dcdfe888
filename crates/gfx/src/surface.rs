use alloc::{boxed::Box, vec};

use crate::code::{PATIENCE, screen_width};
use crate::image::{Size, offset};
use crate::kernel::{self, Rows};
use crate::{Image, Point, Rect};

/// After this many draws between two looks at the changes, everything counts as changed.
const MAX_CHANGES: usize = 512;

/// Pixels to draw on. No draw changes a pixel outside the clip rectangle.
#[derive(Debug)]
pub struct Surface {
    width: i32,
    height: i32,
    pixels: Box<[u8]>,
    /// Always inside the bounds. All unchecked drawing relies on that.
    pub(crate) clip: Edges,
    /// How many more draws must do without machine code before any is made for this surface.
    draws_until_code: u8,
    /// Has no room until someone asks for the changes. When it is full, everything has changed.
    changes: Box<[Change]>,
    change_count: usize,
}

/// A rectangle by its edges, the right and bottom ones being just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Edges {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Edges {
    #[inline(always)]
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    #[inline(always)]
    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    #[inline(always)]
    pub fn origin(self) -> Point {
        Point::new(self.left, self.top)
    }

    #[inline(always)]
    pub fn rect(self) -> Rect {
        Rect::new(self.left, self.top, self.width(), self.height())
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
struct Change {
    offset: usize,
    size: Size,
}

/// Where assembly finds a surface's fields.
#[cfg(target_os = "none")]
pub(crate) mod layout {
    use super::{Change, Surface};
    use core::mem::{offset_of, transmute};

    pub const WIDTH: usize = offset_of!(Surface, width);
    pub const PIXELS: usize = offset_of!(Surface, pixels);
    pub const CHANGES: usize = offset_of!(Surface, changes);
    pub const CHANGES_LEN: usize = CHANGES + size_of::<usize>();
    pub const CHANGE_COUNT: usize = offset_of!(Surface, change_count);

    const _: () = {
        let slice = core::ptr::slice_from_raw_parts(core::ptr::null::<u8>(), 1);
        // SAFETY: a null pointer and a length are both plain numbers.
        let words: [usize; 2] = unsafe { transmute(slice) };
        assert!(
            words[1] == 1,
            "a slice's length does not follow its address"
        );
        assert!(size_of::<Change>() == 8);
    };
}

impl Surface {
    /// A surface filled with colour 0.
    pub fn new(width: u16, height: u16) -> Self {
        Self {
            width: width.into(),
            height: height.into(),
            pixels: vec![0; usize::from(width) * usize::from(height)].into(),
            clip: Edges {
                right: width.into(),
                bottom: height.into(),
                ..Edges::default()
            },
            draws_until_code: PATIENCE,
            changes: Box::default(),
            change_count: 0,
        }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The area of the surface, with its corner at 0, 0.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Every pixel, row by row from the top.
    #[inline]
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Every pixel, to change without clipping. All of them then count as changed.
    pub fn pixels_mut(&mut self) -> &mut [u8] {
        self.change_count = self.changes.len();
        &mut self.pixels
    }

    /// The colour at a point; `None` outside the surface.
    #[inline]
    pub fn pixel(&self, at: impl Into<Point>) -> Option<u8> {
        let at = at.into();
        self.bounds()
            .contains(at)
            .then(|| self.pixels[offset(at, self.width)])
    }

    /// The area that draws may change.
    #[inline]
    pub fn clip(&self) -> Rect {
        self.clip.rect()
    }

    /// Runs `draw` with the clip rectangle narrowed to `area`.
    pub fn clipped<R>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.clip();
        self.clip = self.visible(area).unwrap_or_default();
        let result = draw(self);
        // `draw` may have put a smaller surface in this one's place.
        let outer = outer.intersection(self.bounds()).unwrap_or_default();
        self.clip = Edges {
            left: outer.x,
            top: outer.y,
            right: outer.right(),
            bottom: outer.bottom(),
        };
        result
    }

    /// Counts draws that found no code, and tells whether to make any for this surface. One that
    /// is drawn on just a few times would not repay it.
    #[inline(always)]
    pub(crate) fn earns_code(&mut self, draws: u8) -> bool {
        self.draws_until_code = self.draws_until_code.saturating_sub(draws);
        self.draws_until_code == 0 || self.width == screen_width()
    }

    /// Fills the clip rectangle.
    pub fn clear(&mut self, color: u8) {
        self.fill_rect(self.clip(), color);
    }

    /// Sets one pixel.
    #[inline]
    pub fn set_pixel(&mut self, at: impl Into<Point>, color: u8) {
        let (at, clip) = (at.into(), self.clip);
        if (clip.left..clip.right).contains(&at.x) && (clip.top..clip.bottom).contains(&at.y) {
            let offset = offset(at, self.width);
            self.pixels[offset] = color;
            self.note_change(offset, Size::new(1, 1));
        }
    }

    /// Fills an area.
    #[inline]
    pub fn fill_rect(&mut self, area: Rect, color: u8) {
        let (
            Rect {
                x,
                y,
                width,
                height,
            },
            clip,
        ) = (area, self.clip);
        let is_plain = x >= clip.left
            && y >= clip.top
            && (1..=clip.right - x).contains(&width)
            && (1..=clip.bottom - y).contains(&height)
            && width != self.width;
        if is_plain {
            let rows = self.change(Edges {
                left: x,
                top: y,
                right: x + width,
                bottom: y + height,
            });
            // SAFETY: the area is within the clip rectangle.
            unsafe { kernel::fill_rect(rows, width as usize, height as usize, color) }
        } else {
            self.fill_cut_or_whole_rows(area, color);
        }
    }

    #[inline(never)]
    fn fill_cut_or_whole_rows(&mut self, area: Rect, color: u8) {
        match self.visible(area) {
            Some(visible) if visible.width() == self.width => {
                let len = self.width as usize * visible.height() as usize;
                // SAFETY: the area is within the clip rectangle, and its rows adjoin.
                unsafe { self.change(visible).start.write_bytes(color, len) }
            }
            Some(visible) => self.fill_rect(visible.rect(), color),
            None => {}
        }
    }

    /// Visits each area that was drawn on since the last call, and forgets them.
    ///
    /// The areas may overlap, and hold pixels that did not change. The first call gives the whole
    /// surface, as does one after more than 511 draws.
    pub fn take_changes(&mut self, mut visit: impl FnMut(Rect)) {
        let count = core::mem::take(&mut self.change_count);
        if count == self.changes.len() {
            if count == 0 {
                self.changes = vec![Change::default(); MAX_CHANGES].into();
            }
            return visit(self.bounds());
        }
        let (changes, pitch) = (&self.changes[..count], self.width.max(1) as usize);
        let whole = Size::new(self.width, self.height);
        if changes.iter().any(|change| change.size == whole) {
            return visit(self.bounds());
        }
        for &Change { offset, size } in changes {
            let (x, y) = ((offset % pitch) as i32, (offset / pitch) as i32);
            visit(Rect::new(x, y, size.width(), size.height()));
        }
    }

    /// The part of `area` that is within the clip rectangle, unless that is empty.
    #[inline(always)]
    pub(crate) fn visible(&self, area: Rect) -> Option<Edges> {
        let clip = self.clip;
        // A sum that overflows upwards is past any clip, and one downwards is of an empty area.
        let end = |start: i32, len: i32, limit: i32| match start.checked_add(len) {
            Some(end) => end.min(limit),
            None if len > 0 => limit,
            None => 0,
        };
        let visible = Edges {
            left: area.x.max(clip.left),
            top: area.y.max(clip.top),
            right: end(area.x, area.width, clip.right),
            bottom: end(area.y, area.height, clip.bottom),
        };
        (visible.left < visible.right && visible.top < visible.bottom).then_some(visible)
    }

    /// Notes that an area within the surface changes, and returns its rows.
    #[inline(always)]
    pub(crate) fn change(&mut self, area: Edges) -> Rows {
        let offset = offset(area.origin(), self.width);
        self.note_change(offset, Size::new(area.width(), area.height()));
        Rows {
            start: self.address(offset),
            pitch: self.width as usize,
        }
    }

    /// Notes that the clip rectangle changes. If that is everything, later draws need note nothing.
    #[inline]
    pub(crate) fn change_clip(&mut self) {
        if self.clip() == self.bounds() {
            self.change_count = self.changes.len();
        }
        self.change(self.clip);
    }

    /// The rows of an area within the surface, which is noted as changed.
    #[inline]
    pub(crate) fn rows_mut(&mut self, area: Edges) -> impl Iterator<Item = &mut [u8]> {
        self.change(area);
        self.pixels[offset(area.origin(), self.width)..]
            .chunks_mut(self.width as usize)
            .take(area.height() as usize)
            .map(move |row| &mut row[..area.width() as usize])
    }

    #[inline(always)]
    pub(crate) fn note_change(&mut self, offset: usize, size: Size) {
        if let Some(slot) = self.changes.get_mut(self.change_count) {
            *slot = Change { offset, size };
            self.change_count += 1;
        }
    }

    #[inline(always)]
    pub(crate) fn address(&mut self, offset: usize) -> *mut u8 {
        self.pixels.as_mut_ptr().wrapping_add(offset)
    }
}

/// All of the copy counts as changed.
impl Clone for Surface {
    fn clone(&self) -> Self {
        Self {
            pixels: self.pixels.clone(),
            changes: Box::default(),
            change_count: 0,
            ..*self
        }
    }
}

impl From<Surface> for Image {
    fn from(surface: Surface) -> Self {
        let (width, height) = (surface.width as u16, surface.height as u16);
        Self::new(width, height, surface.pixels.into())
            .expect("a surface has width * height pixels")
    }
}
