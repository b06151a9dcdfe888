//! What a run leaves to look at.

use super::disk::Contents;
use crate::seam::Files;
use alloc::{string::String, vec::Vec};
use ia32_dos_rt::ExitCode;
use mode13_core::Result;
use mode13_gfx::{Cells, Palette, Rgb, Surface};

/// The rate of [`Outcome::audio`].
pub const SAMPLE_RATE: u32 = 22_050;

/// What the screen showed.
#[derive(Clone, Debug)]
pub struct Screenshot {
    /// The screen buffer. It is empty in a text mode.
    pub pixels: Surface,
    /// The screen of a text mode. It is empty in a graphics mode.
    pub cells: Cells,
    /// Its colours.
    pub palette: Palette,
}

impl Screenshot {
    /// The colour at a position, which must be on the screen.
    pub fn rgb(&self, x: i32, y: i32) -> Rgb {
        self.palette[self.pixels.pixel((x, y)).expect("off the screen")]
    }
}

impl Default for Screenshot {
    fn default() -> Self {
        Self {
            pixels: Surface::new(320, 200),
            cells: Cells::new(0, 0),
            palette: Palette::default(),
        }
    }
}

/// What a game did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// What the game returned: its exit code, or the error that DOS would show.
    pub result: Result<ExitCode>,
    /// How many frames it showed.
    pub frames: u32,
    /// The last of them.
    pub screen: Screenshot,
    /// One for each [`screenshot`](super::Headless::screenshot) that the game lived to see.
    pub screenshots: Vec<Screenshot>,
    /// All that the sound card played, left first.
    pub audio: Vec<[i16; 2]>,
    /// Each register and value that FM music wrote to the OPL3, which is not itself simulated.
    pub fm_writes: Vec<(u16, u8)>,
    /// The frequency and milliseconds of each tone on the PC speaker.
    pub beeps: Vec<(u16, u16)>,
    /// The messages logged, unless the test has installed a logger of its own.
    pub log: Vec<String>,
    /// The path of each file that was read from the disk, in order.
    pub files_read: Vec<String>,
    /// How long it rested under a frame cap.
    pub idle_ms: u32,
    pub(super) disk: Contents,
    pub(super) steps: usize,
}

impl Outcome {
    /// A file as the game left it. What a game writes stays in memory, and never reaches the host.
    pub fn file(&self, path: &str) -> Option<Vec<u8>> {
        self.disk.clone().open().read(path).ok()
    }

    /// The paths of the files in memory, in upper case and in order.
    pub fn file_names(&self) -> Vec<&str> {
        let present = self.disk.files.0.iter().filter(|(_, file)| file.is_some());
        let mut names: Vec<_> = present.map(|(name, _)| name.as_str()).collect();
        names.sort();
        names
    }

    /// How many [steps](super::DiskFault) the game's saves took or tried.
    pub fn disk_steps(&self) -> usize {
        self.steps
    }
}
