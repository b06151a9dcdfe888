//! A menu with the options and the help behind it, for the title and for a pause.

use crate::{Ctx, SETTINGS_FILE, controls, res, view};
use mode13::prelude::*;
use mode13::ui::{Event, Options, Page};
use std::cell::RefCell;

/// All menus share them, so that they outlast a disk that cannot be written.
pub type SharedOptions = Rc<RefCell<Options>>;

pub fn load_options() -> SharedOptions {
    let page = Page::new("Options")
        .volumes()
        .slider("Mouse", "Mouse speed", 0..=10, 5)
        .button("back", "Back");
    Rc::new(Options::load(SETTINGS_FILE, page).into())
}

pub struct Menu {
    pub page: Page<&'static str>,
    shows_options: bool,
}

impl Menu {
    pub fn new(page: Page<&'static str>) -> Self {
        Self {
            page: page.themed(view::theme()),
            shows_options: false,
        }
    }

    pub fn is_on_top(&self) -> bool {
        !self.shows_options && !self.page.has_dialog()
    }

    /// The button that was pressed, or "cancel" for Esc.
    pub fn poll(&mut self, ctx: &mut Ctx) -> Option<&'static str> {
        if self.shows_options {
            while let Some(event) = ctx.state.options.clone().borrow_mut().poll(ctx) {
                self.shows_options &= matches!(event, Event::Changed(_));
                ctx.audio.play(&res::sound::CLICK);
            }
            return None;
        }
        let was_on_top = self.is_on_top();
        let event = self.page.poll(ctx)?;
        ctx.audio.play(&res::sound::CLICK);
        match event {
            Event::Pressed("options") => self.shows_options = true,
            Event::Pressed("help") => {
                let help = controls::HELP
                    .into_iter()
                    .fold(Page::new("Controls"), Page::label);
                self.page.open(help.button("back", "Back"));
            }
            Event::Pressed(button) => return Some(button),
            Event::Cancelled if was_on_top => return Some("cancel"),
            _ => {}
        }
        None
    }

    pub fn draw(&mut self, ctx: &Ctx, canvas: &mut Surface) {
        match self.shows_options {
            true => ctx.state.options.borrow_mut().draw(ctx, canvas),
            false => self.page.draw(ctx, canvas),
        }
    }
}
