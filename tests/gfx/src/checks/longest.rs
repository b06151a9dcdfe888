//! Images and surfaces whose width or height takes all of 16 bits.

use crate::{Random, Stage};
use mode13_gfx::*;

fn size(random: &mut Random) -> (i32, i32) {
    let long = random.pick(&[0x8000, 0xFFFF]);
    random.pick(&[(long, 1), (1, long)])
}

fn draw_and_scale(random: &mut Random, stage: &mut Stage, image: &Image) {
    let (width, height) = (image.width(), image.height());
    let at = stage.place(random, width, height);
    let what = format_args!("{width}x{height} at {at:?}");
    stage.check(what, |plain| plain.draw(image, at), |to| to.draw(image, at));
    let [across, down] = [(); 2].map(|()| random.pick(&[9, 0xFFFF, 0x1_0000, 1 << 29]));
    let at = stage.place(random, across, down);
    let area = Rect::new(at.x, at.y, across, down);
    stage.check(
        format_args!("{width}x{height} over {area:?}"),
        |plain| plain.draw_scaled(image, area),
        |surface| surface.draw_scaled(image, area),
    );
}

pub fn images(random: &mut Random) {
    let (width, height) = size(random);
    let image = random.image_of(width, height);
    for _ in 0..3 {
        let mut stage = Stage::new(random);
        draw_and_scale(random, &mut stage, &image);
    }
}

pub fn surfaces(random: &mut Random) {
    let ((width, height), image) = (size(random), random.image());
    let mut stage = Stage::sized(random, width as u16, height as u16);
    draw_and_scale(random, &mut stage, &image);
    let area = Rect::new(width.min(2) - 1, height.min(2) - 1, width, height);
    stage.check(
        format_args!("{area:?}"),
        |plain| plain.fill_rect(area, 7),
        |surface| surface.fill_rect(area, 7),
    );
    let (from, to) = (Point::new(width - 1, height - 1), Point::new(0, 0));
    stage.check(
        format_args!("{from:?} to {to:?}"),
        |plain| plain.draw_line(from, to, 7),
        |surface| surface.draw_line(from, to, 7),
    );
}
