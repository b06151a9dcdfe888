//! Input in a game's own terms.

mod actions;
mod binding;
mod dpad;

pub use actions::Controller;
pub use binding::Binding;
pub use dpad::Dpad;
