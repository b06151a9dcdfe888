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
use screens::{Help, OptionsDialog, Play, Scores, Title};

mode13::assets!();

/// Updates a second. The rules count them as ticks.
const RATE: u16 = 70;

/// What the screens share.
#[derive(Default)]
struct Shared {
    first_level: u32,
    has_ghost: bool,
    best_score: u32,
    /// Whether the title has idled, and the game is showing itself off.
    is_demo: bool,
    plays_theme: bool,
    /// The game that has just ended, for the table of scores.
    finished: Option<rules::Summary>,
}

type Ctx<'a> = Context<'a, Shared>;

/// Runs the game until the player quits.
pub fn play() -> Result<ExitCode> {
    let setup = Setup::new().assets(res::PACK).fixed_timestep(RATE);
    let mut game = BaseGame::start(setup, Shared::default())?;
    let art = Rc::new(view::Art::load(game.context().resources)?);
    let seeds = Random::new(game.context().seed);
    game.add_screen("title", Title::new(art.clone()))?;
    game.add_screen("options", OptionsDialog::new(&art))?;
    game.add_screen("help", Help::new(art.clone()))?;
    let board = Rc::new(RefCell::new(ScoreBoard::load(
        "GEMS.TOP",
        "three of a kind",
    )));
    game.add_screen("scores", Scores::new(art.clone(), board.clone()))?;
    game.add_screen("play", Play::new(art, seeds, board))?;
    game.run("title")
}
