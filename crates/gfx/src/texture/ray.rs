//! Rays through a grid of walls and sliding doors.

use super::kernel::divide;
use mode13_core::Point;
use mode13_core::math::{Fixed, Vec2};

/// What a cell holds. `T` is whatever tells your walls apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Block<T> {
    /// Nothing.
    #[default]
    Open,
    /// A wall that fills it.
    Wall(T),
    /// A thin door halfway through it, which belongs between two walls.
    Door {
        /// What it looks like.
        wall: T,
        /// Whether one goes through it along x.
        faces_x: bool,
        /// How far it has slid aside, from 0 to 1.
        open: Fixed,
    },
}

/// Where a ray met a wall or a door. The unit is a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit<T> {
    /// What it met.
    pub wall: T,
    /// The cell which that is in.
    pub cell: Point,
    /// The very place.
    pub at: Vec2,
    /// How far that is, in lengths of the ray.
    pub distance: Fixed,
    /// Whether the face looks along x.
    pub faces_x: bool,
    /// How far across the face's texture, from 0 to just under 1.
    pub across: Fixed,
    /// Whether it is a door.
    pub is_door: bool,
}

#[inline(always)]
fn fraction(value: Fixed) -> Fixed {
    Fixed(value.0 & 0xFFFF)
}

/// A ray's way from one line of the grid to the next.
struct Axis {
    step: i32,
    next: Fixed,
    apart: Fixed,
}

impl Axis {
    #[inline(always)]
    fn new(from: Fixed, along: Fixed) -> Self {
        let apart = Fixed((u32::MAX / along.0.unsigned_abs().max(4)) as i32);
        let (step, rest) = match along < Fixed::ZERO {
            true => (-1, fraction(from)),
            false => (1, Fixed::ONE - fraction(from)),
        };
        let next = rest * apart;
        Self { step, next, apart }
    }
}

impl<T: Copy> Hit<T> {
    /// A ray ends after this many of its lengths.
    pub const REACH: Fixed = Fixed::new(256);

    /// Follows a ray of about length 1, and asks what each cell on its way holds.
    #[inline(always)]
    pub fn cast(
        from: Vec2,
        ray: Vec2,
        mut block_at: impl FnMut(Point) -> Block<T>,
    ) -> Option<Self> {
        let (mut x, mut y) = (Axis::new(from.x, ray.x), Axis::new(from.y, ray.y));
        let (mut cell, mut distance, mut faces_x) = (from.floor(), Fixed::ZERO, false);
        while distance < Self::REACH {
            match block_at(cell) {
                Block::Open => {}
                Block::Wall(wall) => {
                    return Some(Self::on_wall(wall, cell, faces_x, from, ray, distance));
                }
                Block::Door {
                    wall,
                    faces_x,
                    open,
                } => {
                    let axis = if faces_x { &x } else { &y };
                    let halfway = axis.next - axis.apart / 2;
                    let at = from + ray * halfway;
                    let across =
                        fraction(if faces_x { at.y } else { at.x }) - open.max(Fixed::ZERO);
                    if (distance..x.next.min(y.next)).contains(&halfway) && across >= Fixed::ZERO {
                        return Some(Self {
                            wall,
                            cell,
                            at,
                            distance: halfway,
                            faces_x,
                            across,
                            is_door: true,
                        });
                    }
                }
            }
            faces_x = x.next < y.next;
            match faces_x {
                true => (distance, cell.x, x.next) = (x.next, cell.x + x.step, x.next + x.apart),
                false => (distance, cell.y, y.next) = (y.next, cell.y + y.step, y.next + y.apart),
            }
        }
        None
    }

    #[inline(always)]
    fn on_wall(
        wall: T,
        cell: Point,
        faces_x: bool,
        from: Vec2,
        ray: Vec2,
        distance: Fixed,
    ) -> Self {
        let at = from + ray * distance;
        let (along, is_mirrored) = match faces_x {
            true => (at.y - Fixed::new(cell.y), ray.x < Fixed::ZERO),
            false => (at.x - Fixed::new(cell.x), ray.y >= Fixed::ZERO),
        };
        // Rounding may put it just past a corner. Each face reads from left to right.
        let across = Fixed(along.0.clamp(0, 0xFFFF) ^ if is_mirrored { 0xFFFF } else { 0 });
        Self {
            wall,
            cell,
            at,
            distance,
            faces_x,
            across,
            is_door: false,
        }
    }

    /// Whether both are on one face of a wall.
    #[inline(always)]
    pub(super) fn shares_face(&self, other: &Self) -> bool {
        self.cell == other.cell && self.faces_x == other.faces_x && !self.is_door
    }

    /// Where another ray meets the same face, found without a walk.
    #[inline(always)]
    pub(super) fn beside(&self, from: Vec2, ray: Vec2) -> Self {
        let (side, from_side, along) = match self.faces_x {
            true => (self.cell.x, from.x, ray.x),
            false => (self.cell.y, from.y, ray.y),
        };
        let gap = Fixed::new(side + i32::from(along < Fixed::ZERO)) - from_side;
        let distance = divide(
            u64::from(gap.0.unsigned_abs()) << 16,
            along.0.unsigned_abs(),
        );
        let distance = distance
            .filter(|_| self.distance > Fixed::ZERO)
            .map_or(self.distance, |it| Fixed(it as i32));
        Self::on_wall(self.wall, self.cell, self.faces_x, from, ray, distance)
    }
}
