//! The title picture: a lake at dusk, painted from the back to the front.

use crate::fonts::lettering;
use crate::picture::{Color, Picture, dithered, gradient, noise};

/// The size of the viewer's preview, so that it shows pixel for pixel.
const WIDTH: i32 = 220;
const HEIGHT: i32 = 144;
const HORIZON: i32 = 106;
const SUN: (i32, i32, i32) = (124, 88, 27);

pub const SKY: [Color; 7] = [
    0x0C0A2A, 0x1E1452, 0x45207A, 0x8E2E8C, 0xDE4A80, 0xFF8A5C, 0xFFC46B,
];
const SHORE: Color = 0x0D0A1E;

pub fn dusk(sheet: &Picture) -> Picture {
    let mut picture = Picture::from_fn(WIDTH, HEIGHT, |x, y| Some(sky(x, y)));
    add_stars(&mut picture);
    picture.paint(sun);
    picture.paint(|x, y| mountains(x, y, 3, 46.0, [0xC04A8C, 0x7A3088, 0xD8608A]));
    picture.paint(|x, y| mountains(x, y, 11, 27.0, [0x5E2878, 0x341A5C, 0x7A3080]));
    let above = picture.clone();
    picture.paint(|x, y| lake(&above, x, y));
    picture.paint(|x, y| (y >= shore_top(x)).then_some(SHORE));
    for (x, height) in [(5, 62), (18, 46), (29, 30), (193, 24), (204, 42), (216, 56)] {
        picture.paint(|column, row| pine(column - x, row - shore_top(x) + height, height));
    }
    let robot = Picture::from_fn(16, 16, |x, y| sheet.get(16 + x, y));
    picture.stamp(&robot, 44, shore_top(52) - 15);
    add_title(&mut picture);
    picture
}

fn sky(x: i32, y: i32) -> Color {
    let from_sun = f64::from(x - SUN.0).hypot(f64::from(y - SUN.1) * 1.4);
    let glow = (1.0 - from_sun / 110.0).max(0.0).powi(2) * 0.22;
    let height = (f64::from(y) / f64::from(HORIZON)).powf(1.35);
    dithered(&SKY, 36, height * 0.88 + glow, x, y)
}

fn add_stars(picture: &mut Picture) {
    for star in 0..100 {
        let x = (noise(star * 3) * f64::from(WIDTH)) as i32;
        let y = (noise(star * 3 + 1).powf(1.5) * 58.0) as i32;
        let is_behind_title = (34..186).contains(&x) && y > 6;
        if is_behind_title {
            continue;
        }
        picture.set(
            x,
            y,
            [0xFFFFFF, 0xB9A8F0, 0x7A68C0, 0x7A68C0][star as usize % 4],
        );
        if star % 16 == 0 {
            for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                picture.set(x + dx, y + dy, 0x7A68C0);
            }
        }
    }
}

pub fn sun(x: i32, y: i32) -> Option<Color> {
    let (dx, dy, radius) = (x - SUN.0, y - SUN.1, SUN.2);
    let is_slit = dy > -9 && (dy + 8) % 6 < 1 + (dy + 8) / 12;
    let place = f64::from(dy + radius) / f64::from(radius + HORIZON - SUN.1);
    (dx * dx + dy * dy < radius * radius && !is_slit)
        .then(|| dithered(&[0xFFFFE0, 0xFFF08A, 0xFFD060], 8, place, x, y))
}

/// A range that dips towards the sun, in the colours of its lit slopes, shade and haze.
pub fn mountains(x: i32, y: i32, seed: i32, height: f64, colors: [Color; 3]) -> Option<Color> {
    let [lit, shade, haze] = colors;
    let ridge = |x: i32| {
        let octave = |length: i32| {
            let corner = |step| noise(seed * 1000 + length * 37 + x.div_euclid(length) + step);
            let along = f64::from(x.rem_euclid(length)) / f64::from(length);
            (corner(0) * (1.0 - along) + corner(1) * along) * f64::from(length)
        };
        let valley = (f64::from((x - SUN.0).abs()) / 75.0).clamp(0.12, 1.0);
        (0.3 + (octave(23) + octave(9) + octave(4)) / 42.0) * height * valley
    };
    let altitude = f64::from(HORIZON - y);
    let depth = ridge(x) - altitude;
    let towards_sun = (SUN.0 - x).signum();
    let is_lit = ridge(x + towards_sun * 4) < altitude || depth < 1.0;
    let base = || dithered(&[haze, shade], 6, altitude / height * 2.0, x, y);
    (depth > 0.0).then(|| if is_lit { lit } else { base() })
}

fn lake(above: &Picture, x: i32, y: i32) -> Option<Color> {
    const WATER: [Color; 4] = [0xB04486, 0x5C2678, 0x281658, 0x140E3A];
    const GLITTER: [Color; 4] = [0xFFF3B0, 0xFFC46B, 0xF5706E, 0x9A3888];
    let depth = Some(y - HORIZON).filter(|&depth| depth >= 0)?;
    let place = f64::from(depth) / f64::from(HEIGHT - HORIZON);
    let ripple = ((noise(y) - 0.5) * (4.0 + place * 16.0)) as i32;
    let streak = noise(y * 64 + (x + y * 7) / (5 + depth / 4));
    let off_center =
        f64::from((x + ripple - SUN.0).abs()) / (f64::from(SUN.2) * (1.0 - place * 0.4));
    let mirrored = above.get(
        (x + ripple / 3).clamp(0, WIDTH - 1),
        HORIZON - 1 - depth * 3 / 2,
    );
    // The nearer range is darker than the sky at any height that the water shows.
    let is_shadow = mirrored.is_some_and(|color| color >> 16 <= 0x7A) && depth < 18;
    Some(if depth == 0 {
        GLITTER[1 + usize::from(off_center > 1.5)]
    } else if off_center < 1.0 && (y % 2 == 0 || streak > 0.45 + place) {
        gradient(
            &GLITTER,
            ((place * 0.8 + off_center.powi(3) * 0.35) * 9.0).floor() / 9.0,
        )
    } else {
        let shade = if is_shadow { 0.3 } else { 0.0 } - if streak > 0.88 { 0.15 } else { 0.0 };
        gradient(&WATER, ((place + shade) * 18.0).floor() / 18.0)
    })
}

fn shore_top(x: i32) -> i32 {
    let left = 126.0 + (f64::from(x) / 84.0).powi(6) * 18.0 + f64::from(x) / 18.0;
    let right = 132.0 + (f64::from(WIDTH - x) / 52.0).powi(3) * 12.0;
    (left.min(right) + noise(x / 2) * 1.6) as i32
}

/// A tree whose tip is at 0, 0.
pub fn pine(x: i32, y: i32, height: i32) -> Option<Color> {
    let reach = if y > height - 4 {
        1
    } else {
        y / 7 + y % 6 * (y + 14) / 70
    };
    ((0..=height).contains(&y) && x.abs() <= reach).then_some(SHORE)
}

fn add_title(picture: &mut Picture) {
    const UPPER: [Color; 3] = [0x3FA8F0, 0x8EF0FF, 0xFFFFFF];
    const LOWER: [Color; 3] = [0xE8407E, 0xFF9A58, 0xFFF0A0];
    let chrome = |y| match y {
        0..17 => gradient(&UPPER, f64::from(y) / 16.0),
        _ => gradient(&LOWER, f64::from(y - 17) / 10.0),
    };
    let name = lettering("mode13", 0).doubled().doubled();
    let name = name.embossed(chrome, SHORE, 2);
    picture.stamp(&name, (WIDTH - name.width) / 2, 9);
    let line = lettering("Rust games for MS-DOS", 0).embossed(|_| 0xFFF3D8, SKY[1], 0);
    picture.stamp(&line, (WIDTH - line.width) / 2, 44);
}
