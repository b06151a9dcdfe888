//! The logo and the menu.

use super::{WIPE, help::Help, play::Play, scores::Scores};
use crate::rules::STAR;
use crate::view::{Art, Face, Look, PALE, shimmer, theme};
use crate::{Ctx, RATE, Shared, controls, res};
use mode13::gfx::{Align, Angle};
use mode13::prelude::*;
use mode13::ui::{Event, Page};

const IDLE_TICKS: u32 = 12 * RATE as u32;
/// Corners of the logo, which catch the light in turn.
const GLEAMS: [(i32, i32); 5] = [(49, 10), (199, 11), (100, 11), (268, 39), (157, 11)];
const GLEAM_MS: u32 = 700;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Item {
    Play,
    Options,
    Help,
    Scores,
    Quit,
}

pub struct Title {
    art: Rc<Art>,
    menu: Page<Item>,
    idle_ticks: u32,
    is_covered: bool,
}

impl Title {
    pub fn new(art: Rc<Art>) -> Self {
        let menu = Page::new("")
            .button(Item::Play, "Play")
            .button(Item::Options, "Options")
            .button(Item::Help, "How to play")
            .button(Item::Scores, "High scores")
            .button(Item::Quit, "Quit")
            .bare()
            .placed(Rect::new(0, 94, WIDTH, 92), Align::Top)
            .themed(theme());
        Self {
            art,
            menu,
            idle_ticks: 0,
            is_covered: false,
        }
    }

    /// A row of gems that ripples under the logo.
    fn draw_gems(&self, canvas: &mut Surface, now_ms: u32) {
        for (kind, place) in [0, 1, 2, STAR, 3, 4, 5].into_iter().zip(0..) {
            let phase = (now_ms / 6 % 360) as i32 + 45 * (7 - place);
            let y = 80 + ((3 * Angle::from_degrees(phase).sin()) >> 16);
            let face = match (now_ms / 50 + 60 - 2 * place as u32) % 60 {
                step @ ..3 => Face::Glinting(step),
                _ => Face::Plain,
            };
            canvas.draw(self.art.gem(kind, face), (86 + 22 * place, y));
        }
    }
}

impl Screen<Shared> for Title {
    fn show(&mut self, ctx: &mut Ctx) -> Result {
        Look::of_level(1).show(ctx);
        ctx.background.draw(&res::image::LOGO, (40, 8));
        self.art
            .caption(ctx.background, "Made with mode13", 187, PALE);
        ctx.set_pointer(self.art.pointer.clone());
        super::play_theme(ctx);
        self.idle_ticks = 0;
        Ok(())
    }

    fn pause(&mut self, _: &mut Ctx) -> Result {
        self.is_covered = true;
        Ok(())
    }

    fn resume(&mut self, _: &mut Ctx) -> Result {
        self.is_covered = false;
        Ok(())
    }

    fn update(&mut self, ctx: &mut Ctx) -> Result {
        shimmer(ctx);
        let is_active = controls::any_pressed(ctx) || ctx.mouse.motion != (0, 0);
        self.idle_ticks = if is_active { 0 } else { self.idle_ticks + 1 };
        if self.idle_ticks == IDLE_TICKS {
            Play::start(ctx, &self.art, true);
        }
        let focused = self.menu.focused();
        while let Some(event) = self.menu.poll(ctx) {
            let Event::Pressed(item) = event else {
                self.menu.focus(Item::Quit);
                continue;
            };
            match item {
                Item::Play => Play::start(ctx, &self.art, false),
                Item::Options => ctx.push("options"),
                Item::Help => ctx.switch_with(Help(self.art.clone()), WIPE),
                Item::Scores => ctx.switch_with(Scores::new(&self.art, None, false), WIPE),
                Item::Quit => ctx.quit(),
            }
            ctx.audio.play(&res::sound::SELECT);
            return Ok(());
        }
        if self.menu.focused() != focused {
            ctx.audio.play(&res::sound::MOVE);
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Ctx, canvas: &mut Surface) -> Result {
        let now_ms = ctx.time.now_ms;
        if !res::sprite::SPARKLE.is_finished(now_ms % GLEAM_MS) {
            let at = GLEAMS[(now_ms / GLEAM_MS) as usize % GLEAMS.len()];
            canvas.draw_sprite(&res::sprite::SPARKLE, at, now_ms % GLEAM_MS);
        }
        if !self.is_covered {
            self.draw_gems(canvas, now_ms);
            self.menu.draw(ctx, canvas);
        }
        Ok(())
    }
}
