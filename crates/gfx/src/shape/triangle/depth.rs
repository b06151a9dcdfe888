use super::vertex::{NEAREST, Vertex};
use crate::texture::kernel::divide;
use alloc::{vec, vec::Vec};
use core::ops::Range;
use mode13_core::math::Fixed;

/// Less than any nearness. With its bytes alike, filling with it is quick.
const EMPTY: i32 = i32::from_ne_bytes([0x80; 4]);

/// How near the triangle at each pixel is, so that triangles can be drawn in any order.
///
/// It takes the size of the surface that it is used with, and four bytes a pixel. Its error grows
/// with distance: on a triangle as large as the screen it is about a 500th at 100. For a deeper
/// scene, see [`with_near`](Self::with_near).
#[derive(Clone, Debug, Default)]
pub struct DepthBuffer {
    near: Fixed,
    size: (i32, i32),
    nearness: Vec<i32>,
    /// The part that may not be empty.
    used: Range<usize>,
}

impl DepthBuffer {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty one in which any corner nearer than `near` counts as that far. Give the
    /// [`Lens`](crate::Lens) the same. With 1 in place of the usual 16th, it is 16 times as precise.
    pub fn with_near(near: Fixed) -> Self {
        Self {
            near,
            ..Self::default()
        }
    }

    /// Forgets what was drawn. Call it at the start of each frame. It takes time only for the rows
    /// that triangles reached.
    pub fn clear(&mut self) {
        self.nearness[core::mem::take(&mut self.used)].fill(EMPTY);
    }

    /// A number for each pixel of a surface, of which `rows` may change. A new size clears them.
    #[inline]
    pub(super) fn lend(&mut self, width: i32, height: i32, rows: Range<i32>) -> &mut [i32] {
        if self.size != (width, height) {
            (self.size, self.used) = ((width, height), 0..0);
            self.nearness = vec![EMPTY; width as usize * height as usize];
        }
        let [start, end] = [rows.start, rows.end].map(|y| y as usize * width as usize);
        self.used = match self.used.end {
            0 => start..end,
            _ => start.min(self.used.start)..end.max(self.used.end),
        };
        &mut self.nearness
    }

    /// The reciprocal of the distance, which unlike that changes evenly over the screen. At most
    /// 2^30.
    #[inline(always)]
    pub(super) fn nearness(&self, corner: &Vertex) -> i32 {
        let near = self.near.max(NEAREST).0 as u32;
        divide(u64::from(near) << 30, corner.distance().max(near)).unwrap_or(0) as i32
    }
}
