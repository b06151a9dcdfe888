//! Recording a game's input, and playing it back. Either way the game sees the same steps.

mod format;
mod monkey;
mod player;
mod recorder;

pub use format::Header;
pub use monkey::Monkey;
pub use player::{Player, Recording};
pub use recorder::Recorder;
