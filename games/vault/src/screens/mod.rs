//! The screens.

mod ending;
mod menu;
mod play;
mod title;

pub use menu::{SharedOptions, load_options};
pub use title::Title;

const FADE: mode13::Transition = mode13::Transition::Fade(500);
