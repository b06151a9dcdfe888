//! Sound effects, tones and music, over whichever devices the machine has.

mod devices;
mod effects;
mod music;
mod tune;

pub use devices::Audio;
pub(crate) use devices::State;
pub use tune::{MusicFormat, Tune};
