//! Random worlds, against a reference that tries every body on every other body and every tile.

mod common;

use common::Shaped;
use mode13_core::{Grid, Rect};
use std::collections::BTreeSet;
use {mode13_core::math::*, mode13_physics::*};

/// Start and end along each axis.
type Extent = [[i64; 2]; 2];
const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];

fn parts(vector: Vec2) -> [i64; 2] {
    [vector.x.0.into(), vector.y.0.into()]
}

fn extent(position: Vec2, size: Vec2) -> Extent {
    [0, 1].map(|axis| [parts(position)[axis], parts(position + size)[axis]])
}

fn overlap(a: Extent, b: Extent) -> bool {
    (0..2).all(|axis| a[axis][0] < b[axis][1] && b[axis][0] < a[axis][1])
}

fn meet(a: &Body, b: &Body) -> bool {
    a.mask & b.groups != 0 && b.mask & a.groups != 0
}

/// What a step should leave.
#[derive(Debug, Default, PartialEq)]
struct Outcome {
    /// Each body's position, blocked sides and tile flags.
    bodies: Vec<(Extent, [bool; 4], u8)>,
    contacts: BTreeSet<(BodyId, BodyId)>,
}

fn reference(world: &World, tiles: &[(Extent, u8)]) -> Outcome {
    let all: Vec<_> = world.iter().collect();
    let mut out = Outcome::default();
    (out.bodies).extend(
        all.iter()
            .map(|(_, it)| (extent(it.position, it.size), [false; 4], 0)),
    );
    for (index, &(id, body)) in all.iter().enumerate().filter(|(_, it)| !it.1.is_fixed) {
        let mut left = parts(body.velocity + world.gravity * i32::from(body.has_gravity));
        let size = parts(body.size);
        let is_steep = (0..2).all(|axis| left[axis].abs() > size[axis]);
        let more = (left[0].abs() / size[0]).min(left[1].abs() / size[1]) * i64::from(is_steep);
        for (stairs, axis) in (1..=more + 1).rev().flat_map(|it| [(it, 0), (it, 1)]) {
            let (own, wanted) = (out.bodies[index].0, left[axis] / stairs);
            let ahead = usize::from(wanted > 0);
            let swept = |length: i64| {
                let mut swept = own;
                swept[axis][ahead] += length * wanted.signum();
                swept
            };
            let gap = |other: Extent| {
                let gap = (other[axis][1 - ahead] - own[axis][ahead]) * wanted.signum();
                (overlap(swept(wanted.abs()), other) && !overlap(own, other)).then_some(gap)
            };
            let is_solid = |other: &Body| !body.is_sensor && !other.is_sensor;
            let others = (all.iter().zip(&out.bodies))
                .filter(|((other, it), _)| *other != id && meet(body, it))
                .map(|(&(id, other), it)| (id, it.0, gap(it.0).filter(|_| is_solid(other))));
            let free = (others.clone().filter_map(|it| it.2)).fold(wanted.abs(), i64::min);
            let is_landing = axis == 1 && wanted > 0 && !body.drops_through;
            let stopping = (1 + 2 * u8::from(is_landing)) * u8::from(body.hits_tiles);
            let walls = tiles.iter().filter(|it| it.1 & stopping != 0);
            let length = walls.filter_map(|it| gap(it.0)).fold(free, i64::min);
            for (other, place, gap) in others {
                if gap == Some(length) || overlap(swept(length), place) {
                    out.contacts.extend([(id, other), (other, id)]);
                }
            }
            let (place, blocked, flags) = &mut out.bodies[index];
            let felt = swept(length + i64::from(length < free));
            *flags = (tiles.iter().filter(|it| overlap(felt, it.0))).fold(*flags, |a, it| a | it.1);
            place[axis] = place[axis].map(|it| it + length * wanted.signum());
            blocked[2 * axis + ahead] |= length != wanted.abs();
            left[axis] = if length == wanted.abs() {
                left[axis] - wanted
            } else {
                0
            };
        }
    }
    out
}

fn any_body(random: &mut Random) -> Body {
    // Whole numbers make exact touches and ties common.
    let grain = if random.chance(1, 2) { !0 } else { !0xFFFF };
    let size = *random.pick(&[4, 12, 12, 12, 12, 12, 12, 900]).unwrap();
    let speed = *random.pick(&[0, 2, 2, 2, 9, 9, 300]).unwrap();
    let mut vector = |least, most| {
        let mut part = || Fixed(random.fixed(Fixed::new(least)..Fixed::new(most)).0 & grain);
        Vec2::new(part(), part())
    };
    let mut body = Body::new(vector(-30, 130), vector(1, size)).moving(vector(-speed, speed));
    body.bounce = Fixed::ratio(random.range(0..3), 2);
    (body.groups, body.mask) = (random.range(1..4) as u16, random.range(0..4) as u16);
    [body.is_fixed, body.is_sensor, body.drops_through] = [(); 3].map(|()| random.chance(1, 6));
    [body.has_gravity, body.hits_tiles] = [(); 2].map(|()| random.chance(5, 6));
    body
}

#[test]
fn steps_match_the_reference() {
    let mut contacts = 0;
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let (width, height) = (random.range(1..20), random.range(1..20));
        let mut listed = Vec::new();
        let grid = Grid::from_fn(12, 9, |at| {
            let flags = random.below(8) as u8 * u8::from(random.chance(1, 5));
            listed.push((Rect::new(at.x * width, at.y * height, width, height), flags));
            flags
        });
        let is_shaped = seed % 4 == 3;
        for _ in 0..20 * u32::from(is_shaped) {
            let [x, y, width, height] =
                [-40..140, -40..140, 1..30, 1..30].map(|range| random.range(range));
            listed.push((Rect::new(x, y, width, height), random.range(1..256) as u8));
        }
        listed.retain(|it| it.1 != 0);
        let map = Shaped(grid, (width as u16, height as u16), listed);
        let in_parts =
            |area: Rect| extent(area.origin().into(), Vec2::new(area.width, area.height));
        let listed: Vec<_> = map
            .2
            .iter()
            .map(|&(area, flags)| (in_parts(area), flags))
            .collect();
        let mut world = World::new((0, Fixed::ratio(random.range(0..3), 4)));
        let mut ids: Vec<_> = (0..1 + seed % 60)
            .map(|_| world.add(any_body(&mut random)))
            .collect();
        for step in 0..12 {
            world.remove(*random.pick(&ids).unwrap());
            ids.push(world.add(any_body(&mut random)));
            let expected = reference(&world, &listed);
            world.step(match is_shaped {
                true => Tiles::from(&map),
                false => Tiles::new(&map.0, width as u16, height as u16),
            });
            let mut got = Outcome::default();
            for (id, it) in world.iter() {
                let blocked = SIDES.map(|side| it.is_blocked(side));
                (got.bodies).push((extent(it.position, it.size), blocked, it.tile_flags()));
                assert!(
                    world
                        .contacts(id)
                        .all(|it| got.contacts.insert((id, it.other)))
                );
            }
            assert_eq!(got, expected, "seed {seed}, step {step}");
            contacts += got.contacts.len();
        }
    }
    assert!(contacts > 5000, "{contacts}");
}
