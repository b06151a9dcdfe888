//! Arranges a MIDI file for mode13's player: its tracks become one list of steps, with the FM
//! patches that it uses. The build does this, so a game has neither the parser nor the bank.
//!
//! ```no_run
//! # fn load(file: &[u8]) -> mode13_core::Result<mode13_audio::Tune> {
//! let arranged = mode13_midi::arrange(file, &mode13_midi::Bank::default())?;
//! mode13_audio::Tune::decode("SONG.MID", &arranged)
//! # }
//! ```
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod arrange;
mod bank;
mod general;

pub use arrange::arrange;
pub use bank::Bank;
