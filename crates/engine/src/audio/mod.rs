//! Sound effects, tones and music, over whichever devices the machine has.

mod devices;
mod effects;
mod feeding;
mod music;
mod playing;

pub use devices::Audio;
pub(crate) use devices::State;
pub(crate) use feeding::feed_all;
