//! Outlines, ellipses and polygons, against a test of each pixel's centre.

use crate::{Random, Stage};
use alloc::vec::Vec;
use mode13_gfx::{BlendTable, Point, Rect, Surface};

/// Checks a shape, and its outline: its pixels that have a neighbour outside it.
fn check_both(
    stage: &mut Stage,
    what: core::fmt::Arguments,
    is_inside: impl Fn(i64, i64) -> bool,
    fill: impl FnMut(&mut Surface),
    outline: impl FnMut(&mut Surface),
) {
    let inside = |at: Point, (x, y)| is_inside(i64::from(at.x) + x, i64::from(at.y) + y);
    let filled = |at, _| inside(at, (0, 0)).then_some(7);
    stage.check(what, |plain| plain.shade_all(filled), fill);
    let outlined = |at, old| {
        let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        filled(at, old).filter(|_| !sides.iter().all(|&side| inside(at, side)))
    };
    stage.check(what, |plain| plain.shade_all(outlined), outline);
}

/// The references are slow, so most stages are small.
fn stage(random: &mut Random) -> Stage {
    if random.one_in(3) {
        return Stage::new(random);
    }
    let (width, height) = (random.between(1, 40), random.between(1, 40));
    Stage::sized(random, width as u16, height as u16)
}

pub fn outlines(random: &mut Random) {
    let mut stage = stage(random);
    let area = random.area(stage.clip());
    let within = |at: i64, start: i32, len: i32| (0..len.into()).contains(&(at - i64::from(start)));
    check_both(
        &mut stage,
        format_args!("{area:?}"),
        |x, y| within(x, area.x, area.width) && within(y, area.y, area.height),
        |surface| surface.fill_rect(area, 7),
        |surface| surface.draw_rect(area, 7),
    );
}

pub fn shades(random: &mut Random) {
    let mut stage = Stage::new(random);
    let (area, color) = (random.area(stage.clip()), random.color());
    let mix = |drawn: u8, covered: u8| drawn.wrapping_add(covered.wrapping_mul(5));
    let table = BlendTable::from_fn(mix);
    stage.check(
        format_args!("{area:?}"),
        |plain| plain.shade_all(|at, old| area.contains(at).then(|| mix(color, old))),
        |surface| surface.blend_rect(area, color, &table),
    );
}

pub fn circles(random: &mut Random) {
    let mut stage = stage(random);
    let radius = match random.between(0, 5) {
        0 => random.extreme(),
        1 => random.pick(&[254, 255, 256, 2000]),
        _ => random.between(-1, 20),
    };
    // Whatever the size, a point of the curve is usually in view.
    let (x, y) = random.pick(&[(0, 0), (5, 0), (0, -5), (3, 4), (-4, 3), (-3, -4)]);
    let reach = |fifths: i64| (i64::from(radius) * fifths / 5) as i32;
    let centre = stage.place(random, 1, 1) + Point::new(reach(x), reach(y));
    let is_inside = |x: i64, y: i64| {
        let (x, y) = (x - i64::from(centre.x), y - i64::from(centre.y));
        let radius = i64::from(radius);
        x.abs().max(y.abs()) <= radius && x * x + y * y <= radius * (radius + 1)
    };
    check_both(
        &mut stage,
        format_args!("radius {radius} about {centre:?}"),
        is_inside,
        |surface| surface.fill_circle(centre, radius, 7),
        |surface| surface.draw_circle(centre, radius, 7),
    );
}

pub fn ellipses(random: &mut Random) {
    let mut stage = stage(random);
    let mut area = random.area(stage.clip());
    if random.one_in(3) {
        let mut size = || {
            let any = random.extreme();
            random.pick(&[1, 2, 9, 511, 512, 513, 4096, 70_000, any])
        };
        let (width, height) = (size(), size());
        let (x, y) = random.pick(&[(0, 5), (5, 0), (10, 5), (5, 10), (1, 2), (8, 9)]);
        let part = |size: i32, tenths: i64| (i64::from(size) * tenths / 10) as i32;
        let corner = stage.place(random, 1, 1) - Point::new(part(width, x), part(height, y));
        area = Rect::new(corner.x, corner.y, width, height);
    }
    let is_inside = |x: i64, y: i64| {
        let (width, height) = (i64::from(area.width), i64::from(area.height));
        let across = 2 * (x - i64::from(area.x)) + 1 - width;
        let down = 2 * (y - i64::from(area.y)) + 1 - height;
        let square = |value: i64| i128::from(value) * i128::from(value);
        across.abs() < width
            && down.abs() < height
            && square(across * height) + square(down * width) <= square(width * height)
    };
    check_both(
        &mut stage,
        format_args!("{area:?}"),
        is_inside,
        |surface| surface.fill_ellipse(area, 7),
        |surface| surface.draw_ellipse(area, 7),
    );
}

pub fn polygons(random: &mut Random) {
    let count = random.pick(&[0, 1, 2, 3, 3, 3, 4, 4, 5, 6, 9, 64, 65]);
    let mut stage = match count {
        0..6 => stage(random),
        _ => Stage::sized(random, 16, 12),
    };
    let mut corner = |_| match random.one_in(8) {
        true => Point::new(random.extreme(), random.extreme()),
        false => stage.place(random, 6, 6),
    };
    let mut corners: Vec<Point> = (0..count).map(&mut corner).collect();
    if count > 1 && random.one_in(3) {
        // A side through the view, however far off its ends are.
        corners[1] = Point::new(9, 9) - corners[0];
    }
    let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
    let is_inside = |at: Point| {
        let crossing = sides().filter(|(a, b)| (a.y <= at.y) != (b.y <= at.y));
        let to_the_left = crossing.filter(|&(a, b)| {
            let (a, b) = if a.y < b.y { (a, b) } else { (b, a) };
            let gap = |from: i32, to: i32| i128::from(to) - i128::from(from);
            (2 * gap(a.y, at.y) + 1) * gap(a.x, b.x) <= (2 * gap(a.x, at.x) + 1) * gap(a.y, b.y)
        });
        to_the_left.count() % 2 == 1
    };
    stage.check(
        format_args!("fill {corners:?}"),
        |plain| plain.shade_all(|at, _| is_inside(at).then_some(7)),
        |surface| surface.fill_polygon(&corners, 7),
    );
    stage.check(
        format_args!("outline {corners:?}"),
        |plain| sides().for_each(|(&from, &to)| plain.draw_line(from, to, 7)),
        |surface| surface.draw_polygon(&corners, 7),
    );
}

/// Four triangles that meet inside a rectangle cover each of its pixels once.
pub fn neighbours(random: &mut Random) {
    let (width, height) = (random.between(1, 30), random.between(1, 30));
    let hub = (random.between(0, width), random.between(0, height));
    let corners = [(0, 0), (width, 0), (width, height), (0, height), (0, 0)];
    let mut covers = [0; 32 * 32];
    for side in corners.windows(2) {
        let mut surface = Surface::new(32, 32);
        surface.fill_polygon(&[side[0], side[1], hub], 1);
        for (count, pixel) in covers.iter_mut().zip(surface.pixels()) {
            *count += pixel;
        }
    }
    let mut whole = Surface::new(32, 32);
    whole.fill_rect(Rect::new(0, 0, width, height), 1);
    assert!(whole.pixels() == covers, "{width}x{height} about {hub:?}");
}
