//! What a boot left behind.

use crate::{
    Audio, Frame,
    capture::{self, Video},
    running::Scratch,
};
use anyhow::{Context, Result};
use std::{fmt, fs, path::PathBuf};

/// Why a boot is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Every command and program ran.
    Finished,
    /// The emulator was stopped at the deadline.
    Deadline,
    /// The machine reset, the emulator crashed or its window was closed.
    Stopped,
}

/// The result of a [`Boot`](crate::Boot).
#[derive(Debug)]
pub struct Report {
    /// Why the boot is over.
    pub end: End,
    /// One entry for each program, in order, whether or not it got to run.
    pub runs: Vec<Run>,
}

/// What one program did. Recordings stay on disk until the last run of the boot is dropped.
#[derive(Clone, Debug)]
pub struct Run {
    /// The exit code, if the program ended.
    pub exit_code: Option<u8>,
    /// Standard output, as UTF-8 with LF line ends.
    pub stdout: String,
    /// Standard error, likewise.
    pub stderr: String,
    scratch: Scratch,
    index: usize,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.end {
            End::Finished => "every program ran",
            End::Deadline => "the emulator was stopped at the deadline",
            End::Stopped => "the machine reset or the emulator closed",
        })?;
        match self.runs.iter().find(|run| run.exit_code.is_none()) {
            Some(run) => write!(f, ", in program {}: {run}", run.index),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.exit_code {
            Some(code) => writeln!(f, "exit code {code}")?,
            None => writeln!(f, "no exit code")?,
        }
        write!(f, "{}{}", self.stdout, self.stderr)
    }
}

impl Run {
    pub(crate) fn new(scratch: Scratch, index: usize) -> Self {
        Self {
            exit_code: None,
            stdout: String::new(),
            stderr: String::new(),
            scratch,
            index,
        }
    }

    /// Calls `visit` with each frame shown in a graphics mode: 70 a second in mode 13h.
    ///
    /// QEMU gives only the picture that was there whenever mode 13h was left.
    pub fn frames(&self, visit: impl FnMut(&Frame)) -> Result<()> {
        let dumps = self.scratch.screen_dumps();
        if dumps.exists() {
            let folder = Scratch::dos_folder(self.index);
            return capture::read_dumps(&dumps, &folder, visit);
        }
        self.video_frames(false, visit)
    }

    /// Calls `visit` with each frame shown in a text mode, DOS's own too. Only DOSBox-X has them.
    pub fn text_frames(&self, visit: impl FnMut(&Frame)) -> Result<()> {
        self.video_frames(true, visit)
    }

    fn video_frames(&self, is_text: bool, mut visit: impl FnMut(&Frame)) -> Result<()> {
        for path in self.recordings("avi")? {
            Video::open(&path)
                .and_then(|video| video.frames(is_text, &mut visit))
                .context("cannot read the emulator's video")?;
        }
        Ok(())
    }

    /// The last picture that the program showed in a graphics mode, or else its last text screen
    /// in colour.
    pub fn screenshot(&self) -> Result<Frame> {
        let mut last = None;
        self.frames(|frame| {
            if last.is_none() || !frame.is_blank() {
                last = Some(frame.clone());
            }
        })?;
        if last.is_none() {
            self.text_frames(|frame| {
                if frame.has_colour() {
                    last = Some(frame.clone());
                }
            })?;
        }
        last.context("the program showed no graphics")
    }

    /// The program's sound. DOSBox and QEMU record the whole boot instead, with the silences cut out.
    pub fn audio(&self) -> Result<Audio> {
        match self.recordings("wav")?.first() {
            Some(path) => capture::read_wav(path),
            None => capture::read_raw(&self.scratch.raw_audio()),
        }
        .context("no sound was recorded")
    }

    /// DOSBox-X numbers its files, and starts a new video at each change of mode.
    fn recordings(&self, extension: &str) -> Result<Vec<PathBuf>> {
        let folder = match self.exit_code {
            Some(_) => Scratch::capture_folder_name(self.index),
            None => Scratch::CAPTURE.into(),
        };
        let folder = self.scratch.path().join(folder);
        let mut paths = Vec::new();
        if folder.exists() {
            for entry in fs::read_dir(folder)? {
                paths.push(entry?.path());
            }
        }
        paths.retain(|path| path.extension().is_some_and(|own| own == extension));
        // The name before the number is whichever program was running, so it gives no order.
        paths.sort_by_cached_key(|path| {
            (
                path.metadata().and_then(|m| m.modified()).ok(),
                path.clone(),
            )
        });
        Ok(paths)
    }
}
