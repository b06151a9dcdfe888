//! A page of options that are kept in a file.

use super::widget::Kind;
use super::{Event, Page};
use crate::Context;
use crate::storage::{self, Settings, or_warn};
use mode13_gfx::Surface;

const SECTION: &str = "Options";
const FULL_VOLUME: i32 = 10;

impl Page<&'static str> {
    /// Adds sliders from 0 to 10 for the volumes of music and effects, which [`Options`] applies.
    #[must_use]
    pub fn volumes(self) -> Self {
        self.slider(Options::MUSIC, "Music", 0..=FULL_VOLUME, 8)
            .slider(Options::EFFECTS, "Effects", 0..=FULL_VOLUME, 8)
    }
}

/// A page whose sliders, checkboxes and choices are kept in a settings file, each under its name.
///
/// A file that cannot be read or written is logged, and the game goes on.
pub struct Options {
    /// The page, from which the game reads the values.
    pub page: Page<&'static str>,
    settings: Settings,
    is_unsaved: bool,
}

impl Options {
    /// The name of the slider for the volume of music.
    pub const MUSIC: &'static str = "Music";
    /// The name of the slider for the volume of effects.
    pub const EFFECTS: &'static str = "Effects";

    /// Gives a page the values that a file has for it. The rest keep their own.
    pub fn load(path: &str, mut page: Page<&'static str>) -> Self {
        let settings = Settings::open(path);
        let layer = &mut page.layers[0];
        for (id, widget) in layer.ids.iter().zip(&mut layer.panel.widgets) {
            let Some(key) = id else { continue };
            let number = || or_warn(settings.get::<i32>(SECTION, key)).flatten();
            match &mut widget.kind {
                Kind::Slider(slider) => slider.set(number().unwrap_or(slider.value).into()),
                Kind::Choice(list) => {
                    list.select(number().map_or(list.selected, |it| it.max(0) as usize));
                }
                Kind::Checkbox(is_checked) => {
                    let stored = or_warn(settings.get_switch(SECTION, key)).flatten();
                    *is_checked = stored.unwrap_or(*is_checked);
                }
                _ => {}
            }
        }
        Self {
            page,
            settings,
            is_unsaved: false,
        }
    }

    /// Sets the volumes, if the page has [them](Page::volumes). Call it once at the start.
    pub fn apply(&self, audio: &mut crate::Audio) {
        let volume = |id| {
            let is_there = self.page.layers[0].ids.contains(&Some(id));
            is_there.then(|| (self.page.value(id).clamp(0, FULL_VOLUME) * 255 / FULL_VOLUME) as u8)
        };
        if let Some(volume) = volume(Self::MUSIC) {
            audio.set_music_volume(volume);
        }
        if let Some(volume) = volume(Self::EFFECTS) {
            audio.set_effects_volume(volume);
        }
    }

    /// Like [`Page::poll`]. Volumes change at once, and a button or Esc saves what has changed.
    /// So does the end of the game.
    pub fn poll<G>(&mut self, ctx: &mut Context<G>) -> Option<Event<&'static str>> {
        let event = self.page.poll(ctx)?;
        if let Event::Changed(_) = event {
            self.is_unsaved = true;
            or_warn(self.set_all());
            self.apply(&mut ctx.audio);
        } else if self.is_unsaved {
            self.is_unsaved = or_warn(self.settings.save()).is_none();
        }
        Some(event)
    }

    /// Draws the page.
    pub fn draw<G>(&mut self, ctx: &Context<G>, canvas: &mut Surface) {
        self.page.draw(ctx, canvas);
    }

    fn set_all(&mut self) -> storage::Result {
        let (layer, settings) = (&self.page.layers[0], &mut self.settings);
        for (id, widget) in layer.ids.iter().zip(&layer.panel.widgets) {
            let Some(key) = id else { continue };
            match &widget.kind {
                Kind::Slider(slider) => settings.set(SECTION, key, slider.value)?,
                Kind::Choice(list) => settings.set(SECTION, key, list.selected)?,
                Kind::Checkbox(is_checked) => settings.set(SECTION, key, is_checked)?,
                _ => {}
            }
        }
        Ok(())
    }
}
