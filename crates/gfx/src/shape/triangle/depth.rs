use super::vertex::Vertex;
use crate::texture::kernel::divide;
use alloc::vec::Vec;

/// Each byte of a pixel that nothing covers, which makes it less than any nearness.
const EMPTY: u8 = 0x80;

/// How near the triangle at each pixel is, so that triangles can be drawn in any order.
///
/// It takes the size of the surface that it is used with, and four bytes a pixel. It is most
/// precise near the eye, so choose units in which the scene is less than about 500 deep.
#[derive(Clone, Debug, Default)]
pub struct DepthBuffer {
    size: (i32, i32),
    nearness: Vec<i32>,
}

impl DepthBuffer {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets what was drawn. Call it at the start of each frame.
    pub fn clear(&mut self) {
        self.nearness.fill(i32::from_ne_bytes([EMPTY; 4]));
    }

    /// A number for each pixel of a surface. A new size clears them.
    #[inline]
    pub(super) fn sized(&mut self, width: i32, height: i32) -> &mut [i32] {
        if self.size != (width, height) {
            self.size = (width, height);
            self.nearness = alloc::vec![0; width as usize * height as usize];
            self.clear();
        }
        &mut self.nearness
    }
}

/// The reciprocal of the distance, which unlike that changes evenly over the screen. At most 2^30.
#[inline(always)]
pub fn nearness(corner: &Vertex) -> i32 {
    divide(1 << 42, corner.distance()).unwrap_or(0) as i32
}

/// Passes the pixels from `index` on that are `HIDDEN`, or else those that are not, which it
/// notes. Returns the index of the next, and leaves its nearness in `own`.
#[inline(never)]
pub fn pass<const HIDDEN: bool>(row: &mut [i32], index: usize, own: &mut i32, step: i32) -> usize {
    let (mut next, mut index) = (*own, index);
    let mut passes = |other: &mut i32| {
        let passes = (next < *other) == HIDDEN;
        if passes {
            if !HIDDEN {
                *other = next;
            }
            next = next.wrapping_add(step);
        }
        passes
    };
    'run: {
        let (groups, rest) = row[index..].as_chunks_mut::<8>();
        for group in groups {
            if let Some(passed) = group.iter_mut().position(|other| !passes(other)) {
                index += passed;
                break 'run;
            }
            index += 8;
        }
        let len = rest.len();
        index += (rest.iter_mut().position(|other| !passes(other))).unwrap_or(len);
    }
    *own = next;
    index
}
