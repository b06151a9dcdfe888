//! The menu over a game that stands still.

use super::{FADE, draw_plaque, draw_pointer, help::Help};
use crate::{Game, controls::Act, ink::*};
use mode13::ui::{CellMenu, Event};
use mode13::{log, prelude::*, storage::SafeFile};

/// Holds the music's caption. `Settings` would cost more than the floppy has room for.
const OPTIONS_FILE: &str = "DUNGEON.OPT";
const MUSIC_OFF: &str = "Music: off";

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Resume,
    Help,
    Music,
    GiveUp,
}

pub struct Pause {
    menu: CellMenu<Item>,
    /// While the music is off, the volume to go back to.
    muted_volume: Option<u8>,
}

impl Pause {
    pub fn new(ctx: &mut Context<Game>) -> Self {
        let items = [
            (Item::Resume, "Resume"),
            (Item::Help, "How to play"),
            (Item::Music, "Music: on"),
            (Item::GiveUp, "Give up"),
        ];
        let mut pause = Self {
            menu: CellMenu::new((21, 10), 18, items),
            muted_volume: None,
        };
        let stored = SafeFile::new(OPTIONS_FILE).load();
        if matches!(stored, Ok(Some(text)) if text == MUSIC_OFF.as_bytes()) {
            pause.toggle_music(ctx);
        }
        pause
    }

    /// Returns the new caption.
    fn toggle_music(&mut self, ctx: &mut Context<Game>) -> &'static str {
        let (volume, caption) = match self.muted_volume.take() {
            Some(volume) => (volume, "Music: on"),
            None => {
                self.muted_volume = Some(ctx.audio.music_volume());
                (0, MUSIC_OFF)
            }
        };
        ctx.audio.set_music_volume(volume);
        self.menu.set_caption(Item::Music, caption);
        caption
    }
}

impl Screen<Game> for Pause {
    fn show(&mut self, _: &mut Context<Game>) -> Result {
        self.menu.select(Item::Resume);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        match self.menu.poll(ctx) {
            Some(Event::Pressed(Item::Resume) | Event::Cancelled) => ctx.pop(),
            Some(Event::Pressed(Item::Help)) => ctx.push(Help),
            Some(Event::Pressed(Item::Music)) => {
                let caption = self.toggle_music(ctx);
                if let Err(error) = SafeFile::new(OPTIONS_FILE).save(caption.as_bytes()) {
                    log::warn!("{error}");
                }
            }
            Some(Event::Pressed(Item::GiveUp)) => ctx.switch_with("end", FADE),
            _ if ctx.state.pad.pressed(ctx, Act::Pause) => ctx.pop(),
            _ => {}
        }
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<Game>, cells: &mut Cells) -> Result {
        draw_plaque(cells, Rect::new(18, 8, 24, 8), "╡ Paused ╞");
        self.menu.draw(cells, BONE, BAR);
        draw_pointer(cells, ctx);
        Ok(())
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
