//! The pause menu and the options.

use super::{FADE, OPTIONS, TITLE, click};
use crate::controls::{Act, SETTINGS_FILE};
use crate::{Game, view};
use mode13::prelude::*;
use mode13::ui::{Event, Options, Page};

const SHAKE: &str = "Shake";

pub struct PauseMenu(Page<&'static str>);

impl PauseMenu {
    pub fn new() -> Self {
        let page = Page::new("Paused")
            .button("resume", "Resume")
            .button("options", "Options")
            .button("title", "Quit to title");
        Self(page.themed(view::theme()))
    }
}

impl Screen<Game> for PauseMenu {
    fn show(&mut self, ctx: &mut Context<Game>) -> Result {
        ctx.set_pointer(Pointer::Arrow);
        click(ctx);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        if let Some(event) = self.0.poll(ctx) {
            click(ctx);
            match event {
                Event::Pressed("options") => ctx.push(OPTIONS),
                Event::Pressed("title") => ctx.switch_with(TITLE, FADE),
                _ => ctx.pop(),
            }
        } else if ctx.state.pad.pressed(ctx, Act::Pause) {
            ctx.pop();
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context<Game>, canvas: &mut Surface) -> Result {
        view::hud::draw_keys(canvas);
        self.0.draw(ctx, canvas);
        Ok(())
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

pub struct OptionsMenu(Options);

impl OptionsMenu {
    pub fn new(ctx: &mut Context<Game>) -> Self {
        let page = Page::new("Options")
            .volumes()
            .checkbox(SHAKE, "Shake the screen", true)
            .button("back", "Back");
        let options = Options::load(SETTINGS_FILE, page.themed(view::theme()));
        options.apply(&mut ctx.audio);
        ctx.state.shakes = options.page.is_checked(SHAKE);
        Self(options)
    }
}

impl Screen<Game> for OptionsMenu {
    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        while let Some(event) = self.0.poll(ctx) {
            click(ctx);
            ctx.state.shakes = self.0.page.is_checked(SHAKE);
            if !matches!(event, Event::Changed(_)) {
                ctx.pop();
                break;
            }
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context<Game>, canvas: &mut Surface) -> Result {
        self.0.draw(ctx, canvas);
        Ok(())
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
