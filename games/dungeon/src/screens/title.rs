//! The title: a gate between two torches, and a chase that never ends.

use super::{FADE, draw_art, draw_flames, draw_pointer, paint_wall, row};
use super::{help::Help, play::Play, scores::Scores};
use crate::ink::*;
use crate::{Game, Kind, Quest, res, sound, view};
use mode13::prelude::*;
use mode13::ui::{CellMenu, Event};

const LOGO: &str = include_str!("../../assets/art/logo.txt");
const GATE: &str = include_str!("../../assets/art/gate.txt");
const GROUND: i32 = 22;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Play,
    Help,
    Scores,
    Quit,
}

pub struct Title(CellMenu<Item>);

impl Title {
    pub fn new() -> Self {
        let items = [
            (Item::Play, "Descend"),
            (Item::Help, "How to play"),
            (Item::Scores, "Best scores"),
            (Item::Quit, "Quit"),
        ];
        Self(CellMenu::new((31, 15), 18, items))
    }
}

impl Screen<Game> for Title {
    fn show(&mut self, ctx: &mut Context<Game>) -> Result {
        ctx.set_palette(&res::palette::DUNGEON);
        let cells = &mut *ctx.background_cells;
        paint_wall(cells);
        cells.fill_rect(Rect::new(0, 0, 80, 9), Cell::new(' ', BONE, BLACK));
        draw_art(cells, LOGO, 1, &[WHITE, GOLD, GOLD, FLAME, RED, BLOOD]);
        cells.print_centered("─── ♦  The Hollow Crown  ♦ ───", row(8), BONE);
        cells.fill_rect(Rect::new(27, 12, 26, GROUND - 12), Cell::BLANK);
        cells.fill_rect(Rect::new(32, 11, 16, 1), Cell::BLANK);
        draw_art(cells, GATE, 10, &[STONE[2]; 12]);
        cells.fill_rect(row(GROUND), Cell::new('▀', STONE[3], STONE[2]));
        cells.fill_rect(row(GROUND + 1), Cell::new('▒', STONE[1], STONE[0]));
        cells.fill_rect(row(GROUND + 2), Cell::BLANK);
        cells.print_centered("↑ ↓ choose    Enter confirms", row(GROUND + 2), SLATE);
        self.0.select(Item::Play);
        ctx.audio.play_music(&res::music::THEME);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        match self.0.poll(ctx) {
            Some(Event::Pressed(Item::Play)) => {
                ctx.state.quest = Quest::default();
                ctx.switch_with(Play::default(), FADE);
                sound::STAIRS.play(ctx);
            }
            Some(Event::Pressed(Item::Help)) => ctx.push(Help),
            Some(Event::Pressed(Item::Scores)) => ctx.switch_with(Scores(None), FADE),
            Some(Event::Pressed(Item::Quit)) => ctx.quit(),
            Some(Event::Cancelled) => self.0.select(Item::Quit),
            _ => {}
        }
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<Game>, cells: &mut Cells) -> Result {
        let tick = ctx.time.tick;
        draw_flames(cells, tick);
        draw_glint(cells, tick);
        draw_chase(cells, tick);
        if tick % 40 > 2 {
            cells.print("▼  ▼", (38, 13), RED);
        }
        self.0.draw(cells, BONE, BAR);
        draw_pointer(cells, ctx);
        Ok(())
    }
}

/// A slanting highlight that crosses the logo.
fn draw_glint(cells: &mut Cells, tick: u32) {
    for (x, y) in (1..7).flat_map(|y| (0..3).map(move |x| (x, y))) {
        let at = ((tick % 60) as i32 * 4 + x - 2 * y, y);
        if let Some(cell) = cells.get(at) {
            cells.put(at, cell.character(), WHITE);
        }
    }
}

/// The monsters chase the hero to the right, and the hero chases them back.
fn draw_chase(cells: &mut Cells, tick: u32) {
    let time = (tick % 240) as i32;
    let lead = if time < 120 { time } else { 240 - time };
    cells.put((lead, GROUND - 1), '☻', WHITE);
    let pack = [
        (Kind::Rat, 1),
        (Kind::Bat, 2),
        (Kind::Archer, 1),
        (Kind::Ogre, 1),
        (Kind::Ghost, 2),
    ];
    for (place, (kind, height)) in (2..).zip(pack) {
        let (character, ink) = view::creature(kind, tick);
        cells.put((lead - 3 * place, GROUND - height), character, ink);
    }
}
