use alloc::{boxed::Box, vec::Vec};
use core::cell::OnceCell;
use core::{any::Any, fmt};

use crate::code::{Slot, Style};
use crate::parts::Parts;
use crate::spans::Spans;
use crate::{Flip, Point, Rect};

/// The colour that masked draws leave out.
pub const TRANSPARENT: u8 = 0;

/// A picture that never changes. To paint one, draw on a [`Surface`](crate::Surface) and convert it.
///
/// An image keeps what makes it fast to draw, such as machine code and flipped copies. Each is made
/// when first needed, and freed with the image.
pub struct Image {
    pub(crate) width: i32,
    pub(crate) height: i32,
    /// Spans point into them, which a `Box` would forbid once it is moved.
    pixels: Vec<u8>,
    pub(crate) size: Size,
    pub(crate) masked: Slot,
    pub(crate) opaque: Slot,
    pub(crate) blended: Slot,
    pub(crate) recolored: Slot,
    pub(crate) strips: Slot,
    spans: OnceCell<Spans>,
    flipped: OnceCell<Box<[OnceCell<Box<Self>>; 8]>>,
    pub(crate) parts: OnceCell<Box<Parts>>,
    /// What drawing it turned keeps. With its type hidden, only a game that turns links its drop.
    pub(crate) rotation: OnceCell<Box<dyn Any>>,
    /// The copy that textured spans read.
    pub(crate) tall: OnceCell<Box<[u8]>>,
}

/// A width and height in one word.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Size(u32);

impl Size {
    /// Both must fit 16 bits.
    #[inline(always)]
    pub fn new(width: i32, height: i32) -> Self {
        Self((height as u32) << 16 | width as u32)
    }

    pub fn width(self) -> i32 {
        (self.0 & 0xFFFF) as i32
    }

    pub fn height(self) -> i32 {
        (self.0 >> 16) as i32
    }
}

impl Image {
    /// An image of `pixels`, row by row from the top; `None` unless they number `width * height`.
    pub fn new(width: u16, height: u16, pixels: Vec<u8>) -> Option<Self> {
        (pixels.len() == usize::from(width) * usize::from(height))
            .then(|| Self::of(width.into(), height.into(), pixels))
    }

    /// An image whose colour at each point is what `color_at` returns.
    pub fn from_fn(width: u16, height: u16, mut color_at: impl FnMut(Point) -> u8) -> Self {
        let mut pixels = Vec::with_capacity(usize::from(width) * usize::from(height));
        for y in 0..i32::from(height) {
            pixels.extend((0..i32::from(width)).map(|x| color_at(Point::new(x, y))));
        }
        Self::of(width.into(), height.into(), pixels)
    }

    /// Drawing relies on there being `width * height` pixels.
    fn of(width: i32, height: i32, pixels: Vec<u8>) -> Self {
        Self {
            width,
            height,
            pixels,
            size: Size::new(width, height),
            masked: Slot::default(),
            opaque: Slot::default(),
            blended: Slot::default(),
            recolored: Slot::default(),
            strips: Slot::default(),
            spans: OnceCell::new(),
            flipped: OnceCell::new(),
            parts: OnceCell::new(),
            rotation: OnceCell::new(),
            tall: OnceCell::new(),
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

    /// The area of the image, with its corner at 0, 0.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Every pixel, row by row from the top.
    #[inline]
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The colour at a point; `None` outside the image.
    pub fn pixel(&self, at: impl Into<Point>) -> Option<u8> {
        let at = at.into();
        self.bounds()
            .contains(at)
            .then(|| self.pixels[offset(at, self.width)])
    }

    /// A copy of `area`; `None` unless all of it is inside the image.
    pub fn crop(&self, area: Rect) -> Option<Self> {
        let pixels = area.copy_from(&self.pixels, self.width, self.height)?;
        Some(Self::of(area.width, area.height, pixels))
    }

    /// Cuts a sheet into pieces of one size, row by row. Any part of a piece is left out.
    pub fn cut(&self, width: u16, height: u16) -> Vec<Self> {
        let (width, height) = (i32::from(width), i32::from(height));
        let columns = self.width.checked_div(width).unwrap_or(0);
        let rows = self.height.checked_div(height).unwrap_or(0);
        let corners = (0..rows).flat_map(|y| (0..columns).map(move |x| (x * width, y * height)));
        let pieces = corners.filter_map(|(x, y)| self.crop(Rect::new(x, y, width, height)));
        pieces.collect()
    }

    /// The image, flipped. The copy is made once and kept, and draws as fast as the original.
    #[inline]
    pub fn flipped(&self, flip: Flip) -> &Self {
        if flip == Flip::NONE {
            return self;
        }
        let copies = self.flipped.get_or_init(Box::default);
        copies[flip.index()].get_or_init(|| Box::new(self.flipped_copy(flip)))
    }

    fn flipped_copy(&self, flip: Flip) -> Self {
        let (width, height) = (self.width as usize, self.height as usize);
        let mut copy = if flip.contains(Flip::DIAGONAL) {
            let mut pixels = Vec::with_capacity(self.pixels.len());
            for x in 0..width {
                pixels.extend((0..height).map(|y| self.pixels[y * width + x]));
            }
            Self::of(self.height, self.width, pixels)
        } else {
            self.clone()
        };
        // Reversing everything flips both ways.
        if flip.contains(Flip::Y) {
            copy.pixels.reverse();
        }
        if flip.contains(Flip::X) != flip.contains(Flip::Y) {
            let rows = copy.pixels.chunks_mut(copy.width.max(1) as usize);
            rows.for_each(<[u8]>::reverse);
        }
        copy
    }

    /// A copy in which each colour but [`TRANSPARENT`] is replaced by its entry in `table`.
    pub fn recolored(&self, table: &[u8; 256]) -> Self {
        let recolor = |&pixel| match pixel {
            TRANSPARENT => TRANSPARENT,
            _ => table[usize::from(pixel)],
        };
        Self::of(
            self.width,
            self.height,
            self.pixels.iter().map(recolor).collect(),
        )
    }

    /// A copy at another size, as [`draw_scaled`](crate::Surface::draw_scaled) would show it.
    pub fn scaled(&self, width: u16, height: u16) -> Self {
        let mut surface = crate::Surface::new(width, height);
        surface.draw_scaled(self, surface.bounds());
        surface.into()
    }

    #[inline]
    pub(crate) fn spans(&self) -> &Spans {
        self.spans.get_or_init(|| Spans::new(self))
    }

    /// Makes now the code that its second [`draw`](crate::Surface::draw) on the screen would, so
    /// that no frame pays for it.
    pub fn prepare(&self) {
        self.masked.prepare(self, Style::Masked);
    }
}

impl Clone for Image {
    fn clone(&self) -> Self {
        Self::of(self.width, self.height, self.pixels.clone())
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.bounds() == other.bounds() && self.pixels == other.pixels
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Image {}x{} {:?}", self.width, self.height, self.pixels)
    }
}

/// Where a point that is inside a picture lies among its pixels.
#[inline(always)]
pub(crate) fn offset(at: Point, width: i32) -> usize {
    at.y as usize * width as usize + at.x as usize
}
