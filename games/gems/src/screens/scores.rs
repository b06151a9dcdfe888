//! The top ten, which is also where a game ends.

use super::WIPE;
use crate::view::{Art, COLORS, GOLD, Look, WHITE, panel, shimmer};
use crate::{Ctx, RATE, Shared, controls, res};
use core::cell::RefCell;
use mode13::prelude::*;
use mode13::ui::ScoreBoard;

const PANEL: Rect = Rect::new(62, 30, 196, 136);
const DEMO_TICKS: u32 = 6 * RATE as u32;

pub struct Scores {
    art: Rc<Art>,
    board: Rc<RefCell<ScoreBoard>>,
    ticks: u32,
}

impl Scores {
    pub fn new(art: Rc<Art>, board: Rc<RefCell<ScoreBoard>>) -> Self {
        Self {
            art,
            board,
            ticks: 0,
        }
    }
}

impl Screen<Shared> for Scores {
    fn post_init(&mut self, ctx: &mut Ctx) -> Result {
        ctx.state.best_score = self.board.borrow().best();
        Ok(())
    }

    fn show(&mut self, ctx: &mut Ctx) -> Result {
        self.ticks = 0;
        Look::of_level(ctx, 4)?.show(ctx);
        self.art.heading(ctx.background, "High scores", 8);
        panel(ctx.background, PANEL);
        if let Some(game) = ctx.state.finished.take() {
            mode13::log::info!("end screen");
            let text = format!(
                "Score {}   Level {}   Gems {}   Chain {}",
                game.score, game.level, game.gems, game.best_chain
            );
            self.art.caption(ctx.background, &text, 171, WHITE);
        } else {
            self.board.borrow_mut().offer(0);
        }
        super::play_theme(ctx)
    }

    fn update(&mut self, ctx: &mut Ctx) -> Result {
        shimmer(ctx);
        self.ticks = self.ticks.saturating_add(1);
        let is_demo_over = self.ticks == DEMO_TICKS || controls::any_pressed(ctx);
        let mut board = self.board.borrow_mut();
        let was_naming = board.is_naming();
        if board.update(ctx) || ctx.state.is_demo && is_demo_over {
            ctx.switch_with("title", WIPE);
        }
        if was_naming && !board.is_naming() {
            ctx.state.best_score = board.best();
            ctx.audio.play(&ctx.resources.sound(res::sound::LEVEL)?);
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Ctx, canvas: &mut Surface) -> Result {
        let (scores, now_ms) = (self.board.borrow(), ctx.time.now_ms);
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
