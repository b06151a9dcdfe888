//! A game, played by a person or in the attract mode by the bot.

use super::{FADE, scores::Scores};
use crate::controls::{self, Controls};
use crate::rules::{Bot, Game, Phase, Summary};
use crate::view::{Art, GOLD, Stage, theme};
use crate::{Ctx, RATE, Shared, res};
use mode13::prelude::*;
use mode13::ui::{Event, Page};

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

pub struct Play {
    art: Rc<Art>,
    game: Game,
    stage: Stage,
    ticks: u32,
    controls: Controls,
    /// It plays when the title has idled, and the game shows itself off.
    bot: Option<Bot>,
    /// Empty, but for the pause dialog.
    dialogs: Page<Item>,
    /// The result, once its score is saved.
    recorded: Option<Summary>,
}

impl Play {
    pub fn start(ctx: &mut Ctx, art: &Rc<Art>, is_demo: bool) {
        let seed = ctx.state.seeds.bits();
        let level = match is_demo {
            true => 1 + seed % DEMO_LEVELS,
            false => ctx.state.first_level,
        };
        let game = Game::new(seed, level);
        let play = Self {
            art: art.clone(),
            stage: Stage::new(&game, ctx.state.board.borrow().best()),
            game,
            ticks: 0,
            controls: Controls::new(),
            bot: is_demo.then(Bot::default),
            dialogs: Page::new("").themed(theme()),
            recorded: None,
        };
        ctx.switch_with(play, FADE);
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
    fn record(&mut self, state: &mut Shared) {
        if self.recorded.is_none() && self.bot.is_none() {
            self.recorded = Some(self.game.summary);
            state.board.get_mut().offer(self.game.summary.score);
        }
    }

    fn finish(&mut self, ctx: &mut Ctx) {
        self.record(ctx.state);
        ctx.switch_with(
            Scores::new(&self.art, self.recorded, self.bot.is_some()),
            FADE,
        );
    }
}

impl Screen<Shared> for Play {
    fn show(&mut self, ctx: &mut Ctx) -> Result {
        self.stage.show(ctx, &self.art);
        ctx.set_pointer(Pointer::Hidden);
        ctx.audio.play_music(&res::music::PLAY);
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
        let (game, is_demo) = (&mut self.game, self.bot.is_some());
        game.tick(match &mut self.bot {
            Some(bot) => bot.input(game),
            None => self.controls.read(ctx),
        });
        self.stage.update(ctx, &self.art, game);
        self.ticks += 1;

        let is_done = match game.phase {
            Phase::Lost | Phase::Won if game.ticks > SKIP_TICKS && controls::any_pressed(ctx) => {
                true
            }
            Phase::Lost => game.ticks == LOST_TICKS,
            Phase::Won => game.ticks == WON_TICKS,
            _ => is_demo && self.ticks == DEMO_TICKS,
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
        self.stage
            .draw(canvas, &self.art, &self.game, ctx.state.has_ghost);
        if self.bot.is_some() && self.ticks % 70 < 45 {
            self.art.caption(canvas, "Demo", 40, GOLD);
        }
        self.dialogs.draw(ctx, canvas);
        Ok(())
    }
}
