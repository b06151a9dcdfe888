//! Pixel-exact collision, by walking the spans of two images side by side.

use crate::{Image, Point, Rect};

/// An image at a place. [`Sprite::pose`](crate::Sprite::pose) gives that of a sprite.
#[derive(Clone, Copy, Debug)]
pub struct Pose<'a> {
    /// What shows, with any flip already made.
    pub image: &'a Image,
    /// Where its top left corner is.
    pub corner: Point,
}

impl Image {
    /// The image with its top left corner at `corner`: `ship.at(here).collides(rock.at(there))`.
    #[inline]
    pub fn at(&self, corner: impl Into<Point>) -> Pose<'_> {
        Pose {
            image: self,
            corner: corner.into(),
        }
    }
}

impl Pose<'_> {
    /// The area that the image covers.
    #[inline]
    pub fn bounds(self) -> Rect {
        let Self { image, corner } = self;
        Rect::new(corner.x, corner.y, image.width(), image.height())
    }

    /// Whether both have a pixel at the same place that is not [`TRANSPARENT`](crate::TRANSPARENT).
    #[inline]
    pub fn collides(self, other: Pose) -> bool {
        let (own, their) = (self.image, other.image);
        // A distance that saturates is still too far.
        let shift = other.corner - self.corner;
        shift.x < own.width()
            && shift.x > -their.width()
            && shift.y < own.height()
            && shift.y > -their.height()
            && spans_meet(own, their, shift)
    }
}

/// `shift` leads from the corner of `one` to that of `other`, and their boxes must touch.
fn spans_meet(one: &Image, other: &Image, shift: Point) -> bool {
    let (top, bottom) = (shift.y.max(0), one.height().min(shift.y + other.height()));
    let mut ones = one.spans().in_rows(top as usize..bottom as usize).iter();
    let rows = (top - shift.y) as usize..(bottom - shift.y) as usize;
    let Some(mut a) = ones.next() else {
        return false;
    };
    for b in other.spans().in_rows(rows) {
        let y = i32::from(b.y) + shift.y;
        let start = i32::from(b.start) + shift.x;
        while i32::from(a.y) < y || i32::from(a.y) == y && i32::from(a.end) <= start {
            match ones.next() {
                Some(next) => a = next,
                None => return false,
            }
        }
        if i32::from(a.y) == y && i32::from(a.start) < i32::from(b.end) + shift.x {
            return true;
        }
    }
    false
}
