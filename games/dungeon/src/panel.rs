//! The side panel and the message line.

use crate::quest::{MOST_DAGGERS, MOST_POTIONS};
use crate::{Game, HZ, Kind, Monster, Tile, floor::MAP, ink::*, monster::Plan, view};
use mode13::prelude::*;

const PANEL: Rect = Rect::new(MAP.width, 0, 20, 24);
const LEFT: i32 = PANEL.x + 2;
const HEARTS_IN_ROW: i32 = 8;

fn row(y: i32) -> Rect {
    Rect { y, ..PANEL }
}

/// Paints what stays the same for a whole floor.
pub fn paint(cells: &mut Cells, game: &Game, floors: usize) {
    cells.draw_box(PANEL, SLATE, NIGHT);
    for y in [4, 15, 18] {
        cells.print("├──────────────────┤", (PANEL.x, y), SLATE);
    }
    cells.print_centered("╡ DUNGEON ╞", row(0), FLAME);
    cells.print_centered(&game.level.floor.name, row(2), GOLD);
    cells.print_centered(
        &format!("Floor {} of {floors}", game.quest.depth + 1),
        row(3),
        BONE,
    );
    cells.print(
        "Life\n\n\nDaggers\n\n\nPotions\n\n\nKeys\n\nScore\nTime",
        (LEFT, 5),
        BONE,
    );
    cells.print("←↑↓→\nSpace\nEnter\nEsc", (LEFT, 19), ICE);
    cells.print("walk, hit\nthrow\ndrink\npause", (LEFT + 7, 19), BONE);
    cells.fill_rect(Rect::new(0, 24, 80, 1), Cell::new(' ', BONE, NIGHT));
    cells.put((1, 24), '»', SLATE);
}

pub fn draw(cells: &mut Cells, ctx: &Context<Game>) {
    let Game { quest, level, .. } = &*ctx.state;
    let heart = if quest.life <= 3 && level.age % 6 < 2 {
        WHITE
    } else {
        RED
    };
    for line in 0..2 {
        let [life, full] =
            [quest.life, quest.full_life].map(|it| (it - line * HEARTS_IN_ROW).min(HEARTS_IN_ROW));
        cells.draw_tally((LEFT, 6 + line), '♥', (life, full), (heart, SLATE));
    }
    for (y, tile, counts) in [
        (9, Tile::Dagger, (quest.daggers, MOST_DAGGERS)),
        (12, Tile::Potion, (quest.potions, MOST_POTIONS)),
    ] {
        let (character, ink) = view::thing(tile).unwrap_or_default();
        cells.draw_tally((LEFT, y), character, counts, (ink, SLATE));
    }
    for (metal, is_found) in (0..).zip(level.keys) {
        let ink = if is_found {
            view::metal_ink(metal)
        } else {
            SLATE
        };
        cells.put((LEFT + 10 + 2 * i32::from(metal), 14), '♀', ink);
    }
    let seconds = quest.updates / u32::from(HZ);
    cells.print_fmt(format_args!("{:9}", quest.points), (LEFT + 6, 16), GOLD);
    cells.print_fmt(
        format_args!("{:6}:{:02}", seconds / 60, seconds % 60),
        (LEFT + 6, 17),
        WHITE,
    );

    let ink = if quest.message_updates == 0 {
        SLATE
    } else {
        quest.message_ink
    };
    cells.print(&quest.message, (3, 24), ink);

    let mut monsters = ctx.entities.iter::<Monster>();
    if let Some((_, lich)) =
        monsters.find(|(_, it)| it.kind == Kind::Lich && it.plan != Plan::Sleep)
    {
        cells.print("The Lich", (1, MAP.height), VIOLET);
        cells.draw_tally(
            (11, MAP.height),
            '■',
            (lich.life, lich.kind.breed().life),
            (VIOLET, NIGHT),
        );
    }
}
