//! What a platform game uses: a body with no world, lifts and forgiving jumps.

use mode13_core::{Grid, Rect};
use {mode13_core::math::*, mode13_physics::*};

const GRAVITY: (i32, Fixed) = (0, Fixed::ratio(1, 4));

#[test]
fn a_body_alone_moves_as_in_a_world() {
    let mut random = Random::new(7);
    let grid = Grid::from_fn(40, 40, |_| random.below(12).saturating_sub(9) as u8);
    let tiles = Tiles::new(&grid, 16, 16);
    let (mut world, mut body) = (World::new(GRAVITY), Body::new((300, 300), (10, 20)));
    let id = world.add(body);
    for _ in 0..2000 {
        body.velocity = Vec2::new(random.range(-25..26), random.range(-25..26));
        world[id].velocity = body.velocity;
        body.step(GRAVITY, tiles);
        world.step(tiles);
        assert_eq!(body, world[id]);
    }
}

#[test]
fn a_lift_carries_a_body_up_and_down_but_not_into_a_wall() {
    let wall = Grid::from_fn(4, 20, |cell| u8::from(cell.x == 3));
    let tiles = Tiles::new(&wall, 16, 16);
    for climb in [-1, 0, 1] {
        let lift = |step: i32| Rect::new(step, 100 + climb * step, 32, 4);
        let mut body = Body::new((20, 80), (10, 20));
        for step in 0..40 {
            body.step(GRAVITY, tiles);
            assert!(body.ride(lift(step), lift(step + 1), tiles) && body.is_on_ground());
        }
        assert_eq!(body.position, Vec2::new(38, 80 + climb * 40));
    }
}

#[test]
fn a_lift_lets_a_body_through_from_below() {
    let (lift, mut body) = (Rect::new(0, 100, 32, 4), Body::new((5, 82), (10, 20)));
    body.step(GRAVITY, Tiles::NONE);
    assert!(!body.ride(lift, lift, Tiles::NONE));
}

#[test]
fn a_jump_may_be_a_little_early_or_late() {
    let jumps = |presses: &[i32], ground: std::ops::Range<i32>| {
        let mut timer = JumpTimer::new(3, 2);
        let steps = (0..20).filter(|it| timer.step(presses.contains(it), ground.contains(it)));
        steps.collect::<Vec<_>>()
    };
    assert_eq!(jumps(&[2], 5..10), [5]);
    assert_eq!(jumps(&[1], 5..10), []);
    assert_eq!(jumps(&[11], 5..10), [11]);
    assert_eq!(jumps(&[12], 5..10), []);
    assert_eq!(jumps(&[10, 11], 5..10), [10]);
}
