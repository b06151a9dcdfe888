//! The logo and the main menu, in the room of the crown.

use super::{FADE, ending::Ending, menu::Menu, play::Play};
use crate::rules::{Level, Tally, World};
use crate::view::{Scene, hud, ink};
use crate::{Ctx, Game, res};
use mode13::{gfx::Align, prelude::*, ui::Page};

pub struct Title {
    menu: Menu,
    scene: Scene,
    world: World,
}

impl Title {
    pub fn new() -> Result<Self> {
        let page = Page::new("")
            .button("continue", "Continue")
            .button("new", "New game")
            .button("help", "Controls")
            .button("options", "Options")
            .button("scores", "High scores")
            .button("quit", "Quit")
            .placed(Rect::new(8, 76, 100, 112), Align::Top)
            .width(92)
            .bare();
        let level = Level::new(res::map::TITLE.load())?;
        let world = World::new(0, &level, Tally::default());
        let scene = Scene::new(level, Mode::Vga13h.bounds())?;
        let menu = Menu::new(page);
        Ok(Self { menu, scene, world })
    }
}

impl Screen<Game> for Title {
    fn show(&mut self, ctx: &mut Ctx) -> Result {
        let (page, has_save) = (&mut self.menu.page, ctx.state.world.is_some());
        page.set_enabled("continue", has_save);
        page.focus(if has_save { "continue" } else { "new" });
        ctx.audio.crossfade_music(&res::music::CATACOMBS, 600);
        ctx.set_pointer(Pointer::Arrow);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Ctx) -> Result {
        for thing in &mut self.world.things {
            thing.age += 1;
        }
        match (self.menu.poll(ctx), &ctx.state.world) {
            (Some("continue"), Some(world)) => ctx.switch_with(Play::new(world.floor)?, FADE),
            (Some("new"), Some(_)) => {
                let question = Page::new("New game").label("It will replace your saved game.");
                let question = question.buttons([("keep", "Back"), ("replace", "Start")]);
                self.menu.page.open(question);
            }
            (Some("new" | "replace"), _) => Play::enter(ctx, 0, Tally::default())?,
            (Some("scores"), _) => ctx.switch_with(Ending::new(None), FADE),
            (Some("quit"), _) => ctx.quit(),
            (Some("cancel"), _) => self.menu.page.focus("quit"),
            _ => {}
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Ctx, canvas: &mut Surface) -> Result {
        self.scene.draw(canvas, &self.world);
        canvas.draw(&res::image::LOGO, (42, 6));
        if ctx.state.slot.error().is_some() {
            let notice = "The saved game cannot be used. It will be kept.";
            hud::draw_line(canvas, notice, 189, ink::GOLD);
        }
        self.menu.draw(ctx, canvas);
        Ok(())
    }

    fn uses_background(&self) -> bool {
        false
    }
}
