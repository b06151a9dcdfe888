//! The menu over a game that stands still.

use super::{FADE, draw_plaque, help::Help};
use crate::{Game, ink::*};
use mode13::prelude::*;
use mode13::ui::{CellMenu, Event};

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
    pub fn new() -> Self {
        let items = [
            (Item::Resume, "Resume"),
            (Item::Help, "How to play"),
            (Item::Music, "Music: on"),
            (Item::GiveUp, "Give up"),
        ];
        Self {
            menu: CellMenu::new((21, 10), 18, items),
            muted_volume: None,
        }
    }

    fn toggle_music(&mut self, ctx: &mut Context<Game>) {
        let (volume, caption) = match self.muted_volume.take() {
            Some(volume) => (volume, "Music: on"),
            None => {
                self.muted_volume = Some(ctx.audio.music_volume());
                (0, "Music: off")
            }
        };
        ctx.audio.set_music_volume(volume);
        self.menu.set_caption(Item::Music, caption);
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
            Some(Event::Pressed(Item::Music)) => self.toggle_music(ctx),
            Some(Event::Pressed(Item::GiveUp)) => ctx.switch_with("end", FADE),
            _ => {}
        }
        Ok(())
    }

    fn draw_cells(&mut self, _: &mut Context<Game>, cells: &mut Cells) -> Result {
        draw_plaque(cells, Rect::new(18, 8, 24, 8), "╡ Paused ╞");
        self.menu.draw(cells, BONE, BAR);
        Ok(())
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
