//! Images at their own size.

use crate::{Plain, Random, Stage, flipped, stage::PATIENCE};
use alloc::vec::Vec;
use mode13_gfx::*;

/// Draws one image at several places, so that code made at one is cut at another.
fn at_places(
    random: &mut Random,
    reference: impl Fn(&mut Plain, &Image, Point),
    draw: impl Fn(&mut Surface, &Image, Point),
) {
    let (mut stage, image) = (Stage::new(random), random.image());
    let (width, height) = (image.width(), image.height());
    for _ in 0..4 {
        let at = stage.place(random, width, height);
        stage.check(
            format_args!("{width}x{height} at {at:?}"),
            |plain| reference(plain, &image, at),
            |surface| draw(surface, &image, at),
        );
    }
}

pub fn masked(random: &mut Random) {
    at_places(random, Plain::draw, |to, image, at| to.draw(image, at));
}

pub fn opaque(random: &mut Random) {
    at_places(random, Plain::draw_opaque, |to, image, at| {
        to.draw_opaque(image, at)
    });
}

/// An image that is often cut at a side gets code for that, which writes past the cut and mends it.
pub fn cut_at_a_side(random: &mut Random) {
    let mut stage = Stage::new(random);
    let clip = stage.clip();
    let width = random.pick(&[40, 40, 40, clip.width + 4]);
    let width = random.between((width - 39).max(2), width.max(2));
    let height = random.between(1, clip.height.clamp(1, 8));
    let image = random.image_of(width, height);
    for repeats in [PATIENCE / 2, 1, 1, 1, 1, 1] {
        let x = random.pick(&[clip.x, clip.right()]) - random.between(1, width - 1);
        let last = clip.y.max(clip.bottom() - height);
        let any = random.between(clip.y, last);
        let at = Point::new(x, random.pick(&[clip.y, last, any, any]));
        stage.check(
            format_args!("{width}x{height} at {at:?}"),
            |plain| plain.draw(&image, at),
            |surface| (0..repeats).for_each(|_| surface.draw(&image, at)),
        );
    }
}

pub fn flips(random: &mut Random) {
    let (first, second) = (random.flip(), random.flip());
    at_places(
        random,
        |plain, image, at| plain.draw(&flipped(&flipped(image, first), second), at),
        |to, image, at| to.draw(image.flipped(first).flipped(second), at),
    );
}

pub fn recolored(random: &mut Random) {
    let mut table = [0; 256];
    random.fill(&mut table);
    at_places(
        random,
        |plain, image, at| plain.draw_mixed(image, at, |own, _| table[usize::from(own)]),
        |to, image, at| to.draw_recolored(image, at, &table),
    );
    // Code looks a colour up only when it differs from the one before.
    let few = core::array::from_fn(|color| [1, 127, 128, 255][color % 4]);
    at_places(
        random,
        |plain, image, at| {
            plain.draw_mixed(&image.recolored(&few), at, |own, _| table[usize::from(own)]);
        },
        |to, image, at| {
            let image = image.recolored(&few);
            (0..2).for_each(|_| to.draw_recolored(&image, at, &table));
        },
    );
    let image = random.image();
    let expected = image.pixels().iter().map(|&own| match own {
        TRANSPARENT => TRANSPARENT,
        _ => table[usize::from(own)],
    });
    assert!(expected.eq(image.recolored(&table).pixels().iter().copied()));
}

pub fn blended(random: &mut Random) {
    let salt = random.color();
    let blend = |own: u8, covered: u8| own.rotate_left(3).wrapping_add(covered ^ salt);
    let table = BlendTable::from_fn(blend);
    for _ in 0..3 {
        at_places(
            random,
            |plain, image, at| plain.draw_mixed(image, at, blend),
            |to, image, at| to.draw_blended(image, at, &table),
        );
    }
}

/// A part of an image, and a place for it.
fn part_and_place(random: &mut Random, stage: &Stage, image: &Image) -> (Rect, Point) {
    let part = random.area(image.bounds());
    let at = stage.place(random, part.width.clamp(0, 400), part.height.clamp(0, 400));
    // This brings the image into view even when the part starts far from it.
    (
        part,
        if random.one_in(4) {
            at + part.origin()
        } else {
            at
        },
    )
}

pub fn parts(random: &mut Random) {
    let (mut stage, image) = (Stage::new(random), random.image());
    for opaque in [false, true, false, true] {
        let (part, at) = part_and_place(random, &stage, &image);
        stage.check(
            format_args!(
                "{part:?} of {:?} at {at:?}, opaque: {opaque}",
                image.bounds()
            ),
            |plain| plain.draw_part(&image, part, at, opaque),
            |surface| match opaque {
                true => surface.draw_part_opaque(&image, part, at),
                false => surface.draw_part(&image, part, at),
            },
        );
    }
}

pub fn surfaces(random: &mut Random) {
    let (mut stage, image) = (Stage::new(random), random.image());
    let mut source = Surface::new(image.width() as u16, image.height() as u16);
    source.pixels_mut().copy_from_slice(image.pixels());
    for _ in 0..2 {
        let at = stage.place(random, image.width(), image.height());
        stage.check(
            format_args!("{:?} at {at:?}", image.bounds()),
            |plain| plain.draw_opaque(&image, at),
            |surface| surface.copy_from(&source, at),
        );
        let (part, at) = part_and_place(random, &stage, &image);
        stage.check(
            format_args!("{part:?} of {:?} at {at:?}", image.bounds()),
            |plain| plain.draw_part(&image, part, at, true),
            |surface| surface.copy_part(&source, part, at),
        );
    }
}

/// A sheet keeps copies of its parts, up to a limit. Many here share a corner.
pub fn sheets(random: &mut Random) {
    let (mut stage, sheet) = (Stage::sized(random, 320, 24), random.image_of(64, 40));
    let (count, most) = random.pick(&[(4, 24), (40, 24), (600, 2)]);
    let mut parts = Vec::new();
    for _ in 0..count {
        let (x, y) = (random.between(0, 40), random.between(0, 16));
        let (x, y) = random.pick(&[(x, y), (x, y), (8, 0)]);
        let part = Rect::new(x, y, random.between(0, most), random.between(1, most));
        parts.push((part, stage.place(random, part.width, part.height)));
    }
    stage.check(
        format_args!("{count} parts"),
        |plain| {
            parts
                .iter()
                .for_each(|&(part, at)| plain.draw_part(&sheet, part, at, false))
        },
        |surface| {
            parts
                .iter()
                .for_each(|&(part, at)| surface.draw_part(&sheet, part, at))
        },
    );
}
