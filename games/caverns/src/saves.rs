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

/// Notes what Continue is to resume.
pub fn note(game: &mut Game, progress: Progress) {
    (game.saved, game.is_unsaved) = (Some(progress), true);
}

/// Writes what was noted, and returns whether it reached the disk.
pub fn store(game: &mut Game) -> bool {
    if let Some(progress) = game.saved.filter(|_| game.is_unsaved) {
        game.is_unsaved = !game.slot.store_numbers("Caverns", &progress.to_numbers());
    }
    !game.is_unsaved
}

/// However the player quits, the gems are kept.
impl Drop for Game {
    fn drop(&mut self) {
        store(self);
    }
}
