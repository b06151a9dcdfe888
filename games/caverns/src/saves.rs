//! The saved game. A disk that fails is logged, and play goes on.

use crate::{CAVES, Game, rules::Progress};
use mode13::storage::{SaveSlots, Slot};

const VERSION: u16 = 1;

pub fn open() -> (Slot, Option<Progress>) {
    SaveSlots::new("CAVERN", VERSION).open(0, |save| {
        let progress = Progress::from_numbers(save.numbers()?);
        (save.version == VERSION && progress.cave < CAVES.len()).then_some(progress)
    })
}

/// Returns whether it reached the disk.
pub fn store(game: &mut Game, progress: Progress) -> bool {
    game.saved = Some(progress);
    game.slot.store_numbers("Caverns", &progress.to_numbers())
}
