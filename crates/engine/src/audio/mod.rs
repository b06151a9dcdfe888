//! Sound effects, tones and music, over whichever devices the machine has.

mod devices;
mod effects;
mod music;

pub use devices::Audio;
pub(crate) use devices::State;
