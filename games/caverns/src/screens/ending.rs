//! The prize, and the tally of the whole game.

use super::{FADE, TITLE, click};
use crate::controls::{self, Act};
use crate::rules::{HZ, Progress};
use crate::view::{hud, ink};
use crate::{Game, res};
use mode13::gfx::{Align, Camera};
use mode13::{log, prelude::*};

const ROW_TICKS: u32 = 30;

pub struct Ending {
    rows: [(&'static str, String); 5],
    ticks: u32,
}

fn rank(progress: &Progress) -> &'static str {
    match progress.gems.saturating_mul(100) / progress.gems_offered.max(1) {
        100.. if progress.falls == 0 => "Mountain king",
        85.. => "Master miner",
        55.. => "Prospector",
        _ => "Pebble picker",
    }
}

impl Ending {
    pub fn new(tally: Progress) -> Self {
        let seconds = tally.ticks / u32::from(HZ);
        let rows = [
            ("Gems", format!("{} / {}", tally.gems, tally.gems_offered)),
            ("Stomps", tally.foes.to_string()),
            ("Falls", tally.falls.to_string()),
            ("Time", format!("{}:{:02}", seconds / 60, seconds % 60)),
            ("Rank", rank(&tally).into()),
        ];
        Self { rows, ticks: 0 }
    }

    fn rows_shown(&self) -> usize {
        (self.ticks / ROW_TICKS) as usize
    }
}

impl Screen<Game> for Ending {
    fn show(&mut self, ctx: &mut Context<Game>) -> Result {
        log::info!("end screen");
        ctx.audio.play_music(&res::music::GROTTO);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        self.ticks += 1;
        if self.rows_shown() > self.rows.len() {
            if controls::goes_on(ctx) || ctx.state.pad.pressed(ctx, Act::Pause) {
                ctx.switch_with(TITLE, FADE);
            }
        } else if self.ticks.is_multiple_of(ROW_TICKS) {
            click(ctx);
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context<Game>, canvas: &mut Surface) -> Result {
        let now = ctx.time.now_ms;
        res::map::TITLE.draw(canvas, &Camera::new(ctx.bounds), now);
        canvas.draw_sprite(&res::sprite::HERO_CHEER, (36, 135), now);
        canvas.draw_sprite(&res::sprite::RUBY, (32, 102), now);
        hud::draw_heading(canvas, "The ruby is yours!", 26);
        hud::draw_line(
            canvas,
            "The heart of the mountain comes home,",
            48,
            ink::WHITE,
        );
        hud::draw_line(
            canvas,
            "and the old mine will never be dark again.",
            59,
            ink::WHITE,
        );
        hud::draw_plate(canvas, Rect::new(80, 78, 160, 78));
        let font = res::font::SMALL;
        for ((label, value), y) in self
            .rows
            .iter()
            .take(self.rows_shown())
            .zip((88..).step_by(12))
        {
            let area = Rect::new(90, y, 140, 10);
            canvas.draw_text_in(&font, label, area, Align::Left, ink::PALE);
            canvas.draw_text_in(&font, value, area, Align::Right, ink::GOLD);
        }
        if self.rows_shown() > self.rows.len() {
            hud::draw_line(
                canvas,
                "Thank you for playing. Press jump.",
                162,
                ink::WHITE,
            );
        }
        Ok(())
    }

    fn uses_background(&self) -> bool {
        false
    }
}
