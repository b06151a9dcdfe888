//! A cave being played: its card, the run through it, and the way on.

use super::{FADE, ending::Ending, menus::PauseMenu};
use crate::controls::{self, Act};
use crate::rules::{Event, HZ, Level, Phase, Progress, Run};
use crate::view::{Scene, hud, ink};
use crate::{CAVES, Game, saves};
use mode13::prelude::*;

const CARD_TICKS: u32 = 3 * HZ as u32;
const CHEER_TICKS: u32 = 100;
const NOTICE_TICKS: u32 = 2 * HZ as u32;

pub struct Play {
    level: Level,
    run: Run,
    scene: Scene,
    card_ticks_left: u32,
    /// A message, and the tick at which it goes.
    notice: (&'static str, u32),
}

impl Screen<Game> for Play {
    fn show(&mut self, ctx: &mut Context<Game>) -> Result {
        ctx.audio.play_music(&CAVES[self.run.progress.cave].1);
        self.resume(ctx)
    }

    fn resume(&mut self, ctx: &mut Context<Game>) -> Result {
        ctx.set_pointer(Pointer::Hidden);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        if ctx.state.pad.pressed(ctx, Act::Pause) {
            saves::store(ctx.state);
            ctx.push(PauseMenu::new());
        } else if self.card_ticks_left == 0 {
            self.step(ctx)?;
        } else if controls::goes_on(ctx) {
            self.card_ticks_left = 0;
        } else {
            self.card_ticks_left -= 1;
        }
        self.scene.update(ctx.time.delta_ms, &self.level, &self.run);
        Ok(())
    }

    fn draw(&mut self, _: &mut Context<Game>, canvas: &mut Surface) -> Result {
        self.scene.draw(canvas, &self.level, &self.run);
        hud::draw_status(canvas, &self.run);
        let feet = self.run.hero.feet() - Point::new(0, 1);
        if self.card_ticks_left > 0 {
            self.draw_card(canvas);
        } else if let Phase::Finished(_) = self.run.phase {
            hud::draw_heading(canvas, "Cave cleared!", 44);
        } else if self.run.tick < self.notice.1 {
            hud::draw_line(canvas, self.notice.0, 24, ink::GOLD);
        } else if let Some((_, hint)) = self.level.hints.iter().find(|hint| hint.0.contains(feet)) {
            hud::draw_line(canvas, hint, 24, ink::WHITE);
        }
        Ok(())
    }

    fn uses_background(&self) -> bool {
        false
    }
}

impl Play {
    pub fn new(progress: Progress) -> Result<Self> {
        let level = Level::new(CAVES[progress.cave].0.load())?;
        let run = Run::new(&level, progress);
        Ok(Self {
            scene: Scene::new(Rect::new(0, 0, WIDTH, HEIGHT), &level, &run),
            level,
            run,
            card_ticks_left: CARD_TICKS,
            notice: ("", 0),
        })
    }

    fn step(&mut self, ctx: &mut Context<Game>) -> Result {
        let mut is_at_checkpoint = false;
        self.run
            .step(&self.level, controls::read(ctx), &mut |event, at| {
                is_at_checkpoint |= event == Event::LitCheckpoint;
                self.scene.show_event(ctx, event, at);
            });
        let progress = match self.run.phase {
            Phase::Finished(_) => self.next_cave(),
            _ => self.run.progress,
        };
        if progress.cave < CAVES.len() {
            saves::note(ctx.state, progress);
        }
        if is_at_checkpoint {
            let text = match saves::store(ctx.state) {
                true => "Checkpoint: game saved",
                false => "Checkpoint: could not save to disk",
            };
            self.notice = (text, self.run.tick + NOTICE_TICKS);
        }
        match self.run.phase {
            Phase::Finished(at) if self.run.tick == at => ctx.audio.fade_out_music(300),
            Phase::Finished(at) if self.run.tick == at + CHEER_TICKS => self.leave(ctx)?,
            _ => {}
        }
        Ok(())
    }

    fn next_cave(&self) -> Progress {
        self.run.progress.next_cave(self.level.gems())
    }

    fn leave(&self, ctx: &mut Context<Game>) -> Result {
        let next = self.next_cave();
        saves::store(ctx.state);
        if next.cave < CAVES.len() {
            ctx.switch_with(Self::new(next)?, FADE);
        } else {
            ctx.switch_with(Ending::new(next), FADE);
        }
        Ok(())
    }

    fn draw_card(&self, canvas: &mut Surface) {
        let text = |name| self.level.map.properties.text(name).unwrap_or_default();
        hud::draw_plate(canvas, Rect::new(28, 26, WIDTH - 56, 62));
        hud::draw_line(canvas, text("number"), 35, ink::PALE);
        hud::draw_heading(canvas, text("title"), 48);
        hud::draw_line(canvas, text("motto"), 70, ink::WHITE);
        hud::draw_keys(canvas);
    }
}
