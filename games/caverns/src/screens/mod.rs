//! The screens. Two have names, and so remember where the player was.

mod ending;
mod menus;
mod play;
mod title;

use crate::{Game, res};
use mode13::prelude::*;

pub const TITLE: &str = "title";
const OPTIONS: &str = "options";
const FADE: Transition = Transition::Fade(500);

pub fn add_named(game: &mut BaseGame<Game>) -> Result {
    let options = menus::OptionsMenu::new(&mut game.context());
    game.add_screen(TITLE, title::Title::new())?;
    game.add_screen(OPTIONS, options)
}

fn click(ctx: &mut Context<Game>) {
    ctx.audio.play(&res::sound::CLICK);
}
