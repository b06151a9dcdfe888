//! Panels of any size from one small picture.

use crate::{Image, Point, Rect, Sprite, Surface};
use alloc::{rc::Rc, vec::Vec};
use core::{cell::RefCell, ops::Range};

/// The pixels that the kept panels may take before the oldest goes.
const MOST_KEPT: usize = 256 * 1024;

/// A sprite whose corners stay as they are, while its edges and centre repeat to fill an area.
///
/// It keeps the panels that it drew last, so make it once.
#[derive(Clone, Debug)]
pub struct NinePatch {
    sprite: Rc<Sprite>,
    center: Option<Rect>,
    made: RefCell<Vec<(Source, Image)>>,
}

/// The number of a frame, and the address of its pixels, which is another if the sprite is reloaded.
type Source = (usize, usize);

impl NinePatch {
    /// With the centre of the sprite's Aseprite slice, or else with its middle third.
    pub fn new(sprite: &Rc<Sprite>) -> Self {
        Self {
            sprite: sprite.clone(),
            center: None,
            made: RefCell::default(),
        }
    }

    /// With a centre that counts from the sprite's position.
    ///
    /// # Panics
    /// If none of that is within the sprite.
    #[track_caller]
    pub fn with_center(sprite: &Rc<Sprite>, center: Rect) -> Self {
        let center = center.intersection(sprite.bounds());
        Self {
            center: Some(center.expect("the centre of a nine-patch must lie within its sprite")),
            ..Self::new(sprite)
        }
    }

    /// The sprite's bounds, and the centre within them.
    fn parts(&self) -> (Rect, Rect) {
        let whole = self.sprite.bounds();
        let (left, top) = (whole.width / 3, whole.height / 3);
        let (width, height) = (whole.width - 2 * left, whole.height - 2 * top);
        let third = Rect::new(whole.x + left, whole.y + top, width, height);
        let chosen = self.center.or(self.sprite.center);
        let chosen = chosen.and_then(|center| center.intersection(whole));
        (whole, chosen.unwrap_or(third))
    }

    /// The width of its widest edge.
    pub fn border(&self) -> i32 {
        let (whole, center) = self.parts();
        let before = center.origin() - whole.origin();
        let after = (whole.right() - center.right()).max(whole.bottom() - center.bottom());
        before.x.max(before.y).max(after)
    }

    fn make(&self, index: usize, width: u16, height: u16) -> Image {
        let (frame, (whole, center)) = (&self.sprite.frames()[index], self.parts());
        let mut source = Surface::new(whole.width as u16, whole.height as u16);
        source.draw(&frame.image, frame.offset - whole.origin());
        let Point { x, y } = center.origin() - whole.origin();
        let span = |start: i32, length: i32| start as usize..(start + length) as usize;
        let (pitch, across) = (whole.width as usize, usize::from(width));
        let mut wide = Vec::with_capacity(across * whole.height as usize);
        for row in source.pixels().chunks(pitch) {
            stretch(&mut wide, row, span(x, center.width), width, 1);
        }
        let mut pixels = Vec::with_capacity(across * usize::from(height));
        stretch(&mut pixels, &wide, span(y, center.height), height, across);
        Image::new(width, height, pixels).expect("each row was filled")
    }
}

/// Adds `count` units: the two ends of `source`, cut in proportion if need be, around its middle.
fn stretch(out: &mut Vec<u8>, source: &[u8], middle: Range<usize>, count: u16, unit: usize) {
    let (count, ends) = (usize::from(count), source.len() / unit - middle.len());
    let kept = ends.min(count);
    let head = middle.start * kept / ends.max(1);
    out.extend_from_slice(&source[..head * unit]);
    let (start, room) = (out.len(), (count - kept) * unit);
    out.extend_from_slice(&source[middle.start * unit..][..room.min(middle.len() * unit)]);
    while let done = out.len() - start
        && done < room
    {
        out.extend_from_within(start..start + done.min(room - done));
    }
    out.extend_from_slice(&source[source.len() - (kept - head) * unit..]);
}

impl Surface {
    /// Fills an area with a panel, as it looks `elapsed_ms` after its animation began.
    ///
    /// # Panics
    /// If a side of the area is above 4,096.
    #[track_caller]
    pub fn draw_nine_patch(&mut self, patch: &NinePatch, area: Rect, elapsed_ms: u32) {
        assert!(
            area.width.max(area.height) <= 4096,
            "a nine-patch may be 4,096 pixels a side"
        );
        if area.intersection(self.clip()).is_none() || patch.sprite.bounds().is_empty() {
            return;
        }
        let (index, mut made) = (patch.sprite.index_at(elapsed_ms), patch.made.borrow_mut());
        let pixels = patch.sprite.frames()[index].image.pixels();
        let source = (index, pixels.as_ptr().addr());
        let wanted = (source, area.width, area.height);
        let found = made
            .iter()
            .position(|(source, it)| (*source, it.width(), it.height()) == wanted);
        let found = found.unwrap_or_else(|| {
            while made.len() > 16
                || made.iter().map(|it| it.1.pixels().len()).sum::<usize>() > MOST_KEPT
            {
                made.remove(0);
            }
            made.push((
                source,
                patch.make(index, area.width as u16, area.height as u16),
            ));
            made.len() - 1
        });
        self.draw(&made[found].1, area.origin());
    }
}
