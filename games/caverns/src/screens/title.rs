//! The logo and the main menu, over a cave whose depths drift by.

use super::{FADE, OPTIONS, click, play::Play};
use crate::{Game, res, rules::Progress, saves, view};
use mode13::gfx::{Align, Camera};
use mode13::prelude::*;
use mode13::ui::{Event, Page};

pub struct Title {
    menu: Page<&'static str>,
    is_covered: bool,
}

impl Title {
    pub fn new() -> Self {
        let menu = Page::new("")
            .button("continue", "Continue")
            .button("new", "New game")
            .button("options", "Options")
            .button("quit", "Quit")
            .themed(view::theme())
            .placed(Rect::new(0, 76, WIDTH, 96), Align::Top)
            .width(100)
            .bare();
        Self {
            menu,
            is_covered: false,
        }
    }
}

impl Screen<Game> for Title {
    fn show(&mut self, ctx: &mut Context<Game>) -> Result {
        let has_save = ctx.state.saved.is_some();
        self.menu.set_enabled("continue", has_save);
        self.menu.focus(if has_save { "continue" } else { "new" });
        ctx.audio.play_music(&res::music::SHAFT);
        ctx.set_pointer(Pointer::Arrow);
        Ok(())
    }

    fn pause(&mut self, _: &mut Context<Game>) -> Result {
        self.is_covered = true;
        Ok(())
    }

    fn resume(&mut self, _: &mut Context<Game>) -> Result {
        self.is_covered = false;
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        while let Some(event) = self.menu.poll(ctx) {
            click(ctx);
            match event {
                Event::Pressed("continue") => {
                    ctx.switch_with(Play::new(ctx.state.saved.unwrap_or_default())?, FADE)
                }
                Event::Pressed("new") if ctx.state.saved.is_some() => {
                    let question = Page::new("New game").label("It will replace your saved game.");
                    self.menu
                        .open(question.buttons([("keep", "Back"), ("replace", "Start")]));
                }
                Event::Pressed("new" | "replace") => {
                    saves::note(ctx.state, Progress::default());
                    saves::store(ctx.state);
                    ctx.switch_with(Play::new(Progress::default())?, FADE)
                }
                Event::Pressed("options") => ctx.push(OPTIONS),
                Event::Pressed("quit") => ctx.quit(),
                Event::Cancelled => self.menu.focus("quit"),
                _ => {}
            }
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context<Game>, canvas: &mut Surface) -> Result {
        let (map, now) = (res::map::TITLE, ctx.time.now_ms);
        let mut camera = Camera::new(ctx.bounds);
        let rock = map.layer_index("scenery").unwrap_or(0);
        camera.position.x = (now / 28 % 1_600_000) as i32;
        map.draw_layers(canvas, ..rock, &camera, now);
        map.draw_layers(canvas, rock.., &Camera::new(ctx.bounds), now);
        canvas.draw_sprite(&res::sprite::HERO_IDLE, (48, 135), now);
        canvas.draw_sprite(&res::sprite::BRAZIER_LIT, (28, 128), now);
        canvas.draw_sprite(&res::sprite::BAT, (256, 96), now);
        canvas.draw(&res::image::LOGO, (28, 10));
        if !self.is_covered {
            if ctx.state.slot.error().is_some() {
                let notice = "The saved game cannot be used. It will be kept.";
                view::hud::draw_line(canvas, notice, 184, view::ink::GOLD);
            }
            self.menu.draw(ctx, canvas);
        }
        Ok(())
    }

    fn uses_background(&self) -> bool {
        false
    }
}
