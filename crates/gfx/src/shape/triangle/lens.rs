//! From space to the screen: clipping, and the division by distance.

use super::vertex::{NEAREST, Vertex};
use super::{depth::DepthBuffer, paint::Paint};
use crate::texture::kernel::{divide, divide_signed};
use crate::{Point, Rect, Surface};
use mode13_core::math::{Fixed, Vec2};

/// Faces are cut this many pixels beyond the surface, where their corners still fit a `Fixed`.
const GUARD: i32 = 512;
/// The near plane, and one for each edge of the screen.
const PLANES: usize = 5;

/// Each plane adds a corner to a triangle, and rounding might add more.
type Corners = heapless::Vec<Vertex, 16>;

/// How space appears on a surface. The eye is at 0, 0, 0 and looks along `z`, with `x` to the
/// right and `y` down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lens {
    /// Where on the surface the eye looks.
    pub centre: Point,
    /// How many pixels long something is whose length equals its distance. More zooms in.
    pub focal_length: u16,
    /// Whatever is nearer than this, or than a 16th, is cut off.
    pub near: Fixed,
}

impl Lens {
    /// Looks at the middle of `view`, and sees 90 degrees across it.
    pub fn new(view: Rect) -> Self {
        Self {
            centre: view.origin() + Point::new(view.width / 2, view.height / 2),
            focal_length: (view.width / 2).clamp(1, 0xFFFF) as u16,
            near: NEAREST,
        }
    }

    /// Where a point appears; `None` if it is too near, or behind the eye.
    pub fn project(&self, point: Vertex) -> Option<Vec2> {
        let Vertex { x, y, .. } = self.flatten(&point);
        (point.z >= self.near.max(NEAREST)).then_some(Vec2 { x, y })
    }

    #[inline]
    fn flatten(&self, corner: &Vertex) -> Vertex {
        let place = |aside: Fixed, centre: i32| {
            let scaled = (i64::from(aside.0) * i64::from(self.focal_length)) << 16;
            let moved = divide_signed(scaled, corner.distance());
            let moved = moved.unwrap_or(aside.0.signum() * i32::MAX);
            Fixed(moved.saturating_add(centre.clamp(-0x8000, 0x7FFF) << 16))
        };
        Vertex {
            x: place(corner.x, self.centre.x),
            y: place(corner.y, self.centre.y),
            ..*corner
        }
    }
}

impl Surface {
    /// Draws a triangle, or any flat and convex polygon, whose corners are in space, as `lens`
    /// sees it. Any part that is too near or behind the eye is cut off.
    ///
    /// Faces that share two corners leave no gap. [`draw_triangle`](Self::draw_triangle) tells
    /// the rest.
    pub fn draw_face(
        &mut self,
        lens: &Lens,
        corners: &[Vertex],
        paint: &Paint,
        mut depth: Option<&mut DepthBuffer>,
    ) {
        let frustum = Frustum::new(lens, self);
        let mut fan = |surface: &mut Self, corners: &[Vertex]| {
            if let [first, second, rest @ ..] = corners {
                let (first, second) = (lens.flatten(first), lens.flatten(second));
                let mut triangle = [first, second, second];
                for corner in rest {
                    (triangle[1], triangle[2]) = (triangle[2], lens.flatten(corner));
                    surface.draw_triangle(&triangle, paint, depth.as_deref_mut());
                }
            }
        };
        let (mut any, mut all) = (0, u32::MAX);
        for corner in corners {
            let outside = frustum.outside(corner);
            (any, all) = (any | outside, all & outside);
        }
        if any == 0 {
            fan(self, corners);
        } else if all == 0 {
            for pair in corners[1..].windows(2) {
                fan(self, &frustum.clip([corners[0], pair[0], pair[1]]));
            }
        }
    }
}

/// The space that can be drawn.
struct Frustum {
    near: i32,
    focal_length: i32,
    /// How many pixels from the centre.
    reach: i32,
}

impl Frustum {
    #[inline(always)]
    fn new(lens: &Lens, surface: &Surface) -> Self {
        let reach = |centre: i32, size: i32| centre.unsigned_abs().max(centre.abs_diff(size));
        let (across, down) = (surface.width(), surface.height());
        let reach = reach(lens.centre.x, across).max(reach(lens.centre.y, down));
        Self {
            near: lens.near.max(NEAREST).0,
            focal_length: lens.focal_length.into(),
            reach: reach.min(0x7000) as i32 + GUARD,
        }
    }

    /// How far a corner is inside each plane, in a unit of the plane's own.
    #[inline(always)]
    fn margins(&self, corner: &Vertex) -> [i64; PLANES] {
        let times = |a: Fixed, b: i32| i64::from(a.0) * i64::from(b);
        let (x, y) = (
            times(corner.x, self.focal_length),
            times(corner.y, self.focal_length),
        );
        let room = times(corner.z, self.reach);
        let ahead = i64::from(corner.z.0) - i64::from(self.near);
        [ahead, room - x, room + x, room - y, room + y]
    }

    /// A bit for each plane that a corner is outside.
    #[inline(always)]
    fn outside(&self, corner: &Vertex) -> u32 {
        let margins = self.margins(corner);
        (margins.iter()).fold(0, |bits, &margin| bits * 2 + u32::from(margin < 0))
    }

    #[inline(never)]
    fn clip(&self, triangle: [Vertex; 3]) -> Corners {
        let mut corners = Corners::from_iter(triangle);
        for plane in 0..PLANES {
            let margin = |corner: &Vertex| self.margins(corner)[plane];
            if corners.iter().all(|corner| margin(corner) >= 0) {
                continue;
            }
            let whole = core::mem::take(&mut corners);
            let last = &whole[whole.len() - 1];
            let mut from = (last, margin(last));
            for corner in &whole {
                let to = (corner, margin(corner));
                // Always from the inside, so that faces which share the side get the same point.
                let kept = match (from.1 >= 0, to.1 >= 0) {
                    (true, true) => [None, Some(*corner)],
                    (true, false) => [Some(crossing(from, to)), None],
                    (false, true) => [Some(crossing(to, from)), Some(*corner)],
                    (false, false) => [None, None],
                };
                let room = corners.capacity() - corners.len();
                corners.extend(kept.into_iter().flatten().take(room));
                from = to;
            }
        }
        corners
    }
}

/// Where the line between two corners, each with its margin, meets the plane.
#[inline(never)]
fn crossing((inner, inside): (&Vertex, i64), (outer, outside): (&Vertex, i64)) -> Vertex {
    let length = (inside - outside) as u64;
    let excess = 32_u32.saturating_sub(length.leading_zeros());
    let share = divide((inside as u64 >> excess) << 30, (length >> excess) as u32).unwrap_or(0);
    let mix = |from: i32, to: i32| {
        let moved = ((i64::from(to) - i64::from(from)) * i64::from(share) + (1 << 29)) >> 30;
        from.wrapping_add(moved as i32)
    };
    let fixed = |from: Fixed, to: Fixed| Fixed(mix(from.0, to.0));
    Vertex {
        x: fixed(inner.x, outer.x),
        y: fixed(inner.y, outer.y),
        z: fixed(inner.z, outer.z),
        uv: Vec2::new(fixed(inner.uv.x, outer.uv.x), fixed(inner.uv.y, outer.uv.y)),
        shade: mix(inner.shade.into(), outer.shade.into()) as u8,
    }
}
