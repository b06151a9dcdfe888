//! All that shows of a game, put together.

use super::hud::{self, Hud};
use super::well::{self, Well};
use super::{Art, Look, WHITE, effects::Effects, shimmer, sounds};
use crate::rules::{Game, Phase};
use crate::{Ctx, res};
use mode13::{Name, prelude::*};

/// A new level's scenery comes down the screen this many rows at a time, so no frame paints much.
const WIPE_ROWS: i32 = 4;
const WIPE_STEPS: i32 = HEIGHT / WIPE_ROWS;
/// What hides the scenery, from left to right, and then the screen's edge.
const IN_FRONT: [Rect; 5] = [
    hud::NEXT,
    well::FRAME,
    hud::SCORE,
    hud::LEVEL,
    Rect::new(WIDTH, 0, 1, HEIGHT),
];
const BANNER_TICKS: i32 = 130;

pub struct Stage {
    look: Look,
    /// The colours of the level before, while they fade into this one's.
    fading: Option<Name<Palette>>,
    level: u32,
    banner: String,
    /// Since the level began.
    ticks: i32,
    well: Well,
    hud: Hud,
    effects: Effects,
}

impl Stage {
    pub fn new(game: &Game, best_score: u32) -> Self {
        let level = game.summary.level;
        Self {
            look: Look::of_level(level),
            fading: None,
            level,
            banner: format!("Level {level}"),
            ticks: 0,
            well: Well::default(),
            hud: Hud::new(game, best_score),
            effects: Effects::new(),
        }
    }

    /// Paints the background.
    pub fn show(&self, ctx: &mut Ctx, art: &Art) {
        self.look.show(ctx);
        self.hud.paint(ctx.background, art);
        ctx.background
            .draw_opaque(&res::image::WELL, well::FRAME.origin());
    }

    /// Follows a tick of the game.
    pub fn update(&mut self, ctx: &mut Ctx, art: &Art, game: &Game) {
        if self.level != game.summary.level {
            (self.level, self.ticks) = (game.summary.level, 0);
            self.banner = format!("Level {}", self.level);
            self.fading = Some(self.look.palette);
            self.look = Look::of_level(self.level);
        }
        self.change_scenery(ctx);
        self.ticks = self.ticks.saturating_add(1);
        shimmer(ctx);
        self.well.refresh(ctx.background, art, game);
        self.hud.refresh(ctx.background, art, game);
        self.effects.update(game);
        sounds::play(ctx, game);
    }

    pub fn draw(&self, canvas: &mut Surface, art: &Art, game: &Game, has_ghost: bool) {
        if self.ticks < BANNER_TICKS && !game.is_over() {
            art.heading(canvas, &self.banner, 62);
            art.caption(canvas, self.look.name, 81, WHITE);
        }
        well::draw_moving(canvas, art, game, has_ghost);
        self.effects.draw(canvas, art);
        // The last word drops in from above.
        let y = (3 * game.ticks.min(70) as i32 - 130).min(70);
        match game.phase {
            Phase::Lost => art.heading(canvas, "Game\nover", y),
            Phase::Won => art.heading(canvas, "You\nwin!", y),
            _ => {}
        }
    }

    fn change_scenery(&mut self, ctx: &mut Ctx) {
        let Some(old) = &self.fading else { return };
        // The picture and the colours take turns.
        let step = self.ticks / 2;
        if self.ticks % 2 == 0 {
            for y in step * WIPE_ROWS..(step + 1) * WIPE_ROWS {
                self.paint_scenery_row(ctx.background, y);
            }
        } else {
            let amount = (step + 1) * 255 / WIPE_STEPS;
            ctx.set_palette(&old.mixed(&self.look.palette, amount as u8));
            self.fading.take_if(|_| amount == 255);
        }
    }

    fn paint_scenery_row(&self, on: &mut Surface, y: i32) {
        let crossed = IN_FRONT.iter().filter(|it| it.contains((it.x, y)));
        let mut x = 0;
        for next in crossed {
            let gap = Rect::new(x, y, next.x - x, 1);
            on.draw_part_opaque(&self.look.backdrop, gap, gap.origin());
            x = next.right();
        }
    }
}
