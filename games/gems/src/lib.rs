//! A falling-gems puzzle. [`rules`] is the game itself, `view` shows it, and `screens` joins the
//! two to the player.
#![cfg_attr(target_os = "none", no_std)]
#![forbid(unsafe_code)]

mod controls;
pub mod rules;
mod screens;
mod view;

use core::cell::RefCell;
use mode13::math::Random;
use mode13::prelude::*;
use mode13::ui::ScoreBoard;
use screens::{OptionsDialog, Title};

mode13::assets!();

/// Updates a second. The rules count them as ticks.
const RATE: u16 = 70;

/// What the screens share.
struct Shared {
    first_level: u32,
    has_ghost: bool,
    plays_theme: bool,
    /// Gives each game its seed.
    seeds: Random,
    board: RefCell<ScoreBoard>,
}

type Ctx<'a> = Context<'a, Shared>;

/// Runs the game until the player quits.
pub fn play() -> Result<ExitCode> {
    let options = OptionsDialog::new();
    let shared = Shared {
        first_level: 1,
        has_ghost: true,
        plays_theme: false,
        seeds: Random::new(0),
        board: ScoreBoard::load("GEMS.TOP", "three of a kind").into(),
    };
    let setup = Setup::new().assets(res::PACK).fixed_timestep(RATE);
    let mut game = BaseGame::start(setup, shared)?;
    game.context().state.seeds = Random::new(game.context().seed);
    let art = Rc::new(view::Art::load());
    // These two have names, and so remember where the player was.
    game.add_screen("options", options)?;
    game.add_screen("title", Title::new(art))?;
    game.run("title")
}
