//! The pause menu and the options.

use super::{FADE, OPTIONS, TITLE, click};
use crate::{Game, controls::SETTINGS_FILE, view};
use mode13::prelude::*;
use mode13::ui::{Event, Options, Page};

const SHAKE: &str = "Shake";

pub struct PauseMenu(Page<&'static str>);

impl PauseMenu {
    pub fn new(ctx: &mut Context<Game>) -> Result<Self> {
        let page = Page::new("Paused")
            .button("resume", "Resume")
            .button("options", "Options")
            .button("title", "Quit to title");
        Ok(Self(page.themed(view::theme(ctx)?)))
    }
}

impl Screen<Game> for PauseMenu {
    fn show(&mut self, ctx: &mut Context<Game>) -> Result {
        self.0.focus("resume");
        ctx.set_pointer(Pointer::Arrow);
        click(ctx)
    }

    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        if let Some(event) = self.0.poll(ctx) {
            click(ctx)?;
            match event {
                Event::Pressed("options") => ctx.push(OPTIONS),
                Event::Pressed("title") => ctx.switch_with(TITLE, FADE),
                _ => ctx.pop(),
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

pub struct OptionsMenu(Options);

impl OptionsMenu {
    pub fn new(ctx: &mut Context<Game>) -> Result<Self> {
        let page = Page::new("Options")
            .volumes()
            .checkbox(SHAKE, "Shake the screen", true)
            .button("back", "Back");
        let options = Options::load(SETTINGS_FILE, page.themed(view::theme(ctx)?));
        options.apply(&mut ctx.audio);
        ctx.state.shakes = options.page.is_checked(SHAKE);
        Ok(Self(options))
    }
}

impl Screen<Game> for OptionsMenu {
    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        while let Some(event) = self.0.poll(ctx) {
            click(ctx)?;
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
