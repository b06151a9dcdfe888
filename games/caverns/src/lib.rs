//! Caverns: a platform game in three caves.
//!
//! [`rules`] is the game with no picture or sound. `view` shows it, and `screens` joins the two.
#![no_std]
#![forbid(unsafe_code)]

mod controls;
pub mod rules;
mod saves;
mod screens;
mod view;

use controls::Act;
use mode13::{Controller, Name, map::Map, prelude::*, storage::Slot};
use rules::Progress;

mode13::assets!();

/// The caves in order, each with its music.
pub const CAVES: [(Name<Map>, Name<Tune>); 3] = [
    (res::map::GROTTO, res::music::GROTTO),
    (res::map::SHAFT, res::music::SHAFT),
    (res::map::FORGE, res::music::FORGE),
];

/// What the screens share.
struct Game {
    pad: Controller<Act>,
    /// What Continue resumes. It outlasts a disk that cannot be written.
    saved: Option<Progress>,
    /// Whether play has changed `saved` since it was last written.
    is_unsaved: bool,
    slot: Slot,
    shakes: bool,
}

/// Plays until the player quits.
pub fn play() -> Result<ExitCode> {
    let setup = Setup::new().assets(res::PACK).fixed_timestep(rules::HZ);
    let (slot, saved) = saves::open();
    let state = Game {
        pad: controls::defaults(),
        saved,
        is_unsaved: false,
        slot,
        shakes: true,
    };
    let mut game = BaseGame::start(setup, state)?;
    controls::load(&mut game.context().state.pad);
    screens::add_named(&mut game)?;
    game.run(screens::TITLE)
}
