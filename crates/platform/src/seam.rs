//! What a machine must do.

use crate::{canvas::Canvas, display::Display};
use alloc::{boxed::Box, string::String, vec::Vec};
use ia32_dos_rt::io;
use mode13_audio::{Mixer, fm};
use mode13_core::{Error, Result, input::Input, video::Vsync};
use mode13_formats::{config::Config, pack::Medium};
use mode13_gfx::Palette;

/// A part of a machine, in the order in which the engine starts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// The clock.
    Timer,
    /// The keyboard.
    Keyboard,
    /// The sound card. Stopping it stops the FM chip and the speaker too.
    Sound,
    /// The mouse.
    Mouse,
    /// The joystick.
    Joystick,
    /// The display. Starting it again changes its mode, unless that fails.
    Video(Display),
}

/// The devices of a machine.
pub trait Platform {
    /// Has Ctrl+C only set a flag, and sends the log to a new file or else to where it is seen.
    fn take_console(&mut self, _log_file: Option<&str>) -> Result {
        Ok(())
    }
    /// Starts a device. It returns a description for the player, which may be empty, or why there
    /// is no such device. The keyboard gives `input` its layout and locks.
    fn start(&mut self, device: Device, config: &Config, input: &mut Input) -> Result<String>;
    /// Releases a device, and returns whether it had been started.
    fn stop(&mut self, device: Device) -> bool;
    /// The exit code, if the machine itself ends the game, as it does at Ctrl+C.
    fn ending(&self) -> Option<u8>;

    /// Milliseconds since the timer was started, wrapping.
    fn now_ms(&mut self) -> u32;
    /// Rests until [`now_ms`](Self::now_ms) reaches `due_ms`, or Ctrl+C is pressed.
    fn idle_until(&mut self, due_ms: u32);
    /// Brings the input up to date with all that happened since the previous call.
    fn poll(&mut self, input: &mut Input);
    /// Shows a frame, and the palette if that has changed. It returns how many bytes it wrote to video
    /// memory.
    fn present(&mut self, canvas: &mut Canvas, palette: Option<&Palette>, vsync: Vsync) -> usize;

    /// Runs `action` on the mixer while nothing else does, if the sound card is started.
    fn with_mixer(&mut self, action: &mut dyn FnMut(&mut Mixer));
    /// Looks for an FM chip and the player's MIDI port, the first time. That waits for the first
    /// tune, as many games have none.
    fn start_fm(&mut self, config: &Config);
    /// Runs `action` on the FM player while nothing else does, if either was found.
    fn with_fm(&mut self, action: &mut dyn FnMut(&mut fm::Player));
    /// Sounds the PC speaker for a time, or at 0 Hz silences it.
    fn beep(&mut self, hz: u16, duration_ms: u16);

    /// The memory that the game and the engine have allocated, if that is known.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A file that is read in parts.
pub struct Opened {
    /// Its path, for messages.
    pub path: String,
    /// Its bytes.
    pub reader: Box<dyn Medium>,
    /// Its length, or as much of that as matters.
    pub end: usize,
}

impl Opened {
    /// A file whose bytes are in memory.
    pub fn of(path: &str, bytes: impl AsRef<[u8]> + 'static) -> Self {
        Self {
            path: path.into(),
            end: bytes.as_ref().len(),
            reader: Box::new(bytes),
        }
    }
}

/// The error for a file that a game needs.
pub fn unreadable(path: &str, cause: io::Error) -> Error {
    match cause {
        io::Error::NotFound => Error::in_file(path, "file not found"),
        _ => Error::in_file(path, cause),
    }
}

/// The disk of a machine. Paths have either slash, and any letter case.
pub trait Files {
    /// The whole of a file.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;
    /// A file to read in parts.
    fn open(&self, path: &str) -> io::Result<Opened>;
    /// Whether there is a file.
    fn exists(&self, path: &str) -> io::Result<bool>;
    /// Returns the size, and fails if the file is absent or read-only. DOS would rename a read-only file.
    fn check_writable(&self, path: &str) -> io::Result<usize>;
    /// Makes or replaces a file, and returns once the bytes are on the disk.
    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()>;
    /// Adds to a file. The bytes outlive a crash of the game, and are on the disk after the last call.
    fn append(&self, path: &str, bytes: &[u8], is_last: bool) -> io::Result<()>;
    /// Gives a file a name that no other has.
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;
    /// Deletes a file.
    fn remove(&self, path: &str) -> io::Result<()>;
    /// Makes a file read-only, if the disk has such a thing.
    fn protect(&self, _path: &str) -> io::Result<()> {
        Ok(())
    }
}
