//! Sleep and slopes.

mod common;

use common::Shaped;
use mode13_core::{Grid, Rect, math::*};
use mode13_physics::*;

const GRAVITY: Vec2 = Vec2 {
    x: Fixed::ZERO,
    y: Fixed::ratio(1, 4),
};

#[test]
fn sleep_changes_nothing() {
    let mut slept = 0;
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let mut grid = Grid::from_fn(10, 6, |at| u8::from(at.y > 3));
        let mut worlds = [World::new(GRAVITY), World::new(GRAVITY)];
        let mut ids = Vec::new();
        for step in 0..500 {
            let (at, event) = (random.range(0..150), random.below(200));
            let id = random.pick(&ids).copied().unwrap_or_default();
            if event == 0 {
                grid.set((at / 16, 4), grid.get((at / 16, 4)) ^ 1);
            }
            let map = Shaped::of_cells(grid.clone(), 16);
            for (world, is_kept_awake) in worlds.iter_mut().zip([false, true]) {
                match event {
                    _ if step < 20 || event == 1 => {
                        ids.push(world.add(Body::new((at, -9 * step.min(20)), (8, 8))))
                    }
                    2 => _ = world.remove(id),
                    3 => _ = world.get_mut(id).map(|it| it.velocity.y = Fixed::new(-3)),
                    4 => world.gravity.y = Fixed::ratio(at % 4 - 1, 8),
                    _ => {}
                }
                if is_kept_awake {
                    ids.iter().for_each(|&id| _ = world.get_mut(id));
                }
                world.step(if seed % 3 == 0 {
                    (&map).into()
                } else {
                    Tiles::new(&grid, 16, 16)
                });
            }
            let [lazy, awake] = worlds.each_ref().map(|world| {
                let all = world.iter().map(|(id, body)| {
                    let mut contacts: Vec<_> = world.contacts(id).collect();
                    contacts.sort_by_key(|it| it.other);
                    (*body, contacts)
                });
                all.collect::<Vec<_>>()
            });
            assert_eq!(lazy, awake, "seed {seed}, step {step}");
            slept += ids.iter().filter(|&&id| worlds[0].is_asleep(id)).count();
            assert!(!ids.iter().any(|&id| worlds[1].is_asleep(id)));
        }
    }
    assert!(slept > 20_000, "{slept}");
}

/// Ground whose height, at each of 400 columns, is what `top` says.
fn ground(top: impl Fn(i32) -> i32) -> Shaped {
    let boxes = (0..400).map(|x| (Rect::new(x, top(x), 1, 900), 1));
    Shaped(Grid::new(0, 0), (16, 16), boxes.collect())
}

#[test]
fn a_walker_keeps_its_speed_and_its_feet_over_a_hill() {
    for (rise, run) in [(1, 3), (1, 1), (2, 1)] {
        for speed in [Fixed::ratio(1, 3), Fixed::ratio(-3, 2), Fixed::new(5)] {
            let hill = ground(|x| 300 - (100 - (x - 200).abs()).max(0) * rise / run);
            let start = if speed.0 > 0 { 60 } else { 330 };
            let mut body = Body::new((start, 284), (10, 16))
                .moving((speed, 0))
                .following_slopes();
            let mut highest = 284;
            for step in 1..=(Fixed::new(270) / speed.abs()).floor() {
                body.step(GRAVITY, &hill);
                assert!(
                    body.is_on_ground() && body.position.x == speed * step + start.into(),
                    "{body:?}"
                );
                highest = highest.min(body.position.y.floor());
            }
            assert_eq!(
                (highest, body.position.y.floor()),
                (284 - 100 * rise / run, 284)
            );
        }
    }
}

#[test]
fn a_cliff_stops_a_walker_and_a_jump_leaves_the_ground() {
    let cliff = ground(|x| 300 - 3 * (x - 99).max(0));
    let mut body = Body::new((80, 284), (10, 16)).following_slopes();
    for _ in 0..30 {
        body.velocity.x = Fixed::ONE;
        body.step(GRAVITY, &cliff);
    }
    assert!(body.is_blocked(Side::Right) && body.position == Vec2::new(90, 284));
    body.velocity.y = Fixed::new(-1);
    body.step(GRAVITY, &cliff);
    assert!(!body.is_on_ground());
}

#[test]
fn seen_from_above_a_body_slides_along_a_slant() {
    // The rise in each six columns, the push, and about how far right 60 steps go.
    for (rise, push, across) in [
        (6, (1, 0), 30),
        (6, (0, 1), -30),
        (2, (1, 0), 45),
        (2, (1, 1), 60),
        (6, (1, 1), 0),
        (0, (0, 1), 0),
    ] {
        let top = |x| 400 - x * rise / 6;
        let (wall, start) = (ground(top), Vec2::new(191, top(200) - 10));
        let mut body = Body::new(start, (10, 10)).following_slopes();
        for _ in 0..60 {
            body.velocity = push.into();
            body.step(Vec2::ZERO, &wall);
        }
        assert!(
            ((body.position - start).round().x - across).abs() <= 2,
            "{rise} {push:?}: {body:?}"
        );
    }
}

#[test]
fn slopes_lead_into_no_wall_and_no_other_body() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let heights: Vec<_> = (0..400)
            .scan(200, |y, _| {
                *y += random.range(-2..3);
                Some(*y)
            })
            .collect();
        let (map, mut world) = (
            ground(|x| heights[x as usize]),
            World::new(GRAVITY * (seed as i32 % 2)),
        );
        let ids = [0, 1, 2, 3, 4, 5]
            .map(|at| world.add(Body::new((180 + 7 * at, 120), (6, 6)).following_slopes()));
        for _ in 0..60 {
            for id in ids {
                world[id].velocity = Vec2::new(
                    random.fixed(Fixed::new(-4)..Fixed::new(4)),
                    random.range(0..6),
                );
            }
            world.step(&map);
            let walls = map
                .2
                .iter()
                .map(|(at, _)| Body::new(at.origin(), (at.width, at.height)));
            let all: Vec<_> = ids.iter().map(|&id| world[id]).chain(walls).collect();
            let is_before = |a: &Body, b: &Body| {
                a.position.x + a.size.x <= b.position.x || a.position.y + a.size.y <= b.position.y
            };
            for (index, a) in all[..6].iter().enumerate() {
                assert!(
                    all[index + 1..]
                        .iter()
                        .all(|b| is_before(a, b) || is_before(b, a)),
                    "{seed}"
                );
            }
        }
    }
}
