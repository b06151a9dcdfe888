use super::area::{Area, X};
use super::slopes::Slopes;
use mode13_core::Rect;
use mode13_core::math::{Fixed, Vec2};

/// A side of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Side {
    Left = 1,
    Right = 2,
    Top = 4,
    Bottom = 8,
}

impl Side {
    /// The one that leads in a move.
    #[inline]
    pub(super) fn leading(axis: usize, distance: i32) -> Self {
        match (axis, distance < 0) {
            (X, true) => Self::Left,
            (X, false) => Self::Right,
            (_, true) => Self::Top,
            (_, false) => Self::Bottom,
        }
    }
}

/// An upright box. A game may change any field between steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    /// Its top left corner.
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// How far it moves in a step.
    pub velocity: Vec2,
    /// How much of its speed it keeps in a collision, from 0, the default, to 1.
    pub bounce: Fixed,
    /// The groups that it is in, one to a bit. The default is 1.
    pub groups: u16,
    /// The groups that it meets; by default all. Two bodies meet only if each would meet the other.
    pub mask: u16,
    /// Whether it stays where it is put, as a door or a trigger does.
    pub is_fixed: bool,
    /// Whether it and other bodies pass through each other, and only report it.
    pub is_sensor: bool,
    /// Whether gravity pulls it, as by default.
    pub has_gravity: bool,
    /// Whether tiles stop it, as by default.
    pub hits_tiles: bool,
    /// Whether it falls through one-way tiles.
    pub drops_through: bool,
    pub(super) blocked: u8,
    pub(super) tile_flags: u8,
    pub(super) slopes: Slopes,
}

impl Body {
    /// A step first brings each coordinate to within this of 0.
    pub const MAX_POSITION: Fixed = Fixed::new(24_000);
    /// Likewise for the velocity along each axis.
    pub const MAX_SPEED: Fixed = Fixed::new(4096);
    /// The least width or height.
    pub const MIN_SIZE: Fixed = Fixed::ratio(1, 16);
    /// The greatest width or height.
    pub const MAX_SIZE: Fixed = Fixed::new(4096);

    /// A solid body at rest.
    pub fn new(position: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self {
            position: position.into(),
            size: size.into(),
            velocity: Vec2::ZERO,
            bounce: Fixed::ZERO,
            groups: 1,
            mask: u16::MAX,
            is_fixed: false,
            is_sensor: false,
            has_gravity: true,
            hits_tiles: true,
            drops_through: false,
            blocked: 0,
            tile_flags: 0,
            slopes: Slopes(None),
        }
    }

    /// With a [`velocity`](Self::velocity).
    pub fn moving(self, velocity: impl Into<Vec2>) -> Self {
        Self {
            velocity: velocity.into(),
            ..self
        }
    }

    /// With a [`bounce`](Self::bounce).
    pub const fn bouncing(self, bounce: Fixed) -> Self {
        Self { bounce, ..self }
    }

    /// With [`groups`](Self::groups) and a [`mask`](Self::mask).
    pub const fn grouped(self, groups: u16, mask: u16) -> Self {
        Self {
            groups,
            mask,
            ..self
        }
    }

    /// See [`is_fixed`](Self::is_fixed).
    pub const fn fixed(self) -> Self {
        Self {
            is_fixed: true,
            ..self
        }
    }

    /// See [`is_sensor`](Self::is_sensor).
    pub const fn sensor(self) -> Self {
        Self {
            is_sensor: true,
            ..self
        }
    }

    /// Without gravity.
    pub const fn floating(self) -> Self {
        Self {
            has_gravity: false,
            ..self
        }
    }

    /// Whether a tile or a body stopped that side in the latest step.
    #[inline]
    pub const fn is_blocked(&self, side: Side) -> bool {
        self.blocked & side as u8 != 0
    }

    /// Whether it stands on something.
    #[inline]
    pub const fn is_on_ground(&self) -> bool {
        self.is_blocked(Side::Bottom)
    }

    /// The flags of all the tiles that it was in, crossed or ran into in the latest step.
    #[inline]
    pub const fn tile_flags(&self) -> u8 {
        self.tile_flags
    }

    /// Its middle.
    pub fn center(&self) -> Vec2 {
        self.position + self.size / 2
    }

    /// The nearest whole pixels or cells, for drawing.
    pub const fn rect(&self) -> Rect {
        let (corner, size) = (self.position.round(), self.size.round());
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    #[inline]
    pub(super) fn area(&self) -> Area {
        Area::new(self.position, self.size)
    }

    #[inline]
    pub(super) fn meets(&self, other: &Self) -> bool {
        self.mask & other.groups != 0
            && other.mask & self.groups != 0
            && !(self.is_fixed && other.is_fixed)
    }

    /// Applies gravity and the limits, within which no sum in a step overflows.
    #[inline(always)]
    pub(super) fn prepare(&mut self, gravity: Vec2) {
        // One test passes nearly every body: a speed below 512, a size below 1,024 and a place
        // within 16,384 of 0.
        let speeds = |it: Vec2| it.x.0.wrapping_add(1 << 25) | it.y.0.wrapping_add(1 << 25);
        let sizes = (self.size.x - Self::MIN_SIZE).0 | (self.size.y - Self::MIN_SIZE).0;
        let places =
            self.position.x.0.wrapping_add(1 << 30) | self.position.y.0.wrapping_add(1 << 30);
        if (speeds(gravity) | speeds(self.velocity) | sizes) as u32 >= 1 << 26
            || places < 0
            || self.is_fixed
        {
            self.prepare_any(gravity);
        } else if self.has_gravity {
            self.velocity += gravity;
        }
    }

    #[inline(never)]
    fn prepare_any(&mut self, gravity: Vec2) {
        if self.is_fixed {
            self.velocity = Vec2::ZERO;
        } else if self.has_gravity {
            self.velocity.x.0 = self.velocity.x.0.saturating_add(gravity.x.0);
            self.velocity.y.0 = self.velocity.y.0.saturating_add(gravity.y.0);
        }
        limit(&mut self.velocity, -Self::MAX_SPEED, Self::MAX_SPEED);
        limit(&mut self.position, -Self::MAX_POSITION, Self::MAX_POSITION);
        limit(&mut self.size, Self::MIN_SIZE, Self::MAX_SIZE);
    }
}

#[inline(always)]
fn limit(vector: &mut Vec2, least: Fixed, most: Fixed) {
    let is_within = |part: Fixed| (part - least).0 as u32 <= (most - least).0 as u32;
    if !is_within(vector.x) || !is_within(vector.y) {
        clamp(vector, least, most);
    }
}

#[cold]
#[inline(never)]
fn clamp(vector: &mut Vec2, least: Fixed, most: Fixed) {
    *vector = Vec2::new(vector.x.clamp(least, most), vector.y.clamp(least, most));
}
