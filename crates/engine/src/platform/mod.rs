//! The one seam between the engine and a machine.

#[cfg(target_os = "none")]
mod dos;
#[cfg(all(target_os = "none", feature = "testing"))]
mod either;
#[cfg(any(feature = "testing", not(target_os = "none")))]
pub mod headless;
mod instance;
mod rehearsal;

#[cfg(all(target_os = "none", not(feature = "testing")))]
pub(crate) use dos::Dos as Native;
#[cfg(all(target_os = "none", feature = "testing"))]
pub(crate) type Native = either::Either;
#[cfg(not(target_os = "none"))]
pub(crate) use headless::side::Side as Native;
pub(crate) use instance::Instance;
pub(crate) use rehearsal::Rehearsal;

use crate::engine::Device;
use crate::input::Input;
use crate::{Config, Keys, Layout, Mode, Result};
use alloc::{string::String, vec::Vec};
use ia32_dos_rt::{Attachment, io};
use mode13_audio::{Mixer, fm};
use mode13_formats::{pack::Medium, path};
use mode13_gfx::Palette;

/// A machine. Its default value has started nothing.
pub(crate) trait Platform: Default {
    type Video: Video;
    type File;
    type Reader: Medium;

    /// The command line, without the program's name.
    fn args() -> Vec<String>;
    /// A whole file, or `None` if it does not exist. An error names the file.
    fn read_file(path: &str) -> Result<Option<Vec<u8>>>;
    /// A file to read in parts, or `None` if it does not exist. An error names the file.
    fn open_file(path: &str) -> Result<Option<Opened<Self::Reader>>>;
    /// The program's own file, up to the end of an attachment.
    fn open_program(attachment: Attachment) -> Result<Opened<Self::Reader>>;
    /// The path of the program's own file.
    fn program_path() -> String;
    /// A new, empty file, in place of any of that name. An error names the file.
    fn create_file(path: &str) -> Result<Self::File>;
    /// Adds to the file. It outlives a crash of the game.
    fn write_file(file: &mut Self::File, bytes: &[u8]) -> Result;
    /// Returns once all of the file is on the disk.
    fn close_file(file: Self::File) -> Result;
    /// A number that differs from run to run.
    fn seed() -> u32;
    /// The memory that the game and the engine have allocated.
    fn heap_bytes() -> usize;
    /// Sends the log to a new file, or without one to where it is seen.
    fn log_to(path: Option<&str>) -> Result;
    /// Runs `action` on the mixer while nothing else does; `None` unless sound is started.
    fn with_mixer<R>(&mut self, action: impl FnOnce(&mut Mixer) -> R) -> Option<R>;
    /// Likewise for the FM player; `None` unless that is started.
    fn with_fm<R>(&mut self, action: impl FnOnce(&mut fm::Player) -> R) -> Option<R>;
    /// Sounds the PC speaker for a time, or at 0 Hz silences it.
    fn beep(&mut self, hz: u16, duration_ms: u16);

    /// Makes Ctrl+C and Ctrl+Break set a flag, and not end the program.
    fn catch_break(&mut self);
    /// That flag.
    fn break_requested(&self) -> bool;
    /// Whether the machine itself ends the game, as a test does at the end of its script.
    fn is_closed(&self) -> bool;

    fn start_timer(&mut self);
    /// Returns the layout, which unless one is chosen is the machine's own.
    fn start_keyboard(&mut self, chosen: Option<Layout>) -> Layout;
    /// Returns what the card is.
    fn start_sound(&mut self, config: &Config) -> Result<String>;
    /// Looks for an OPL chip, the first time. That waits for the first tune, as many games have none.
    fn start_fm(&mut self);
    /// Returns whether there is a mouse.
    fn start_mouse(&mut self) -> bool;
    /// Returns whether there is a joystick.
    fn start_joystick(&mut self, config: &Config) -> bool;
    fn start_video(&mut self, mode: Mode) -> Result;
    /// Returns whether the device had been started.
    fn stop(&mut self, device: Device) -> bool;

    /// Milliseconds since the timer was started, wrapping.
    fn now_ms(&mut self) -> u32;
    /// Rests until [`now_ms`](Self::now_ms) reaches `due_ms`, or Ctrl+C is pressed.
    fn idle_until(&mut self, due_ms: u32);
    /// Brings the input up to date with all that happened since the previous call.
    fn poll_input(&mut self, input: &mut Input);
    /// Gives `keys` the layout and the locks that the keyboard starts with.
    fn prepare_keys(&mut self, keys: &mut Keys);
    /// `None` unless video is started.
    fn video(&mut self) -> Option<&mut Self::Video>;
}

pub(crate) struct Opened<R> {
    pub path: String,
    pub reader: R,
    /// Its length, or as much of that as matters.
    pub end: usize,
}

/// `path`, unless that is absent from the current directory and present in the program's folder.
pub(crate) fn beside_program(path: &str) -> String {
    let exists = |path: &str| <Native as Disk>::exists(path).unwrap_or(false);
    let beside = (!exists(path)).then(|| path::join(&Native::program_path(), path));
    beside
        .filter(|it| exists(it))
        .unwrap_or_else(|| path.into())
}

/// A machine's disk. The calls without a comment are those of [`fs`](ia32_dos_rt::fs).
pub(crate) trait Disk {
    fn read(path: &str) -> io::Result<Vec<u8>>;
    fn exists(path: &str) -> io::Result<bool>;
    /// Returns the size, and fails if the file is absent or read-only. DOS would rename a read-only file.
    fn check_writable(path: &str) -> io::Result<usize>;
    /// Returns once the bytes are on the disk.
    fn write(path: &str, bytes: &[u8]) -> io::Result<()>;
    fn rename(from: &str, to: &str) -> io::Result<()>;
    fn remove(path: &str) -> io::Result<()>;
    /// Makes a file read-only.
    fn protect(path: &str) -> io::Result<()>;
    /// Runs `action` on those. They last as long as the program.
    fn with_rehearsal<R>(action: impl FnOnce(&mut Rehearsal) -> R) -> R;
}

/// A video card. The calls without a comment are those of [`Vga`](ia32_dos_hal::vga::Vga).
pub(crate) trait Video {
    fn set_palette(&mut self, palette: &Palette);
    /// Waits for retrace, then lets `write` at the memory of mode 13h.
    fn show_pixels(&mut self, write: impl FnOnce(&mut [u8]) -> usize) -> usize;
    /// Waits for retrace, then lets `write` at the memory of a text mode.
    fn show_cells(&mut self, write: impl FnOnce(&mut [u16]) -> usize) -> usize;
    fn hidden_page(&mut self) -> usize;
    fn plane(&mut self, index: u8) -> &mut [u8];
    fn flip(&mut self);
}
