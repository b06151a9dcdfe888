//! The options, over the title or a paused game.

use crate::{Ctx, Shared, res, view::theme};
use mode13::gfx::Align;
use mode13::prelude::*;
use mode13::ui::{Event, Options, Page};

const LEVEL: &str = "Level";
const GHOST: &str = "Ghost";

pub struct OptionsDialog(Options);

impl OptionsDialog {
    pub fn new() -> Self {
        let page = Page::new("Options")
            .volumes()
            .slider(LEVEL, "First level", 1..=9, 1)
            .checkbox(GHOST, "Landing ghost", true)
            .button("Back", "Back")
            .placed(Rect::new(0, 80, WIDTH, 110), Align::Top);
        Self(Options::load("GEMS.INI", page))
    }

    fn share(&self, state: &mut Shared) {
        state.first_level = self.0.page.value(LEVEL) as u32;
        state.has_ghost = self.0.page.is_checked(GHOST);
    }
}

impl Screen<Shared> for OptionsDialog {
    fn post_init(&mut self, ctx: &mut Ctx) -> Result {
        self.0.page.set_theme(theme());
        self.0.apply(&mut ctx.audio);
        self.share(ctx.state);
        Ok(())
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn update(&mut self, ctx: &mut Ctx) -> Result {
        while let Some(event) = self.0.poll(ctx) {
            self.share(ctx.state);
            ctx.audio.play(&res::sound::CYCLE);
            if !matches!(event, Event::Changed(_)) {
                ctx.pop();
                break;
            }
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Ctx, canvas: &mut Surface) -> Result {
        self.0.draw(ctx, canvas);
        Ok(())
    }
}
