//! Pictures and sounds. Nothing here changes a game.

mod art;
mod effects;
mod hud;
mod look;
mod sounds;
mod stage;
mod well;

pub use art::{Art, COLORS, Face, GOLD, PALE, WHITE, panel, theme};
pub use look::{Look, shimmer};
pub use stage::Stage;
