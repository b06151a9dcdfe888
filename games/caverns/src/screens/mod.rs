//! The screens, and the names that lead from one to another.

mod ending;
mod menus;
mod play;
mod title;

use crate::{Game, res};
use mode13::prelude::*;

pub const TITLE: &str = "title";
const PLAY: &str = "play";
const PAUSE: &str = "pause";
const OPTIONS: &str = "options";
const ENDING: &str = "ending";
const FADE: Transition = Transition::Fade(500);

pub fn add_all(game: &mut BaseGame<Game>) -> Result {
    let mut ctx = game.context();
    let title = title::Title::new(&mut ctx)?;
    let pause = menus::PauseMenu::new(&mut ctx)?;
    let options = menus::OptionsMenu::new(&mut ctx)?;
    game.add_screen(TITLE, title)?;
    game.add_screen(PAUSE, pause)?;
    game.add_screen(OPTIONS, options)?;
    game.add_screen(PLAY, play::Play::default())?;
    game.add_screen(ENDING, ending::Ending::default())
}

fn click(ctx: &mut Context<Game>) -> Result {
    ctx.audio.play(&ctx.resources.sound(res::sound::CLICK)?);
    Ok(())
}
