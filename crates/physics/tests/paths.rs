//! Sight and paths in random maps, against plain references.

mod common;

use common::Shaped;
use mode13_core::{Grid, Point, Rect, math::*};
use mode13_physics::*;

fn any_grid(random: &mut Random) -> Grid<u8> {
    Grid::from_fn(14, 11, |_| u8::from(random.chance(1, 4)) | 4)
}

/// Whether a line meets a box that has been grown by a margin.
fn crosses([from, to]: [Vec2; 2], wall: Rect, margin: f64) -> bool {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for (from, to, start, end) in [
        (from.x, to.x, wall.x, wall.right()),
        (from.y, to.y, wall.y, wall.bottom()),
    ] {
        let [from, to] = [from, to].map(|it| f64::from(it.0) / 65536.0);
        let [a, b] = [f64::from(start) - margin, f64::from(end) + margin]
            .map(|it| (it - from) / (to - from));
        (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
    }
    enter < leave
}

#[test]
fn sight_matches_the_reference_both_ways() {
    let mut seen = 0;
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let size = *random.pick(&[1, 7, 16, 1500]).unwrap();
        let grid = Grid::from_fn(14, 11, |_| u8::from(random.chance(1, 12)));
        let map = Shaped::of_cells(grid, size);
        for _ in 0..100 {
            let grain = if random.chance(1, 2) { !0 } else { !0xFFFF };
            let reach = Fixed::new(-8 * i32::from(size))..Fixed::new(15 * i32::from(size));
            let mut part = || Fixed(random.fixed(reach.clone()).0 & grain);
            let line = [(); 2].map(|()| Vec2::new(part(), part()));
            let sees = Tiles::new(&map.0, size, size).sees(line[0], line[1]);
            assert_eq!(Tiles::from(&map).sees(line[1], line[0]), sees, "{line:?}");
            let is_hit = |margin| map.2.iter().any(|wall| crosses(line, wall.0, margin));
            assert!(
                if sees { !is_hit(-0.001) } else { is_hit(0.001) },
                "{seed}: {line:?}"
            );
            seen += u32::from(sees);
        }
    }
    assert!((1000..5000).contains(&seen), "{seen}");
}

#[test]
fn no_line_slips_between_corners() {
    for (parity, from, to) in [(1, (8, 8), (24, 24)), (0, (8, 24), (24, 8))] {
        let grid = Grid::from_fn(2, 2, |at| u8::from((at.x + at.y) % 2 == parity));
        assert!(!Tiles::new(&grid, 16, 16).sees(from, to));
    }
}

/// How far the body went to the path's end.
fn follow(mut path: Path, mut body: Body, tiles: Tiles, goal: Vec2) -> Fixed {
    let mut length = Fixed::ZERO;
    for _ in 0..2000 {
        body.velocity = path.steer(&body, Fixed::ratio(3, 2));
        let before = body.position;
        body.step(Vec2::ZERO, tiles);
        length += (body.position - before).length();
    }
    assert!(
        path.is_done() && body.center() == goal,
        "stuck at {body:?} on {path:?}"
    );
    length
}

#[test]
fn a_path_is_found_if_a_flood_finds_one_and_is_no_longer() {
    let mut found = 0;
    for seed in 0..150 {
        let mut random = Random::new(seed);
        let mut grid = any_grid(&mut random);
        let [start, end] = [(); 2].map(|()| Point::new(random.range(0..14), random.range(0..11)));
        [start, end].into_iter().for_each(|at| grid.set(at, 0));
        let mut flood = vec![(start, 0)];
        let mut next = 0;
        while let Some(&(at, steps)) = flood.get(next) {
            for to in [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|step| at + step.into()) {
                if Rect::new(0, 0, 14, 11).contains(to)
                    && grid.get(to) & 1 == 0
                    && flood.iter().all(|it| it.0 != to)
                {
                    flood.push((to, steps + 1));
                }
            }
            next += 1;
        }
        let (tiles, size) = (
            Tiles::new(&grid, 16, 16),
            Vec2::new(1, 1) * random.range(2..17),
        );
        let [from, goal] = [start, end].map(|at| Vec2::from(at * 16) + Vec2::new(8, 8));
        let body = Body::new(from - size / 2, size);
        let (path, steps) = (
            Path::find(tiles, &body, goal),
            flood.iter().find(|it| it.0 == end),
        );
        assert_eq!(path.is_some(), steps.is_some(), "{seed}");
        if let Some((path, &(_, steps))) = path.zip(steps) {
            assert!(
                follow(path, body, tiles, goal) <= Fixed::new(16 * steps + 12),
                "{seed}"
            );
            found += 1;
        }
    }
    assert!((100..150).contains(&found), "{found}");
}

#[test]
fn a_path_goes_round_thin_shapes_and_through_gaps_that_are_wide_enough() {
    // A fence between two columns of cells, with a gap of one cell and a far one of two.
    let fence = [(0, 16), (32, 64), (128, 48)].map(|(y, height)| (Rect::new(63, y, 2, height), 1));
    let map = Shaped(Grid::new(9, 11), (16, 16), fence.into());
    let goal = Vec2::new(112, 56);
    let length = |size: i32| {
        let body = Body::new((4, 30), (size, size));
        Path::find(&map, &body, goal).map(|path| follow(path, body, (&map).into(), goal).round())
    };
    let lengths = [12, 32, 33].map(length);
    assert!(
        matches!(lengths, [Some(100..130), Some(150..220), None]),
        "{lengths:?}"
    );
    let body = Body::new((4, 50), (12, 12));
    assert!(Path::find_within(&map, &body, goal, Rect::new(0, 32, 144, 64)).is_none());
    assert!(
        Path::find(&map, &body, (66, 56)).is_some() && Path::find(&map, &body, (64, 56)).is_none()
    );
}
