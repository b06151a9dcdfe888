//! The memory that generated code takes. Every check also ends with none in use.

use crate::{Random, Stage};
use alloc::vec::Vec;
use mode13_gfx::*;

/// Keeps copies of an image compiled until no more will be.
fn exhaust(random: &mut Random, size: u16, kept: &mut Vec<Image>) {
    let mut surface = Surface::new(320, size);
    let color = random.color().max(1);
    let stripes = Image::from_fn(size, size, |at| color * (at.x % 2) as u8);
    loop {
        let (image, before) = (stripes.clone(), code_memory());
        (0..3).for_each(|_| surface.draw(&image, (0, 0)));
        assert!(code_memory() <= CODE_MEMORY_LIMIT);
        if code_memory() == before {
            return;
        }
        kept.push(image);
    }
}

pub fn past_the_limit(random: &mut Random) {
    let mut kept = Vec::new();
    for size in [100, 30, 8, 2] {
        exhaust(random, size, &mut kept);
    }
    assert!(code_memory() > CODE_MEMORY_LIMIT * 9 / 10);
    for _ in 0..3 {
        super::images::masked(random);
        super::images::opaque(random);
        super::text::any_font(random);
        super::tilemaps::layers(random);
    }
    super::images::blended(random);

    // An image that was refused gets its code once there is room.
    let (mut stage, at) = (Stage::sized(random, 320, 32), Point::new(7, 0));
    let image = Image::from_fn(32, 32, |_| random.color());
    let mut check = || {
        let what = format_args!("with {} bytes of code", code_memory());
        stage.check(
            what,
            |plain| plain.draw(&image, at),
            |to| to.draw(&image, at),
        );
    };
    check();
    drop(kept);
    assert_eq!(code_memory(), 0);
    check();
    assert!(code_memory() > 0);
}

/// Code that was made on one surface serves on others, in every style, up to the largest image.
pub fn shared_between_surfaces(random: &mut Random) {
    let (width, height) = random.pick(&[(128, 128), (129, 128), (320, 51), (320, 200), (64, 64)]);
    let image = random.image_of(width, height);
    let mut stages = [
        Stage::sized(random, 320, 200),
        Stage::new(random),
        Stage::new(random),
    ];
    for stage in &mut stages {
        let at = stage.place(random, width, height);
        let what = format_args!("{width}x{height} at {at:?}");
        stage.check(
            what,
            |plain| plain.draw(&image, at),
            |to| to.draw(&image, at),
        );
        stage.check(
            what,
            |plain| plain.draw_opaque(&image, at),
            |to| to.draw_opaque(&image, at),
        );
    }
}
