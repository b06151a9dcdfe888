//! HSC, VGM and MIDI music for the OPL2 and OPL3 synthesisers.
//!
//! ```no_run
//! # fn play(bytes: &[u8]) -> Result<(), mode13_audio::fm::Error> {
//! use mode13_audio::fm::{Chip, Format, Player, Tune};
//!
//! let mut player = Player::new(Chip::Opl2);
//! player.play(Tune::decode(bytes, Format::Hsc)?.into(), false);
//! while !player.is_over() {
//!     player.advance(1, |register, value| println!("{register:x} <- {value:x}"));
//! }
//! # Ok(()) }
//! ```

mod cue;
mod error;
mod hsc;
pub mod midi;
mod player;
mod registers;
mod tune;
mod vgm;

pub use cue::Cue;
pub use error::{Cause, Error};
pub use player::Player;
pub use tune::{Format, Tune};

/// A [`Player`]'s ticks in a second: the rate of the PC's real-time clock.
pub const TICK_HZ: u32 = 1024;
/// An OPL3's channels. An OPL2 has the first nine.
pub const CHANNELS: usize = 18;

/// What a [`Player`] gives as the register of a byte for the MIDI port.
pub const MIDI_PORT: u16 = 0x200;

/// Tunes keep time in a unit that divides both a tick and a VGM's sample.
const UNITS_PER_SECOND: u32 = 44_100 * 256;
/// Where each channel's first operator is in a block of registers. Its second is three on.
const OPERATORS: [u8; 9] = [0, 1, 2, 8, 9, 10, 16, 17, 18];

/// The synthesiser that is played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chip {
    /// Nine channels in mono.
    Opl2,
    /// 18 channels in stereo. Its second bank of registers starts at 100h.
    Opl3,
}

/// The chips that a tune was written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scoring {
    Opl2,
    DualOpl2 { is_stereo: bool },
    Opl3,
}

/// What a tune does next.
enum Event {
    Write(u16, u8),
    /// For the MIDI port.
    Send(midi::format::Step),
    /// In [`UNITS_PER_SECOND`].
    Wait(u32),
    /// It has played through. The events that follow repeat it.
    End,
}
