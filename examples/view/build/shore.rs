//! The pictures of `art/SHORE.TMX`.

use crate::picture::{Color, Picture, dithered, noise};
use crate::scene::{SKY, mountains, pine, sun};

const SIDE: i32 = 16;
const OUTLINE: Color = 0x14101F;
const GRASS: [Color; 4] = [0xB8F08A, 0x5CC46E, 0x2E8C66, 0x1C5658];
const ROCK: [Color; 4] = [0x7A4E78, 0x58385F, 0x402A4E, 0x281A38];
const WOOD: [Color; 3] = [0xF0B070, 0xB4651C, 0x6E3824];
const WATER: [Color; 4] = [0xD8F4FF, 0x5EB8E6, 0x3464B4, 0x28448E];

pub fn pictures() -> [(&'static str, Picture); 4] {
    let sky = |x, y| Some(dithered(&SKY, 30, f64::from(y) / 136.0, x, y));
    let hills = |x, y| {
        let near = mountains(x, y - 2, 11, 46.0, [0x7A3088, 0x4A2070, 0x8E3888]);
        let far = || mountains(x, y + 10, 3, 64.0, [0xC04A8C, 0x7A3088, 0xD8608A]);
        near.or_else(far).or_else(|| sun(x, y + 32))
    };
    let tiles = |x, y| tile(x / SIDE, x % SIDE, y);
    [
        ("SKY.PCX", Picture::from_fn(32, 160, sky)),
        ("HILLS.PCX", Picture::from_fn(640, 108, hills)),
        ("PINES.PCX", Picture::from_fn(160, 72, pines)),
        ("TILES.PCX", Picture::from_fn(13 * SIDE, SIDE, tiles)),
    ]
}

fn pines(x: i32, y: i32) -> Option<Color> {
    const TREES: [(i32, i32); 9] = [
        (10, 6),
        (24, 18),
        (40, 28),
        (58, 22),
        (77, 32),
        (96, 12),
        (110, 2),
        (127, 24),
        (148, 16),
    ];
    let is_tree = TREES
        .iter()
        .any(|&(left, top)| pine(x - left, y - top, 60).is_some());
    (is_tree || y > 46).then_some(0x241650)
}

fn tile(index: i32, x: i32, y: i32) -> Option<Color> {
    match index {
        0..4 => ground(x, y, index < 2, index % 2 == 1),
        4 | 5 => plank(x, y, index == 5),
        6 => bush(x, y),
        7 => flowers(x, y),
        8..12 => wave(x + (index - 8) * 4, y),
        _ => Some(
            WATER[if (x / 5 + y) % 8 == 0 && y % 2 == 0 {
                2
            } else {
                3
            }],
        ),
    }
}

fn ground(x: i32, y: i32, is_top: bool, is_edge: bool) -> Option<Color> {
    let inside = match (is_edge, is_top) {
        (true, true) => x - (2 - y).max(0),
        (true, false) => x,
        _ => SIDE,
    };
    let grass = 4 + (noise(x / 2) * 3.0) as i32;
    let (along, down) = ((x + y / 8 * 4) % 8, y % 8);
    let stone = match (along, down) {
        (0, _) | (_, 0) | (1 | 7, 1 | 7) => 3,
        (2..=6, 1) | (1, 2..4) => 0,
        (7, _) | (_, 6..) => 2,
        _ => 1 + usize::from(noise(x + y * SIDE) > 0.85),
    };
    (inside >= 0).then(|| match y {
        _ if inside == 0 => OUTLINE,
        0 if is_top => GRASS[0],
        _ if is_top && y <= grass => GRASS[1 + (y - grass + 2).max(0) as usize],
        _ => ROCK[stone],
    })
}

fn plank(x: i32, y: i32, is_end: bool) -> Option<Color> {
    match (x, y) {
        (0, 0..6) if is_end => Some(OUTLINE),
        (_, 5) => Some(OUTLINE),
        (7 | 15, 1..5) | (_, 4) | (2 | 10, 2) => Some(WOOD[2]),
        (_, 0) => Some(WOOD[0]),
        (_, 1..4) => Some(WOOD[1]),
        (4..7, 6..9) if is_end => Some(WOOD[2]),
        _ => None,
    }
}

fn bush(x: i32, y: i32) -> Option<Color> {
    [(4, 13), (11, 13), (8, 9)]
        .into_iter()
        .find_map(|(across, down)| {
            let (x, y) = (x - across, y - down);
            (x * x + y * y < 20).then(|| GRASS[((x + 2 * y + 12) / 5).clamp(0, 3) as usize])
        })
}

fn flowers(x: i32, y: i32) -> Option<Color> {
    let stems = [(3, 10, 0xF0486B), (8, 8, 0xFFFFFF), (13, 12, 0x5EF0E6)];
    stems
        .into_iter()
        .find_map(|(stem, top, petal)| match (x - stem, y - top) {
            (0, 0) => Some(0xFFE66B),
            (-1 | 1, 0) | (0, -1 | 1) => Some(petal),
            (0, 2..) | (1, 4) => Some(GRASS[1]),
            _ => None,
        })
}

fn wave(x: i32, y: i32) -> Option<Color> {
    let crest = [3, 2, 2, 3, 4, 5, 5, 4][(x % SIDE / 2) as usize];
    let depth = usize::try_from(y - crest).ok()?;
    Some(WATER[*[0, 1, 1, 2, 2, 2, 2].get(depth).unwrap_or(&3)])
}
