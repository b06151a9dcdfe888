//! A page of options that are kept in a file.

use crate::storage::{self, Settings, or_warn};
use crate::{audio::Audio, context::Context};
use mode13_gfx::{Cells, Surface};
use mode13_ui::{Event, Page, Value};

const SECTION: &str = "Options";
const FULL_VOLUME: i32 = 10;
/// A slider that is on the move is not saved at each step.
const SETTLE_MS: u32 = 200;

/// A page whose sliders, checkboxes and choices are kept in a settings file, each under its name.
///
/// A file that cannot be read or written is logged, and the game goes on.
pub struct Options {
    /// The page, from which the game reads the values.
    pub page: Page<&'static str>,
    settings: Settings,
    is_unsaved: bool,
    /// When the last change was made, until a save has been tried.
    changed_ms: Option<u32>,
}

impl Options {
    /// The name of the slider for the volume of music.
    pub const MUSIC: &'static str = "Music";
    /// The name of the slider for the volume of effects.
    pub const EFFECTS: &'static str = "Effects";

    /// Gives a page the values that a file has for it. The rest keep their own.
    pub fn load(path: &str, mut page: Page<&'static str>) -> Self {
        let settings = Settings::open(path);
        page.map_values(|key, value| {
            let number = || or_warn(settings.get::<i32>(SECTION, key)).flatten();
            let switch = || or_warn(settings.get_switch(SECTION, key)).flatten();
            match value {
                Value::Slider(own) => number().unwrap_or(own),
                Value::Choice(own) => number().unwrap_or(own as i32),
                Value::Checkbox(own) => switch().unwrap_or(own).into(),
            }
        });
        Self {
            page,
            settings,
            is_unsaved: false,
            changed_ms: None,
        }
    }

    /// Sets the volumes, if the page has [them](Page::volumes). Call it once at the start.
    pub fn apply(&self, audio: &mut Audio) {
        for (key, value) in self.page.values() {
            let Value::Slider(level) = value else {
                continue;
            };
            let volume = (level.clamp(0, FULL_VOLUME) * 255 / FULL_VOLUME) as u8;
            match key {
                Self::MUSIC => audio.set_music_volume(volume),
                Self::EFFECTS => audio.set_effects_volume(volume),
                _ => {}
            }
        }
    }

    /// Like [`Page::poll`]. Volumes change at once, and a change is saved within a moment.
    pub fn poll<G>(&mut self, ctx: &mut Context<G>) -> Option<Event<&'static str>> {
        let event = self.page.poll(ctx);
        let has_settled = |at_ms| ctx.time.since(at_ms) >= SETTLE_MS;
        if let Some(Event::Changed(_)) = event {
            (self.is_unsaved, self.changed_ms) = (true, Some(ctx.time.now_ms));
            or_warn(self.set_all());
            self.apply(&mut ctx.audio);
        } else if self.is_unsaved && (event.is_some() || self.changed_ms.is_some_and(has_settled)) {
            self.changed_ms = None;
            self.is_unsaved = or_warn(self.settings.save()).is_none();
        }
        event
    }

    /// Draws the page.
    pub fn draw<G>(&mut self, ctx: &Context<G>, canvas: &mut Surface) {
        self.page.draw(ctx, canvas);
    }

    /// Draws it in a text mode.
    pub fn draw_cells<G>(&mut self, ctx: &Context<G>, cells: &mut Cells) {
        self.page.draw_cells(ctx, cells);
    }

    fn set_all(&mut self) -> storage::Result {
        self.page.values().try_for_each(|(key, value)| match value {
            Value::Slider(number) => self.settings.set(SECTION, key, number),
            Value::Choice(index) => self.settings.set(SECTION, key, index),
            Value::Checkbox(is_checked) => self.settings.set(SECTION, key, is_checked),
        })
    }
}
