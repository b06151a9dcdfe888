//! Pictures in the default palette, made from text and arithmetic.

use mode13::gfx::TRANSPARENT;
use mode13::prelude::*;

/// The default palette's colour with these amounts of red, green and blue, from 0 to 5.
pub const fn rgb(red: u8, green: u8, blue: u8) -> u8 {
    16 + 36 * red + 6 * green + blue
}

/// The fish's scales, from light to dark.
pub const SCALES: [u8; 3] = [rgb(5, 4, 1), rgb(5, 3, 0), rgb(4, 1, 0)];
/// Shades of deep water, from the top.
pub const SEA: [u8; 6] = [
    rgb(1, 4, 5),
    rgb(0, 3, 4),
    rgb(0, 2, 4),
    rgb(0, 2, 3),
    rgb(0, 1, 2),
    rgb(0, 0, 1),
];
/// Shades of an evening sky, from the top.
pub const DUSK: [u8; 7] = [
    rgb(0, 0, 2),
    rgb(1, 1, 3),
    rgb(2, 1, 3),
    rgb(3, 2, 3),
    rgb(5, 2, 2),
    rgb(5, 3, 2),
    rgb(5, 4, 2),
];

/// An image with a letter for each pixel, and a word for each row.
fn from_text(text: &str) -> Image {
    let rows: Vec<_> = text.split_whitespace().map(str::as_bytes).collect();
    Image::from_fn(rows[0].len() as u16, rows.len() as u16, |at| {
        match rows[at.y as usize][at.x as usize] {
            b'#' => rgb(1, 0, 1),
            b'w' => rgb(5, 5, 5),
            b'y' => SCALES[0],
            b'o' => SCALES[1],
            b'r' => SCALES[2],
            b's' => rgb(4, 4, 5),
            b'g' => rgb(2, 2, 3),
            b'c' => rgb(1, 5, 5),
            _ => TRANSPARENT,
        }
    })
}

/// A fish of 28x18 that faces right.
pub fn fish() -> Image {
    from_text(
        "...........#####............
         ..........#yyyyo##..........
         .........#yyoooorr#.........
         .###......##########........
         #yyy#...##yywwyyyyyw##......
         #yooy#.#yyyywwyyyywwyy##....
         #ooooy#yyoowwoooyywwyyyy#...
         .#ooow#ooooswoooooww####y#..
         .#rooswooooswooooows#ww#oo#.
         ..#roswooooswo###ows#w##ooo#
         .#rrosgooooswo#yy#ws####ooo#
         .#rrrg#roooss#yyo#ssoooo###.
         #rrrr#.#rrrgs#oo#ossooooor#.
         #rrr#...#rrrgg##rrggrrrr##..
         .###.....###ggrrrrrgg###....
         ..........#o#########.......
         ..........#oor#.............
         ...........###..............",
    )
}

/// A robot of 12x16 that faces right: standing, then in mid-stride.
pub fn robot() -> [Image; 2] {
    let body = "....yy......
                ....##......
                .##########.
                #wwwwwwwwss#
                #ws########.
                #ws#cc##cc#.
                #ws#cc##cc#.
                #ss########.
                #gssssssssg#
                .##########.
                .#yyooooor#.
                #w#ooccoor#.
                #g#rrrrrrr#.";
    let legs = [
        "..#sg##sg#.. ..#sg##sg#.. ..####.####.",
        ".#sg#..#sg#. #sg#....#sg# ####....####",
    ];
    legs.map(|legs| from_text(&format!("{body} {legs}")))
}

/// The shade that lies `level` sixteenths of a step along `shades`, dithered at a pixel.
pub fn dither(shades: &[u8], level: i32, at: Point) -> u8 {
    const ORDER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let step = (level + ORDER[at.y as usize % 4][at.x as usize % 4]) / 16;
    shades[step.clamp(0, shades.len() as i32 - 1) as usize]
}

/// Covers a surface with `shades`, from the top down.
pub fn gradient(surface: &mut Surface, shades: &[u8]) {
    let (levels, height) = (16 * (shades.len() as i32 - 1), surface.height());
    let strip = Image::from_fn(16, height as u16, |at| {
        dither(shades, at.y * levels / height, at)
    });
    for x in (0..surface.width()).step_by(16) {
        surface.draw_opaque(&strip, (x, 0));
    }
}

/// A ball that is lit from the top left, in `shades` from light to dark.
pub fn ball(size: u16, shades: &[u8]) -> Image {
    let (radius, levels) = (i32::from(size), 16 * (shades.len() as i32 - 1));
    Image::from_fn(size, size, |at| {
        // In half pixels, from the centre.
        let (x, y) = (2 * at.x + 1 - radius, 2 * at.y + 1 - radius);
        if x * x + y * y > radius * radius {
            return TRANSPARENT;
        }
        let from_light = ((x + radius / 3).pow(2) + (y + radius / 3).pow(2)).isqrt();
        dither(shades, from_light * levels * 3 / (4 * radius), at)
    })
}

/// A number below 256 that looks random, and is always the same for a point.
pub fn noise(at: Point) -> i32 {
    let mixed = ((at.x * 73 + at.y * 1931) as u32).wrapping_mul(0x9E37_79B9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 24) as i32
}

/// Covers a surface with water, weed and sand.
pub fn seabed(surface: &mut Surface) {
    gradient(surface, &SEA);
    let sine = |turn: i32, size: i32| (mode13::gfx::Angle::from_degrees(turn).sin() * size) >> 16;
    let bottom = surface.height();
    for x in (3..surface.width()).step_by(9) {
        let height = 12 + noise(Point::new(x, 0)) / 9;
        for up in 0..height {
            let leaf = Rect::new(
                x + sine(up * 24 + x * 40, 2),
                bottom - up,
                1 + (height - up) / 12,
                1,
            );
            surface.fill_rect(leaf, rgb(0, 2 + (x % 2) as u8, 2));
        }
    }
    let sand = Image::from_fn(surface.width() as u16, 12, |at| {
        match at.y - 3 - sine(at.x * 3, 3) {
            ..0 => TRANSPARENT,
            depth => dither(&[rgb(3, 3, 2), rgb(2, 2, 2), rgb(1, 1, 2)], depth * 4, at),
        }
    });
    surface.draw(&sand, (0, bottom - 12));
}
