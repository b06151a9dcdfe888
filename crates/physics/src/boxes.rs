//! Moves among the boxes of a map whose collision is finer than its cells.

use super::area::{Area, X, Y};
use mode13_core::{CollisionBoxes, Rect};

/// How much of `distance` an area can move, and the flags that it is in or comes upon.
///
/// Only boxes that it enters stop it, so that a body can leave a wall that it was put in.
#[inline(never)]
pub fn sweep(
    boxes: &dyn CollisionBoxes,
    axis: usize,
    area: Area,
    distance: i32,
    stopping: u8,
) -> (i32, u8) {
    let path = area.swept(axis, distance);
    let first = path.min.map(|start| start >> 16);
    let size = [X, Y].map(|axis| ((path.max[axis] - 1) >> 16) + 1 - first[axis]);
    // How far away the nearest box with each flag is.
    let (mut length, mut nearest) = (distance.abs(), [i32::MAX; 8]);
    let pixels = Rect::new(first[X], first[Y], size[X], size[Y]);
    boxes.each_box(pixels, &mut |found, flags| {
        let (start, end) = match axis {
            X => (found.x, found.right()),
            _ => (found.y, found.bottom()),
        };
        // A far edge is brought near, so that it fits a fixed-point number.
        let gap = match distance < 0 {
            true => area.min[axis] - (end.min(first[axis] + size[axis]) << 16),
            false => (start.max(first[axis]) << 16) - area.max[axis],
        };
        if gap >= 0 && flags & stopping != 0 {
            length = length.min(gap);
        }
        let mut left = flags;
        while left != 0 {
            let own = &mut nearest[left.trailing_zeros() as usize];
            (*own, left) = (gap.min(*own), left & (left - 1));
        }
    });
    let met = (nearest.iter().rev()).fold(0, |met, &gap| met << 1 | u8::from(gap <= length));
    (length * distance.signum(), met)
}
