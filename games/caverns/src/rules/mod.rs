//! The game with no picture or sound. Distances are in pixels, and times in updates.

mod hero;
mod level;
mod mover;
mod progress;
mod run;

pub use hero::{HEARTS, Hero, Input};
pub use level::{Item, Level, Thing};
pub use mover::{Mover, Species};
pub use progress::Progress;
pub use run::{Phase, Run};

/// Updates a second: one for each refresh of the display.
pub const HZ: u16 = 70;

/// Something that happened, for the player to see and hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Event {
    Jumped,
    Landed,
    Sprang,
    Splashed,
    TookGem,
    TookHeart,
    Stomped,
    Hurt,
    Fell,
    Revived,
    LitCheckpoint,
    Finished,
}
