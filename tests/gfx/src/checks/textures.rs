//! Textured columns and spans, scaled parts and billboards, lights, and access to rows.

use crate::{Plain, Random, Stage};
use alloc::vec::Vec;
use core::ops::Range;
use mode13_core::math::{Fixed, Vec2};
use mode13_gfx::*;

/// An image, and a way to show it.
pub struct Look {
    pub image: Image,
    light: Option<[u8; 256]>,
    is_opaque: bool,
}

impl Look {
    pub fn new(random: &mut Random) -> Self {
        let image = match random.between(0, 4) {
            0 | 1 => {
                let across = random.between(0, 9);
                let down = random.between(0, 9 - across);
                random.image_of(1 << across, 1 << down)
            }
            _ => random.image(),
        };
        let light = random.one_in(2).then(|| {
            let mut table = [0; 256];
            random.fill(&mut table);
            table
        });
        Self {
            image,
            light,
            is_opaque: random.one_in(3),
        }
    }

    pub fn texture(&self) -> Texture<'_> {
        let mut texture = Texture::new(&self.image);
        if let Some(table) = &self.light {
            texture = texture.lit(table);
        }
        if self.is_opaque {
            texture = texture.opaque();
        }
        texture
    }

    /// What a pixel of the repeating texture shows.
    fn texel(&self, u: i64, v: i64) -> Option<u8> {
        let wrap = |place: i64, size: i32| match i32::try_from(place) {
            Ok(place) => place.checked_rem_euclid(size),
            Err(_) => Some(place.checked_rem_euclid(size.into())? as i32),
        };
        let at = (wrap(u, self.image.width())?, wrap(v, self.image.height())?);
        let pixel = self.image.pixel(at)?;
        (self.is_opaque || pixel != TRANSPARENT)
            .then(|| (self.light.as_ref()).map_or(pixel, |table| table[usize::from(pixel)]))
    }

    /// The logarithms of the sides, if places on it are kept in 65,536ths of those.
    fn shifts(&self, stays_inside: bool) -> Option<[u32; 2]> {
        let sides = [self.image.width() as u32, self.image.height() as u32];
        let fits =
            |side: &u32| (side.is_power_of_two() || stays_inside) && (1..=256).contains(side);
        sides
            .iter()
            .all(fits)
            .then(|| sides.map(|side| side.next_power_of_two().ilog2()))
    }

    /// What shows after `count` steps, in 16.16 fixed point. `round` divides a step by a unit.
    pub fn along(
        &self,
        at: [i32; 2],
        step: [i32; 2],
        count: i64,
        stays_inside: bool,
        round: fn(i64, i64) -> i64,
    ) -> Option<u8> {
        let Some([across, down]) = self.shifts(stays_inside) else {
            let moved = |axis: usize| (i64::from(at[axis]) + count * i64::from(step[axis])) >> 16;
            return self.texel(moved(0), moved(1));
        };
        // The two share a word, so u takes a 65,536th of a side each time that v wraps.
        let v = i64::from(at[1] >> down & 0xFFFF)
            + count * i64::from(round(step[1].into(), 1 << down) as i16);
        let u = i64::from(at[0] >> across) + count * round(step[0].into(), 1 << across) + (v >> 16);
        self.texel((u & 0xFFFF) << across >> 16, (v & 0xFFFF) << down >> 16)
    }
}

/// Places in or about `start..end`, which may be none, or very many.
fn range(random: &mut Random, start: i32, end: i32) -> Range<i32> {
    let area = random.area(Rect::new(start, 0, end - start, 1));
    match random.between(0, 15) {
        0 => random.extreme()..random.extreme(),
        1 | 2 => start - random.between(0, 400)..end + random.between(0, 400),
        _ => area.x..area.right(),
    }
}

/// A coordinate or a step in 16.16 fixed point.
fn number(random: &mut Random, most: i32) -> i32 {
    match random.between(0, 9) {
        0 => random.extreme(),
        1 => random.between(-2, 2) << 16,
        _ => random.between(-most << 16, most << 16) >> random.between(0, 3),
    }
}

/// A stage that is often taller than it is wide.
fn tall_stage(random: &mut Random) -> Stage {
    let (width, height) = (random.between(1, 9), random.between(1, 260));
    match random.one_in(3) {
        true => Stage::new(random),
        false => Stage::sized(random, width as u16, height as u16),
    }
}

/// Gives `shade` the index among `rows` of each visible pixel of a column.
fn shade_column(plain: &mut Plain, x: i32, rows: &Range<i32>, shade: impl Fn(i64) -> Option<u8>) {
    plain.shade((x.into(), 0), (1, i32::MAX), |Point { y, .. }, _| {
        (rows.contains(&y)).then(|| shade(i64::from(y) - i64::from(rows.start)))?
    });
}

pub fn columns(random: &mut Random) {
    let (mut stage, look) = (tall_stage(random), Look::new(random));
    let (clip, height) = (stage.clip(), i64::from(look.image.height()));
    for _ in 0..2 {
        let (x, u) = (stage.place(random, 1, 1).x, number(random, 99) >> 16);
        let mut rows = range(random, clip.y, clip.bottom());
        if random.one_in(2) {
            // Each range of magnifications has a loop of its own.
            let size = (height as i32 * random.between(6, 20)) << random.between(0, 3) >> 3;
            rows.start = stage.place(random, 1, size).y;
            rows.end = rows.start.saturating_add(size);
        }
        let size = i64::from(rows.end) - i64::from(rows.start);
        let texel = |index| look.texel(u.into(), index * height / size);
        stage.check(
            format_args!("column {u} of {:?} at {x}, {rows:?}", look.image.bounds()),
            |plain| shade_column(plain, x, &rows, texel),
            |surface| surface.draw_column(look.texture(), u, x, rows.clone()),
        );
        let (v, step) = (Fixed(number(random, 300)), Fixed(number(random, 3)));
        let texel =
            |index| look.texel(u.into(), (i64::from(v.0) + index * i64::from(step.0)) >> 16);
        stage.check(
            format_args!(
                "{:?} at {x}, {rows:?}, {v:?} by {step:?}",
                look.image.bounds()
            ),
            |plain| shade_column(plain, x, &rows, texel),
            |surface| surface.draw_column_tiled(look.texture(), u, x, rows.clone(), v, step),
        );
    }
}

pub fn spans(random: &mut Random) {
    let (mut stage, look) = (Stage::new(random), Look::new(random));
    let clip = stage.clip();
    for _ in 0..2 {
        let (y, columns) = (
            stage.place(random, 1, 1).y,
            range(random, clip.x, clip.right()),
        );
        let [at, step] = [300, 3].map(|most| [number(random, most), number(random, most)]);
        // Rounded steps count from the surface's edge, if the span starts before that.
        let start = look
            .shifts(false)
            .map_or(columns.start, |_| columns.start.max(0));
        let skipped = start.wrapping_sub(columns.start);
        let first = [0, 1].map(|axis| at[axis].wrapping_add(skipped.wrapping_mul(step[axis])));
        let texel = |Point { x, .. }, _| {
            let (count, round) = (i64::from(x) - i64::from(start), |step: i64, unit: i64| {
                (step + unit / 2).div_euclid(unit)
            });
            (columns.contains(&x)).then(|| look.along(first, step, count, false, round))?
        };
        let [at, by] = [at, step].map(|[u, v]| Vec2::new(Fixed(u), Fixed(v)));
        stage.check(
            format_args!(
                "{:?} at {columns:?}, {y}, {at:?} by {by:?}",
                look.image.bounds()
            ),
            |plain| plain.shade((0, y.into()), (i32::MAX, 1), texel),
            |surface| surface.draw_span(look.texture(), columns.clone(), y, at, by),
        );
    }
}

/// Gives `shade` each pixel's place on the surface, and what `part` of an image shows there.
fn scale(
    plain: &mut Plain,
    image: &Image,
    part: Rect,
    area: Rect,
    shade: impl Fn(i32, u8) -> Option<u8>,
) {
    let source = |start: i32, place: i32, own: i32, size: i32| {
        i32::try_from(i64::from(start) + i64::from(place) * i64::from(own) / i64::from(size)).ok()
    };
    let corner = (area.x.into(), area.y.into());
    plain.shade(corner, (area.width, area.height), |place, _| {
        let x = source(part.x, place.x, part.width, area.width)?;
        let y = source(part.y, place.y, part.height, area.height)?;
        let pixel = image.pixel((x, y)).filter(|_| !part.is_empty())?;
        (pixel != TRANSPARENT).then(|| shade(area.x + place.x, pixel))?
    });
}

pub fn scaled_parts(random: &mut Random) {
    let (mut stage, image) = (tall_stage(random), random.image());
    let (mut part, mut area) = (random.area(image.bounds()), random.area(stage.clip()));
    if random.one_in(2) {
        (part.width, area.width) = (1, random.between(1, 9));
    }
    stage.check(
        format_args!("{part:?} of {:?} over {area:?}", image.bounds()),
        |plain| scale(plain, &image, part, area, |_, pixel| Some(pixel)),
        |surface| surface.draw_part_scaled(&image, part, area),
    );
    let height = random.between(0, 70);
    let slice = random.image_of(1, height);
    stage.check(
        format_args!("1x{height} over {area:?}"),
        |plain| plain.draw_scaled(&slice, area),
        |surface| surface.draw_scaled(&slice, area),
    );
}

pub fn billboards(random: &mut Random) {
    let (mut stage, Look { image, light, .. }) = (Stage::new(random), Look::new(random));
    let (area, mut wall) = (random.area(stage.clip()), 0);
    let walls: Vec<i32> = (0..random.pick(&[0, 30, 320, 700]))
        .map(|_| {
            if random.one_in(6) {
                wall = random.between(0, 3);
            }
            wall
        })
        .collect();
    let shade = |x: i32, pixel: u8| {
        let shows = walls.get(x as usize).is_none_or(|&wall| wall >= 1);
        shows.then(|| {
            light
                .as_ref()
                .map_or(pixel, |table| table[usize::from(pixel)])
        })
    };
    stage.check(
        format_args!("{:?} over {area:?}", image.bounds()),
        |plain| scale(plain, &image, image.bounds(), area, shade),
        |surface| surface.draw_billboard(&image, area, 1, &walls, light.as_ref()),
    );
}

pub fn rows(random: &mut Random) {
    let mut stage = tall_stage(random);
    let (area, clip) = (random.area(stage.clip()), stage.clip());
    let change = |x: i32, y: i32, pixel: u8| pixel ^ (x + 3 * y) as u8;
    stage.check(
        format_args!("the rows of {area:?}"),
        |plain| {
            let (corner, size) = ((area.x.into(), area.y.into()), (area.width, area.height));
            plain.shade(corner, size, |place, pixel| {
                Some(change(area.x + place.x, area.y + place.y, pixel))
            });
        },
        |surface| {
            for (start, row) in surface.edit_rows(area) {
                for (x, pixel) in (start.x..).zip(row) {
                    *pixel = change(x, start.y, *pixel);
                }
            }
        },
    );
    let (mut surface, mut changes) = (Surface::new(clip.width as u16, 9), Vec::new());
    surface.take_changes(drop);
    drop(surface.edit_rows(area));
    surface.take_changes(|change| changes.push(change));
    assert_eq!(changes, area.intersection(surface.bounds()).as_slice());
}
