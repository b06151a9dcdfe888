#![allow(dead_code, reason = "each test file uses its own share")]

use mode13::headless::{Headless, Outcome};
use mode13::prelude::*;

/// A screen that is only an update.
struct Update<F>(F);

impl<F: FnMut(&mut Context) -> Result> Screen for Update<F> {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0(ctx)
    }
}

pub fn play(machine: Headless, update: impl FnMut(&mut Context) -> Result + 'static) -> Outcome {
    play_with(Setup::new(), machine, update)
}

pub fn play_with(
    setup: Setup,
    machine: Headless,
    update: impl FnMut(&mut Context) -> Result + 'static,
) -> Outcome {
    machine.run(|| {
        let mut game = BaseGame::start(setup, ())?;
        game.add_screen("only", Update(update))?;
        game.run("only")
    })
}

/// What the game itself logged, after "> ".
pub fn said(outcome: &Outcome) -> Vec<&str> {
    outcome
        .log
        .iter()
        .filter_map(|line| line.strip_prefix("> "))
        .collect()
}
