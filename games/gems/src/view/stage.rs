//! All that shows of a game, put together.

use super::well::{self, Well};
use super::{Art, Look, WHITE, effects::Effects, hud::Hud, shimmer, sounds};
use crate::Ctx;
use crate::rules::{Game, Phase};
use mode13::prelude::*;

/// A new level's scenery comes down the screen this many rows a tick, so no frame paints much.
const WIPE_ROWS: i32 = 4;
const WIPE_TICKS: i32 = HEIGHT / WIPE_ROWS;
const BANNER_TICKS: i32 = 130;

pub struct Stage {
    look: Look,
    /// The colours of the level before, while they fade into this one's.
    fading: Option<Rc<Palette>>,
    level: u32,
    banner: String,
    /// Since the level began.
    ticks: i32,
    well: Well,
    hud: Hud,
    effects: Effects,
}

impl Stage {
    /// Paints the background for a new game.
    pub fn new(ctx: &mut Ctx, art: &Art, game: &Game) -> Result<Self> {
        let level = game.summary.level;
        let stage = Self {
            look: Look::of_level(ctx, level)?,
            fading: None,
            level,
            banner: format!("Level {level}"),
            ticks: 0,
            well: Well::default(),
            hud: Hud::new(game, ctx.state.best_score),
            effects: Effects::new(),
        };
        ctx.set_palette(&stage.look.palette);
        stage.paint(ctx.background, art);
        Ok(stage)
    }

    /// Follows a tick of the game.
    pub fn update(&mut self, ctx: &mut Ctx, art: &Art, game: &Game) -> Result {
        if self.level != game.summary.level {
            (self.level, self.ticks) = (game.summary.level, 0);
            self.banner = format!("Level {}", self.level);
            self.fading = Some(self.look.palette.clone());
            self.look = Look::of_level(ctx, self.level)?;
        }
        self.change_scenery(ctx, art);
        self.ticks = self.ticks.saturating_add(1);
        shimmer(ctx);
        self.well.refresh(ctx.background, art, game);
        self.hud.refresh(ctx.background, art, game);
        self.effects.update(game);
        sounds::play(ctx, game)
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

    fn change_scenery(&mut self, ctx: &mut Ctx, art: &Art) {
        let Some(old) = &self.fading else { return };
        let amount = (self.ticks + 1) * 255 / WIPE_TICKS;
        ctx.set_palette(&old.mixed(&self.look.palette, amount as u8));
        let band = Rect::new(0, self.ticks * WIPE_ROWS, WIDTH, WIPE_ROWS);
        ctx.background.clipped(band, |on| self.paint(on, art));
        self.fading.take_if(|_| amount == 255);
    }

    fn paint(&self, on: &mut Surface, art: &Art) {
        on.draw_opaque(&self.look.backdrop, (0, 0));
        self.well.paint(on, art);
        self.hud.paint(on, art);
    }
}
