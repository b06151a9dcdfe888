//! The saved game. A disk that fails is logged, and play goes on.

use crate::{CAVES, Game, rules::Progress};
use mode13::{log, storage::SaveSlots};

fn slots() -> SaveSlots {
    SaveSlots::new("CAVERN", 1)
}

pub fn load() -> Option<Progress> {
    let save = slots().load(0).inspect_err(|error| log::warn!("{error}"));
    Some(Progress::from_numbers(save.ok()??.numbers()?)).filter(|it| it.cave < CAVES.len())
}

/// Returns whether it reached the disk.
pub fn store(game: &mut Game, progress: Progress) -> bool {
    game.saved = Some(progress);
    let stored = slots().save_numbers(0, "Caverns", &progress.to_numbers());
    stored.inspect_err(|error| log::warn!("{error}")).is_ok()
}
