//! Pixels, rectangles and lines, and the record of changes.

use crate::{Random, Stage};
use alloc::vec::Vec;
use mode13_gfx::*;

pub fn rectangles(random: &mut Random) {
    let mut stage = Stage::new(random);
    let (clip, color) = (stage.clip(), random.color());
    for _ in 0..4 {
        let area = random.area(clip);
        stage.check(
            format_args!("{area:?}"),
            |plain| plain.fill_rect(area, color),
            |surface| surface.fill_rect(area, color),
        );
    }
    stage.check(
        format_args!("clear"),
        |plain| plain.fill_rect(clip, color),
        |surface| surface.clear(color),
    );
}

/// Up to and past the number of changes that a surface keeps apart.
pub fn pixels(random: &mut Random) {
    let mut stage = Stage::new(random);
    let count = random.pick(&[1, 20, 510, 511, 512, 513, 1000]);
    let points: Vec<_> = (0..count)
        .map(|_| (stage.place(random, 1, 1), random.color()))
        .collect();
    stage.check(
        format_args!("{count} pixels"),
        |plain| {
            points
                .iter()
                .for_each(|&(at, color)| plain.set(at.x.into(), at.y.into(), color))
        },
        |surface| {
            points
                .iter()
                .for_each(|&(at, color)| surface.set_pixel(at, color))
        },
    );
}

pub fn lines(random: &mut Random) {
    let mut stage = Stage::new(random);
    for _ in 0..6 {
        let (near, color) = (stage.place(random, 1, 1), random.color());
        let far = Point::new(random.extreme(), random.extreme());
        let short = Point::new(random.between(-9, 9), random.between(-9, 9));
        let (from, to) = match random.between(0, 7) {
            0 => (near, far),
            1 => (far, near),
            // Both ends are far off, and the line passes through the clip.
            2 | 3 => (near + far, near - far),
            4 => (near - short, near + short + short),
            _ => (near, stage.place(random, 1, 1)),
        };
        stage.check(
            format_args!("{from:?} to {to:?}"),
            |plain| plain.draw_line(from, to, color),
            |surface| surface.draw_line(from, to, color),
        );
    }
}
