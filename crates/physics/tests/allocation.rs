//! A steady step allocates nothing.

use heap_calls::heap_calls;
use mode13_core::Grid;
use {mode13_core::math::*, mode13_physics::*};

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
    let before = heap_calls();
    for index in (0..ids.len()).cycle().take(1000) {
        world.step(Tiles::new(&room, 16, 16));
        world.remove(ids[index]);
        ids[index] = world.add(ball());
    }
    assert!(before > 0 && heap_calls() == before);
}
