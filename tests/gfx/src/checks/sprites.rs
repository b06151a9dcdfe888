//! Animation, flips and collision.

use crate::{Random, Stage, flipped};
use alloc::vec::Vec;
use mode13_gfx::{Flip, Frame, Image, Playback, Point, Pose, Rect, Sprite, Surface, TRANSPARENT};

fn image(random: &mut Random) -> Image {
    let (width, height) = (random.between(0, 16), random.between(0, 16));
    random.image_of(width, height)
}

fn sprite(random: &mut Random) -> Sprite {
    let playback = random.pick(&[Playback::Forward, Playback::PingPong, Playback::Once]);
    let frames = (0..random.between(1, 5)).map(|_| Frame {
        image: image(random),
        offset: Point::new(random.between(-8, 8), random.between(-8, 8)),
        duration_ms: random.between(0, 4) as u32,
    });
    Sprite::new(frames.collect(), playback).unwrap()
}

pub fn timing(random: &mut Random) {
    let sprite = sprite(random);
    let last = sprite.frames().len() - 1;
    let mut order: Vec<usize> = (0..=last).collect();
    if sprite.playback() == Playback::PingPong {
        order.extend((1..last).rev());
    }
    let lasting = |index: usize| (0..sprite.frames()[index].duration_ms).map(move |_| index);
    let by_ms: Vec<usize> = order.into_iter().flat_map(lasting).collect();
    assert_eq!(sprite.duration_ms() as usize, by_ms.len());
    for ms in (0..70).chain([u32::MAX]) {
        let expected = match sprite.playback() {
            Playback::Once => by_ms.get(ms as usize).map_or(last, |&index| index),
            _ => (ms as usize)
                .checked_rem(by_ms.len())
                .map_or(0, |at| by_ms[at]),
        };
        assert_eq!(sprite.index_at(ms), expected, "at {ms} ms of {by_ms:?}");
    }
}

/// A flipped sprite looks like a flipped picture of the sprite, taken about its pivot.
pub fn flips(random: &mut Random) {
    let (mut sprite, flip, ms) = (sprite(random), random.flip(), random.bits() % 20);
    let first = &sprite.frames()[0];
    let mut pivot = first.image.at(first.offset).bounds();
    // Only then does a turned picture lie on whole pixels.
    let can_turn = (pivot.width + pivot.height) % 2 == 0;
    if random.one_in(2) || flip.contains(Flip::DIAGONAL) && !can_turn {
        let size = random.between(0, 5);
        pivot = Rect::new(random.between(-5, 5), random.between(-5, 5), size, size);
        sprite = sprite.flipping_in(pivot);
    }
    let height = 80 + pivot.height % 2;
    let width = 80 + pivot.width % 2;
    let inset = Point::new((width - pivot.width) / 2, (height - pivot.height) / 2) - pivot.origin();
    let mut picture = Surface::new(width as u16, height as u16);
    let frame = sprite.frame_at(ms);
    picture.draw(&frame.image, inset + frame.offset);
    let picture = flipped(&picture.into(), flip);

    let mut stage = Stage::new(random);
    let at = stage.place(random, 8, 8);
    stage.check(
        format_args!("{flip:?} in {pivot:?} at {at:?}"),
        |plain| plain.draw(&picture, at - inset),
        |surface| match flip {
            Flip::NONE => surface.draw_sprite(&sprite, at, ms),
            _ => surface.draw_pose(sprite.pose(at, ms, flip)),
        },
    );
}

pub fn collisions(random: &mut Random) {
    let (sprite, image) = (sprite(random), image(random));
    let here = Point::new(random.place(0, 9, 1), random.place(0, 9, 1));
    let one = sprite.pose(here, random.bits(), random.flip());
    let (width, height) = (image.width(), image.height());
    let near = Point::new(
        random.place(0, one.image.width(), width),
        random.place(0, one.image.height(), height),
    );
    let other = image.flipped(random.flip()).at(one.corner + near);

    let is_drawn = |pose: Pose, x: i64, y: i64| {
        let inside = |at: i64, corner: i32| (at - i64::from(corner)).clamp(-1, 99) as i32;
        let at = (inside(x, pose.corner.x), inside(y, pose.corner.y));
        pose.image.pixel(at).is_some_and(|it| it != TRANSPARENT)
    };
    let from = |start: i32| i64::from(start)..i64::from(start) + 16;
    let expected = from(one.corner.y)
        .any(|y| from(one.corner.x).any(|x| is_drawn(one, x, y) && is_drawn(other, x, y)));
    assert_eq!(one.collides(other), expected, "{one:?} {other:?}");
    assert_eq!(other.collides(one), expected, "{other:?} {one:?}");
}
