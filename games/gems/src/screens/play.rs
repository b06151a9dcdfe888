//! A game, played by a person or in the attract mode by the bot.

use super::FADE;
use crate::controls::{self, Controls};
use crate::rules::{Bot, Game, Phase};
use crate::view::{Art, GOLD, Stage};
use crate::{Ctx, RATE, Shared, res};
use core::cell::RefCell;
use mode13::math::Random;
use mode13::prelude::*;
use mode13::ui::{Event, Page, ScoreBoard};

const DEMO_TICKS: u32 = 45 * RATE as u32;
const DEMO_LEVELS: u32 = 4;
/// How long each ending lasts, and how soon a key may cut it short.
const LOST_TICKS: u32 = 4 * RATE as u32;
const WON_TICKS: u32 = 8 * RATE as u32;
const SKIP_TICKS: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Item {
    Resume,
    Options,
    GiveUp,
}

struct Round {
    game: Game,
    stage: Stage,
    ticks: u32,
}

pub struct Play {
    art: Rc<Art>,
    controls: Controls,
    bot: Bot,
    /// Empty, but for the pause dialog.
    dialogs: Page<Item>,
    /// Gives each game its seed.
    seeds: Random,
    round: Option<Round>,
    board: Rc<RefCell<ScoreBoard>>,
}

impl Play {
    pub fn new(art: Rc<Art>, seeds: Random, board: Rc<RefCell<ScoreBoard>>) -> Self {
        Self {
            dialogs: Page::new("").themed(art.theme()),
            art,
            controls: Controls::new(),
            bot: Bot::default(),
            seeds,
            round: None,
            board,
        }
    }

    fn open_pause(&mut self, ctx: &mut Ctx) {
        let dialog = Page::new("Paused")
            .button(Item::Resume, "Resume")
            .button(Item::Options, "Options")
            .button(Item::GiveUp, "End game");
        self.dialogs.open(dialog);
        ctx.set_pointer(self.art.pointer.clone());
    }

    fn update_pause(&mut self, ctx: &mut Ctx) {
        match self.dialogs.poll(ctx) {
            Some(Event::Pressed(Item::Options)) => return ctx.push("options"),
            Some(Event::Pressed(Item::GiveUp)) => self.finish(ctx),
            None if !self.controls.pauses(ctx) => return,
            _ => _ = self.dialogs.close(),
        }
        ctx.set_pointer(Pointer::Hidden);
    }

    /// Saves the score, once, so that the player may quit during the ending.
    fn record(&self, state: &mut Shared) {
        if let (Some(round), None, false) = (&self.round, state.finished, state.is_demo) {
            state.finished = Some(round.game.summary);
            self.board.borrow_mut().offer(round.game.summary.score);
        }
    }

    fn finish(&self, ctx: &mut Ctx) {
        self.record(ctx.state);
        ctx.switch_with("scores", FADE);
    }
}

impl Screen<Shared> for Play {
    fn show(&mut self, ctx: &mut Ctx) -> Result {
        let seed = self.seeds.bits();
        let level = match ctx.state.is_demo {
            true => 1 + seed % DEMO_LEVELS,
            false => ctx.state.first_level,
        };
        let game = Game::new(seed, level);
        let stage = Stage::new(ctx, &self.art, &game)?;
        self.round = Some(Round {
            game,
            stage,
            ticks: 0,
        });
        ctx.set_pointer(Pointer::Hidden);
        ctx.audio
            .play_music(&*ctx.resources.music(res::music::PLAY)?);
        ctx.state.plays_theme = false;
        Ok(())
    }

    fn resume(&mut self, ctx: &mut Ctx) -> Result {
        self.open_pause(ctx);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Ctx) -> Result {
        if self.dialogs.has_dialog() {
            self.update_pause(ctx);
            return Ok(());
        }
        let Some(Round { game, stage, ticks }) = &mut self.round else {
            return Ok(());
        };
        let is_demo = ctx.state.is_demo;
        let input = match is_demo {
            true => self.bot.input(game),
            false => self.controls.read(ctx),
        };
        game.tick(input);
        stage.update(ctx, &self.art, game)?;
        *ticks += 1;

        let is_done = match game.phase {
            Phase::Lost | Phase::Won if game.ticks > SKIP_TICKS && controls::any_pressed(ctx) => {
                true
            }
            Phase::Lost => game.ticks == LOST_TICKS,
            Phase::Won => game.ticks == WON_TICKS,
            _ => is_demo && *ticks == DEMO_TICKS,
        };
        if is_demo && controls::any_pressed(ctx) {
            ctx.switch_with("title", FADE);
        } else if is_done {
            self.finish(ctx);
        } else if game.is_over() {
            self.record(ctx.state);
        } else if self.controls.pauses(ctx) {
            self.open_pause(ctx);
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Ctx, canvas: &mut Surface) -> Result {
        if let Some(Round { game, stage, ticks }) = &self.round {
            stage.draw(canvas, &self.art, game, ctx.state.has_ghost);
            if ctx.state.is_demo && ticks % 70 < 45 {
                self.art.caption(canvas, "Demo", 40, GOLD);
            }
        }
        self.dialogs.draw(ctx, canvas);
        Ok(())
    }
}
