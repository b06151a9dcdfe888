//! What a game relies on.

use mode13_core::Grid;
use {mode13_core::math::*, mode13_physics::*};

fn falling() -> World {
    World::new((0, Fixed::ratio(1, 4)))
}

#[test]
fn nothing_leaves_a_thin_room_at_any_speed() {
    let mut random = Random::new(1);
    let room = Grid::from_fn(50, 50, |at| u8::from(at.x % 49 == 0 || at.y == 0));
    let mut world = falling();
    world.add(Body::new((0, 49), (50, Body::MIN_SIZE)).fixed());
    let ids = [2, 9, 20, 31].map(|x| world.add(Body::new((x, x), (1, 2)).bouncing(Fixed::ONE)));
    for _ in 0..500 {
        let mut speed = || Fixed(random.bits() as i32 >> random.below(16));
        ids.iter()
            .for_each(|&id| world[id].velocity = Vec2::new(speed(), speed()));
        world.step(Tiles::new(&room, 1, 1));
        for at in ids.map(|id| world[id].position.floor()) {
            assert!(
                (1..=48).contains(&at.x) && (1..=47).contains(&at.y),
                "{at:?}"
            );
        }
    }
}

#[test]
fn a_fast_diagonal_shot_hits_what_is_on_its_line() {
    let mut world = World::default();
    let shot = world.add(Body::new((0, 0), (1, 1)).moving((900, 600)).sensor());
    let [on, off] = [(300, 200), (300, 0)].map(|at| world.add(Body::new(at, (1, 1)).fixed()));
    world.step(Tiles::NONE);
    assert!(world.touches(on, shot) && !world.touches(shot, off));
    assert_eq!(world[shot].position, Vec2::new(900, 600));
}

#[test]
fn a_one_way_tile_holds_only_from_above() {
    let ledge = Grid::from_fn(1, 3, |at| if at.y == 2 { 16 } else { 0 });
    let tiles = Tiles::new(&ledge, 16, 16).with_flags(0, 16);
    let mut world = falling();
    let hero = world.add(Body::new((0, 50), (8, 8)).moving((0, -5)));
    (0..60).for_each(|_| world.step(tiles));
    assert_eq!(
        (world[hero].rect().bottom(), world[hero].is_on_ground()),
        (32, true)
    );
    world[hero].drops_through = true;
    world.step(tiles);
    assert!(!world[hero].is_on_ground());
}

#[test]
fn a_bouncy_stack_comes_to_rest_in_either_order() {
    for heights in [[0, 20, 40, 60], [60, 40, 20, 0]] {
        let mut world = falling();
        world.add(Body::new((0, 100), (50, 1)).fixed());
        let half = Fixed::ratio(1, 2);
        let ids = heights.map(|y| world.add(Body::new((0, y), (10, 10)).bouncing(half)));
        (0..400).for_each(|_| world.step(Tiles::NONE));
        for (id, y) in ids.into_iter().zip(heights) {
            let body = world[id];
            assert_eq!(
                (body.position, body.velocity),
                (Vec2::new(0, 60 + y / 2), Vec2::ZERO)
            );
            assert!(body.is_on_ground());
        }
    }
}

#[test]
fn bodies_share_their_momentum() {
    for (bounce, speeds) in [(0, [2, 2]), (1, [0, 4])] {
        let mut world = World::default();
        let cue = world.add(
            Body::new((0, 0), (4, 4))
                .moving((4, 0))
                .bouncing(bounce.into()),
        );
        let ball = world.add(Body::new((6, 0), (4, 4)));
        world.step(Tiles::NONE);
        assert_eq!(
            [cue, ball].map(|id| world[id].velocity.x),
            speeds.map(Fixed::new)
        );
        let sides = [cue, ball].map(|id| world.contacts(id).next().unwrap().side);
        assert_eq!(sides, [Some(Side::Right), Some(Side::Left)]);
    }
}

#[test]
fn a_stale_id_names_nothing() {
    let (mut world, body) = (World::default(), Body::new((0, 0), (4, 4)));
    let [old, other] = [body; 2].map(|it| world.add(it));
    world.step(Tiles::NONE);
    assert!(world.touches(other, old) && world.remove(old).is_some());
    assert_eq!(world.get(BodyId::default()), None);
    let new = world.add(body);
    assert_eq!((world.remove(old), world.len()), (None, 2));
    assert!(
        [old, other, new]
            .iter()
            .all(|&id| world.contacts(id).count() == 0)
    );
    world.clear();
    world.add(body);
    assert_eq!((world.get(old), world.get(new)), (None, None));
}

#[test]
fn values_past_the_limits_overflow_nothing() {
    let mut random = Random::new(3);
    let grid = Grid::from_fn(9, 9, |at| (at.x ^ at.y) as u8);
    for size in [1, 300, 20_000, u16::MAX] {
        let mut vector = || {
            let mut part = || Fixed(*random.pick(&[i32::MIN, 0, 1 << 20, i32::MAX]).unwrap());
            Vec2::new(part(), part())
        };
        let mut world = World::new(vector());
        for _ in 0..12 {
            world.add(
                Body::new(vector(), vector())
                    .moving(vector())
                    .bouncing(vector().x),
            );
        }
        (0..3).for_each(|_| world.step(Tiles::new(&grid, size, size)));
        let edge = Body::MAX_POSITION + Body::MAX_SPEED;
        assert!(
            world
                .iter()
                .all(|(_, it)| it.position.x.abs().max(it.position.y.abs()) <= edge)
        );
    }
}
