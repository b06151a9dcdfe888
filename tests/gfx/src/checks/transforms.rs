//! Scaled and turned images.

use crate::{Plain, Random, Stage};
use alloc::vec;
use mode13_gfx::*;

pub fn scaled(random: &mut Random) {
    let (mut stage, image) = (Stage::new(random), random.image());
    for _ in 0..3 {
        let mut area = random.area(stage.clip());
        if random.one_in(3) {
            let times = random.between(1, 4);
            let (width, height) = (image.width() * times, image.height() * times);
            let at = stage.place(random, width, height);
            area = Rect::new(at.x, at.y, width, height);
        }
        stage.check(
            format_args!("{:?} over {area:?}", image.bounds()),
            |plain| plain.draw_scaled(&image, area),
            |surface| surface.draw_scaled(&image, area),
        );
    }
    let (width, height) = (random.between(0, 40), random.between(0, 20));
    let mut plain = Plain::new(width, height, vec![TRANSPARENT; (width * height) as usize]);
    plain.draw_scaled(&image, Rect::new(0, 0, width, height));
    assert!(image.scaled(width as u16, height as u16).pixels() == plain.pixels());
}

fn angle(random: &mut Random) -> Angle {
    match random.one_in(3) {
        true => Angle((random.between(0, 7) * 0x2000 + random.between(-1, 1)) as u16),
        false => Angle(random.bits() as u16),
    }
}

fn turn(stage: &mut Stage, image: &Image, centre: Point, angle: Angle, percent: u16) {
    // Nothing need show farther than this from the centre.
    let is_near = |a: i32, b: i32| a.abs_diff(b) < 11_000;
    let clip = stage.clip();
    let reach = (image.width() + image.height()) as u32 * u32::from(percent) / 100;
    if reach > 16_000 && !(is_near(centre.x, clip.x) && is_near(centre.y, clip.y)) {
        return;
    }
    stage.check(
        format_args!("{:?} at {centre:?}, {angle:?}, {percent}%", image.bounds()),
        |plain| plain.draw_rotated(image, centre, angle, percent),
        |surface| match percent {
            100 => surface.draw_rotated(image, centre, angle),
            _ => surface.draw_rotated_scaled(image, centre, angle, percent),
        },
    );
}

pub fn rotated(random: &mut Random) {
    let (mut stage, image) = (Stage::new(random), random.image());
    for _ in 0..2 {
        let centre = stage.place(random, 16, 16) + Point::new(8, 8);
        turn(&mut stage, &image, centre, angle(random), 100);
    }
}

pub fn rotated_scaled(random: &mut Random) {
    let (mut stage, image) = (Stage::new(random), random.image());
    let percent = match random.between(0, 3) {
        0 => random.pick(&[0, 1, 2, 99, 101, 400, 401, 10_000, u16::MAX]),
        1 => random.bits() as u16 >> random.between(0, 8),
        _ => random.between(10, 420) as u16,
    };
    let angle = angle(random);
    let mut centre = stage.place(random, 16, 16) + Point::new(8, 8);
    if random.one_in(2) {
        // Brings a corner into view, which is where a bound on the picture would cut it.
        let [x, y] =
            [image.width(), image.height()].map(|size| i64::from(size) * i64::from(percent));
        let (cos, sin) = (i64::from(angle.cos()), i64::from(angle.sin()));
        let [x, y] = [x * cos - y * sin, x * sin + y * cos].map(|it| ((it / 200) >> 16) as i32);
        centre -= Point::new(x, y);
    }
    turn(&mut stage, &image, centre, angle, percent);
}

/// The longest images that may be turned, whose coordinates come nearest to overflowing.
pub fn rotated_long(random: &mut Random) {
    let mut stage = Stage::new(random);
    let (long, short) = (random.pick(&[4000, 16_383, 16_384]), random.between(1, 2));
    let image = match random.one_in(2) {
        true => random.image_of(long, short),
        false => random.image_of(short, long),
    };
    for percent in [
        1,
        random.between(2, 30) as u16,
        random.pick(&[100, 150, u16::MAX]),
    ] {
        let aside = random.pick(&[0, 100, 1000, 8000]);
        let aside = Point::new(random.between(-aside, aside), random.between(-aside, aside));
        let centre = stage.place(random, 1, 1) + aside;
        turn(&mut stage, &image, centre, angle(random), percent);
    }
}
