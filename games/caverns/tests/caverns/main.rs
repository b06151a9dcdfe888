//! The rules, the levels and the whole game, on the host.
#![cfg(not(target_os = "none"))]

mod game;
mod rules;
mod search;

use caverns::{CAVES, res, rules::Level};
use mode13::{headless::Headless, prelude::*};

fn level(cave: usize) -> Level {
    let mut level = None;
    let outcome = Headless::new().run(|| {
        let mut game = BaseGame::start(Setup::new().assets(res::PACK), ())?;
        level = Some(Level::new(game.context().resources.map(CAVES[cave].0)?)?);
        Ok(ExitCode::SUCCESS)
    });
    level.unwrap_or_else(|| panic!("{:?}", outcome.result))
}
