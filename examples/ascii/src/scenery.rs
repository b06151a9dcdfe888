//! What stands still.

use mode13::{color::*, gfx::Grid, math::Random, physics::Tiles, prelude::*};

const GROUND: i32 = 22;
/// Each one's column, row and length.
const LEDGES: [(i32, i32, i32); 9] = [
    (6, 18, 14),
    (60, 18, 14),
    (25, 15, 10),
    (45, 15, 10),
    (8, 11, 12),
    (60, 11, 12),
    (35, 11, 10),
    (22, 7, 10),
    (48, 7, 10),
];

fn is_ledge(at: Point) -> bool {
    (LEDGES.iter()).any(|&(x, y, length)| Rect::new(x, y, length, 1).contains(at))
}

pub fn collision() -> Grid<u8> {
    Grid::from_fn(80, 25, |at| match at {
        Point { x: 0 | 79, .. } | Point { y: 0 | GROUND, .. } => Tiles::SOLID,
        _ if is_ledge(at) => Tiles::ONE_WAY,
        _ => 0,
    })
}

pub fn paint(cells: &mut Cells) {
    let mut random = Random::new(7);
    cells.clear(Cell::BLANK);
    for _ in 0..60 {
        let at = (random.range(1..79), random.range(1..16));
        cells.put(
            at,
            '·',
            if random.chance(1, 3) {
                LIGHT_BLUE
            } else {
                DARK_GREY
            },
        );
    }
    cells.print(" ▄██▀\n▐██\n ▀██▄", (68, 2), LIGHT_GREY);
    for x in 0..80_i32 {
        let hill = ((x + 4) % 30 - 15).abs() / 4 + 1;
        cells.fill_rect(
            Rect::new(x, GROUND - hill, 1, hill),
            Cell::new('░', BLUE, BLACK),
        );
        cells.set((x, GROUND), Cell::new('▀', LIGHT_GREEN, BROWN));
        let soil = if random.chance(1, 4) { '▒' } else { '░' };
        cells.set((x, GROUND + 1), Cell::new(soil, BLACK, BROWN));
    }
    for (x, y, length) in LEDGES {
        cells.fill_rect(Rect::new(x, y, length, 1), Cell::new('▀', GREEN, BLACK));
    }
    for x in [0, 79] {
        cells.fill_rect(
            Rect::new(x, 1, 1, GROUND - 1),
            Cell::new('▒', DARK_GREY, BLACK),
        );
    }
    for y in [0, 24] {
        cells.fill_rect(Rect::new(0, y, 80, 1), Cell::new(' ', WHITE, BLUE));
    }
    cells.print("☼ STARFALL", (2, 0), YELLOW);
    cells.print(
        "← → run    ↑ or Space jumps    ↓ drops    Esc quits",
        (14, 24),
        LIGHT_CYAN,
    );
}
