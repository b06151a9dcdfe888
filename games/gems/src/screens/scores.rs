//! The top ten, which is also where a game ends.

use super::WIPE;
use crate::rules::Summary;
use crate::view::{Art, COLORS, GOLD, Look, WHITE, panel, shimmer};
use crate::{Ctx, RATE, Shared, controls, res};
use mode13::prelude::*;

const PANEL: Rect = Rect::new(62, 30, 196, 136);
const DEMO_TICKS: u32 = 6 * RATE as u32;

pub struct Scores {
    art: Rc<Art>,
    /// The game that has just ended.
    finished: Option<Summary>,
    is_demo: bool,
    ticks: u32,
}

impl Scores {
    pub fn new(art: &Rc<Art>, finished: Option<Summary>, is_demo: bool) -> Self {
        Self {
            art: art.clone(),
            finished,
            is_demo,
            ticks: 0,
        }
    }
}

impl Screen<Shared> for Scores {
    fn show(&mut self, ctx: &mut Ctx) -> Result {
        Look::of_level(4).show(ctx);
        self.art.heading(ctx.background, "High scores", 8);
        panel(ctx.background, PANEL);
        if let Some(game) = self.finished {
            mode13::log::info!("end screen");
            let text = format!(
                "Score {}   Level {}   Gems {}   Chain {}",
                game.score, game.level, game.gems, game.best_chain
            );
            self.art.caption(ctx.background, &text, 171, WHITE);
        } else {
            ctx.state.board.get_mut().offer(0);
        }
        super::play_theme(ctx);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Ctx) -> Result {
        shimmer(ctx);
        self.ticks = self.ticks.saturating_add(1);
        let is_demo_over = self.ticks == DEMO_TICKS || controls::any_pressed(ctx);
        let was_naming = ctx.state.board.borrow().is_naming();
        if ctx.state.board.borrow_mut().update(ctx) || self.is_demo && is_demo_over {
            ctx.switch_with("title", WIPE);
        }
        if was_naming && !ctx.state.board.borrow().is_naming() {
            ctx.audio.play(&res::sound::LEVEL);
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Ctx, canvas: &mut Surface) -> Result {
        let (scores, now_ms) = (ctx.state.board.borrow(), ctx.time.now_ms);
        scores.draw(canvas, PANEL.inset(8), &self.art.font, COLORS, now_ms);
        let hint = match (scores.is_naming(), scores.is_saved()) {
            (true, _) => "Type your name, then press Enter",
            (false, true) => "Press Enter",
            (false, false) => "The disk did not take this score",
        };
        self.art.caption(canvas, hint, 185, GOLD);
        Ok(())
    }
}
