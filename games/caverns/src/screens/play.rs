//! A cave being played: its card, the run through it, and the way on.

use super::{ENDING, FADE, PAUSE, PLAY};
use crate::controls::{self, Act};
use crate::rules::{Event, HZ, Level, Phase, Run};
use crate::view::{Scene, hud, ink};
use crate::{CAVES, Game, saves};
use mode13::prelude::*;

const CARD_TICKS: u32 = 3 * HZ as u32;
const CHEER_TICKS: u32 = 100;
const NOTICE_TICKS: u32 = 2 * HZ as u32;

#[derive(Default)]
pub struct Play(Option<Visit>);

struct Visit {
    level: Level,
    run: Run,
    scene: Scene,
    card_ticks_left: u32,
    /// A message, and the tick at which it goes.
    notice: (&'static str, u32),
}

impl Screen<Game> for Play {
    fn show(&mut self, ctx: &mut Context<Game>) -> Result {
        let (map, music) = CAVES[ctx.state.progress.cave];
        let level = Level::new(ctx.resources.map(map)?)?;
        let run = Run::new(&level, ctx.state.progress);
        let scene = Scene::new(ctx.bounds, &level, &run);
        self.0 = Some(Visit {
            level,
            run,
            scene,
            card_ticks_left: CARD_TICKS,
            notice: ("", 0),
        });
        ctx.audio.play_music(&*ctx.resources.music(music)?);
        self.resume(ctx)
    }

    fn resume(&mut self, ctx: &mut Context<Game>) -> Result {
        ctx.set_pointer(Pointer::Hidden);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        self.0.as_mut().map_or(Ok(()), |visit| visit.update(ctx))
    }

    fn draw(&mut self, ctx: &mut Context<Game>, canvas: &mut Surface) -> Result {
        self.0
            .as_ref()
            .map_or(Ok(()), |visit| visit.draw(ctx, canvas))
    }

    fn uses_background(&self) -> bool {
        false
    }
}

impl Visit {
    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        if ctx.state.pad.pressed(ctx, Act::Pause) {
            ctx.push(PAUSE);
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

    fn step(&mut self, ctx: &mut Context<Game>) -> Result {
        let (mut shown, mut is_at_checkpoint) = (Ok(()), false);
        self.run
            .step(&self.level, controls::read(ctx), &mut |event, at| {
                is_at_checkpoint |= event == Event::LitCheckpoint;
                if shown.is_ok() {
                    shown = self.scene.show_event(ctx, event, at);
                }
            });
        if is_at_checkpoint {
            let text = match saves::store(ctx.state, self.run.progress) {
                true => "Checkpoint: game saved",
                false => "Checkpoint: could not save to disk",
            };
            self.notice = (text, self.run.tick + NOTICE_TICKS);
        }
        match self.run.phase {
            Phase::Finished(at) if self.run.tick == at => ctx.audio.fade_out_music(300),
            Phase::Finished(at) if self.run.tick == at + CHEER_TICKS => self.leave(ctx),
            _ => {}
        }
        shown
    }

    fn leave(&self, ctx: &mut Context<Game>) {
        let next = self.run.progress.next_cave(self.level.gems());
        ctx.state.progress = next;
        if next.cave < CAVES.len() {
            saves::store(ctx.state, next);
            ctx.switch_with(PLAY, FADE);
        } else {
            ctx.switch_with(ENDING, FADE);
        }
    }

    fn draw(&self, ctx: &mut Context<Game>, canvas: &mut Surface) -> Result {
        self.scene.draw(ctx, canvas, &self.level, &self.run)?;
        hud::draw_status(ctx, canvas, &self.run)?;
        let feet = self.run.hero.feet() - Point::new(0, 1);
        if self.card_ticks_left > 0 {
            self.draw_card(ctx, canvas)
        } else if let Phase::Finished(_) = self.run.phase {
            hud::draw_heading(ctx, canvas, "Cave cleared!", 44)
        } else if self.run.tick < self.notice.1 {
            hud::draw_line(ctx, canvas, self.notice.0, 24, ink::GOLD)
        } else if let Some((_, hint)) = self.level.hints.iter().find(|it| it.0.contains(feet)) {
            hud::draw_line(ctx, canvas, hint, 24, ink::WHITE)
        } else {
            Ok(())
        }
    }

    fn draw_card(&self, ctx: &mut Context<Game>, canvas: &mut Surface) -> Result {
        let text = |name| self.level.map.properties.text(name).unwrap_or_default();
        hud::draw_plate(canvas, Rect::new(28, 26, WIDTH - 56, 62));
        hud::draw_line(ctx, canvas, text("number"), 35, ink::PALE)?;
        hud::draw_heading(ctx, canvas, text("title"), 48)?;
        hud::draw_line(ctx, canvas, text("motto"), 70, ink::WHITE)
    }
}
