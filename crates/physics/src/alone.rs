//! A body with no world, as the hero of a platform game often is.

use super::motion::Mover;
use super::world::Slot;
use super::{Body, Side, Tiles};
use mode13_core::Rect;
use mode13_core::math::{Fixed, Vec2};

impl Body {
    /// Moves it once among tiles, just as a [`World`](super::World) with no other body would.
    pub fn step<'a>(&mut self, gravity: impl Into<Vec2>, tiles: impl Into<Tiles<'a>>) {
        let (gravity, mut slots) = (gravity.into(), [Slot::new(*self, 1)]);
        slots[0].prepare(gravity);
        Mover {
            slots: &mut slots,
            links: &mut [],
            tiles: tiles.into(),
            gravity,
        }
        .move_all::<false>();
        *self = slots[0].body;
    }

    /// After a step, lets a one-way platform that went from `before` to `after` catch and carry it,
    /// as far as tiles allow. Returns whether it now stands there.
    pub fn ride<'a>(&mut self, before: Rect, after: Rect, tiles: impl Into<Tiles<'a>>) -> bool {
        let (left, feet) = (self.position.x, self.position.y + self.size.y);
        let is_over = left < before.right().into() && left + self.size.x > before.x.into();
        let has_crossed = self.velocity.y >= Fixed::ZERO
            && feet - self.velocity.y <= before.y.into()
            && feet >= before.y.min(after.y).into();
        if self.drops_through || !is_over || !has_crossed {
            return false;
        }
        let shift = (after.x - before.x, Fixed::new(after.y) - feet);
        let mut carried = self.moving(shift);
        carried.step(Vec2::ZERO, tiles);
        (self.position, self.velocity.y) = (carried.position, Fixed::ZERO);
        self.blocked |= Side::Bottom as u8;
        true
    }
}
