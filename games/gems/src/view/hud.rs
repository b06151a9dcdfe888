//! The panels beside the well, which are on the background too.

use super::art::{Art, BLACK, COLORS, Face, GEM_HEIGHT, GOLD, PALE, WHITE, panel};
use crate::rules::{Game, Stack};
use mode13::gfx::Align;
use mode13::prelude::*;

pub const NEXT: Rect = Rect::new(50, 6, 42, 64);
pub const SCORE: Rect = Rect::new(228, 6, 68, 52);
pub const LEVEL: Rect = Rect::new(228, 61, 68, 29);
const BAR: Rect = Rect::new(LEVEL.x + 6, LEVEL.y + 17, LEVEL.width - 12, 6);

/// What the panels show.
#[derive(Default)]
pub struct Hud {
    next: Stack,
    /// It rolls up to the real one.
    score: u32,
    best: u32,
    level: u32,
    /// The pixels of the bar that are lit.
    progress: i32,
}

impl Hud {
    pub fn new(game: &Game, best: u32) -> Self {
        Self {
            next: game.next,
            level: game.summary.level,
            best,
            ..Self::default()
        }
    }

    /// Paints all of it.
    pub fn paint(&self, on: &mut Surface, art: &Art) {
        for area in [NEXT, SCORE, LEVEL] {
            panel(on, area);
        }
        on.draw_text_in(&art.font, "Next", line(NEXT, 0), Align::Top, GOLD);
        on.draw_text(&art.font, "Score", line(SCORE, 0).origin(), GOLD);
        on.draw_text(&art.font, "Best", line(SCORE, 22).origin(), GOLD);
        on.draw_text(&art.font, "Level", line(LEVEL, 0).origin(), GOLD);
        self.paint_next(on, art);
        self.paint_score(on, art);
        self.paint_level(on, art);
    }

    /// Moves the figures a tick closer to the game's, and paints those that change.
    pub fn refresh(&mut self, on: &mut Surface, art: &Art, game: &Game) {
        if self.next != game.next {
            self.next = game.next;
            self.paint_next(on, art);
        }
        if self.score != game.summary.score {
            self.score += (game.summary.score - self.score).div_ceil(8);
            self.paint_score(on, art);
        }
        let goal = (game.quota() - game.remaining) as i32 * (BAR.width - 2) / game.quota() as i32;
        if (self.level, self.progress) != (game.summary.level, goal) {
            self.level = game.summary.level;
            self.progress += (goal - self.progress).signum();
            self.paint_level(on, art);
        }
    }

    fn paint_next(&self, on: &mut Surface, art: &Art) {
        let area = NEXT.inset(6).place(16, 3 * GEM_HEIGHT, Align::Bottom);
        on.fill_rect(area, COLORS.panel);
        for (gem, row) in self.next.into_iter().zip(1..) {
            let y = area.bottom() - row * GEM_HEIGHT;
            on.draw(art.gem(gem, Face::Plain), (area.x, y));
        }
    }

    fn paint_score(&self, on: &mut Surface, art: &Art) {
        figure(on, art, self.score, line(SCORE, 10), WHITE);
        figure(on, art, self.best.max(self.score), line(SCORE, 32), PALE);
    }

    fn paint_level(&self, on: &mut Surface, art: &Art) {
        let area = line(LEVEL, 0).place(16, 8, Align::Right);
        figure(on, art, self.level, area, WHITE);
        on.fill_rect(BAR, BLACK);
        for (shade, y) in [38, 37, 36, 35].into_iter().zip(BAR.y + 1..) {
            on.fill_rect(Rect::new(BAR.x + 1, y, self.progress, 1), shade);
        }
    }
}

/// A line of text, `y` pixels below a panel's first.
fn line(panel: Rect, y: i32) -> Rect {
    Rect::new(panel.x + 6, panel.y + 6 + y, panel.width - 12, 8)
}

fn figure(on: &mut Surface, art: &Art, number: u32, area: Rect, color: u8) {
    on.fill_rect(area, COLORS.panel);
    on.draw_number(&art.font, number, area, Align::Right, color);
}
