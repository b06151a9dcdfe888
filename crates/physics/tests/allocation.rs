//! A steady step allocates nothing.

use mode13_gfx::Grid;
use mode13_physics::{math::*, physics::*};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<u32> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn stepping_and_replacing_bodies_allocates_nothing() {
    let room = Grid::from_fn(40, 25, |at| u8::from(at.x % 39 == 0 || at.y % 24 == 0));
    let (mut world, mut random) = (World::default(), Random::new(1));
    let mut ball = || {
        let body = Body::new((random.range(16..600), random.range(16..370)), (8, 8));
        body.moving(Vec2::from_angle(random.angle()) * 2)
            .bouncing(Fixed::ONE)
    };
    let mut ids = [(); 200].map(|()| world.add(ball()));
    let before = ALLOCATIONS.get();
    for index in (0..ids.len()).cycle().take(1000) {
        world.step(Tiles::new(&room, 16, 16));
        world.remove(ids[index]);
        ids[index] = world.add(ball());
    }
    assert!(before > 0 && ALLOCATIONS.get() == before);
}
