//! Watches the memory on both sides of a surface's pixels.

use alloc::vec::Vec;
use mode13_gfx::Surface;

/// How many bytes are watched on each side: over three rows of the screen.
pub const MARGIN: usize = 1024;

pub struct Fence {
    starts: [usize; 2],
    contents: [[u32; MARGIN / 4]; 2],
    _neighbours: [Vec<u8>; 2],
}

impl Fence {
    /// A new surface, and its fence, which must not be asked once the surface is gone.
    pub fn around_new(width: u16, height: u16) -> (Surface, Option<Self>) {
        if width == 0 || height == 0 {
            return (Surface::new(width, height), None);
        }
        let (surface, _neighbours) = with_margins(width, height);
        let pixels = surface.pixels().as_ptr_range();
        let starts = [pixels.start as usize - MARGIN, pixels.end as usize];
        let contents = starts.map(read);
        (
            surface,
            Some(Self {
                starts,
                contents,
                _neighbours,
            }),
        )
    }

    pub fn is_intact(&self) -> bool {
        self.starts.map(read) == self.contents
    }
}

fn read(start: usize) -> [u32; MARGIN / 4] {
    // SAFETY: `with_margins` saw to it that this is initialised memory of the heap.
    unsafe { (core::hint::black_box(start) as *const [u32; MARGIN / 4]).read_unaligned() }
}

/// Allocates until the pixels lie between two blocks of ours. Drawing allocates too, but the heap
/// changes nothing between blocks that are in use.
#[cfg(target_os = "none")]
fn with_margins(width: u16, height: u16) -> (Surface, [Vec<u8>; 2]) {
    const MOST_OVERHEAD: usize = 48;
    let touch = |low: &[u8], high: &[u8]| {
        (high.as_ptr() as usize).wrapping_sub(low.as_ptr_range().end as usize) <= MOST_OVERHEAD
    };
    let mut misplaced = Vec::new();
    loop {
        let below = alloc::vec![0xA5; MARGIN];
        let surface = Surface::new(width, height);
        let above = alloc::vec![0xA5; MARGIN];
        if touch(&below, surface.pixels()) && touch(surface.pixels(), &above) {
            return (surface, [below, above]);
        }
        // A large surface fits few holes, so it is the small blocks that must be kept out of them.
        // One that has a block after it would leave a new hole, though, perhaps every time.
        let is_small = surface.pixels().len() < 4 * MARGIN;
        let plug = (is_small || touch(surface.pixels(), &above)).then_some(surface);
        misplaced.push((below, plug, above));
    }
}

#[cfg(not(target_os = "none"))]
fn with_margins(width: u16, height: u16) -> (Surface, [Vec<u8>; 2]) {
    (Surface::new(width, height), Default::default())
}

#[cfg(not(target_os = "none"))]
mod padded {
    use super::MARGIN;
    use std::alloc::{GlobalAlloc, Layout, System};

    /// Leaves a margin on both sides of each block.
    struct Padded;

    #[global_allocator]
    static ALLOCATOR: Padded = Padded;

    fn padded(layout: Layout) -> (Layout, usize) {
        let margin = MARGIN.max(layout.align());
        let whole = Layout::from_size_align(layout.size() + 2 * margin, layout.align());
        (whole.unwrap_or_else(|_| std::process::abort()), margin)
    }

    // SAFETY: each block lies within one of the system's, at a multiple of its alignment.
    unsafe impl GlobalAlloc for Padded {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            let (whole, margin) = padded(layout);
            // SAFETY: the layout is not empty, and what is written is within it.
            unsafe {
                let start = System.alloc(whole);
                if start.is_null() {
                    return start;
                }
                start.write_bytes(0xA5, whole.size());
                start.add(margin)
            }
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            let (whole, margin) = padded(layout);
            // SAFETY: `alloc` got this block from the system, with this layout.
            unsafe { System.dealloc(block.sub(margin), whole) }
        }
    }
}
