//! ProTracker modules (`.MOD`), played through the mixer.
//!
//! ```no_run
//! # use mode13_audio::{Mixer, Music, tracker::{Error, Module, Player}};
//! # use std::rc::Rc;
//! # fn play(mixer: &mut Mixer, file: &[u8]) -> Result<(), Error> {
//! let player = Player::new(Rc::new(Module::decode(file)?), true);
//! mixer.replace_music(Some(Music::new(Box::new(player), mixer.rate())));
//! # Ok(())
//! # }
//! ```

mod channel;
mod cursor;
mod header;
mod instrument;
mod module;
mod pattern;
mod pitch;
mod player;

pub use mode13_core::decode::Error;
pub use module::{MAX_ROWS, Module};
pub use player::Player;
