//! Screens that come with the engine.

mod loading;
mod pause;

pub use loading::{Loading, Progress};
pub use pause::Pause;
