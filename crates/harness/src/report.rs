//! What a boot left behind.

use crate::capture::{self, Animation, Audio, Frame, Video};
use crate::scratch::Scratch;
use anyhow::{Context, Result};
use std::{fmt, fs, path::Path, path::PathBuf, time::Duration};

/// For up to this long, the video of a new mode shows scraps of DOS's text.
const MODE_CHANGE: Duration = Duration::from_millis(100);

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
    /// Both, in the order in which they were written.
    pub output: String,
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
            output: String::new(),
            scratch,
            index,
        }
    }

    /// Calls `visit` with each frame shown in a graphics mode: 70 a second in mode 13h.
    ///
    /// QEMU and Bochs give only the picture that was there whenever mode 13h was left.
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
        self.timed_frames(|it| it == is_text, |_, frame| visit(frame))?;
        Ok(())
    }

    /// Visits a program's text screens. The last before DOS's plain one is left out, because it may
    /// show the BIOS halfway through setting the mode.
    fn coloured_text_frames(&self, mut visit: impl FnMut(Duration, &Frame)) -> Result<()> {
        let mut held: Option<(Duration, Frame)> = None;
        let hold = |time, frame: &Frame| {
            if !frame.has_colour() {
                held = None;
            } else if let Some((time, frame)) = held.replace((time, frame.clone())) {
                visit(time, &frame);
            }
        };
        self.timed_frames(|is_text| is_text, hold)?;
        if let Some((time, frame)) = held {
            visit(time, &frame);
        }
        Ok(())
    }

    /// Visits the frames that are `wanted`, by whether they are text. Returns the length of the run.
    fn timed_frames(
        &self,
        wanted: impl Fn(bool) -> bool,
        mut visit: impl FnMut(Duration, &Frame),
    ) -> Result<Duration> {
        let mut clock = Duration::ZERO;
        for path in self.recordings("avi")? {
            Video::open(&path)
                .and_then(|video| video.frames(&wanted, &mut clock, &mut visit))
                .context("cannot read the emulator's video")?;
        }
        Ok(clock)
    }

    /// The screen at an emulated time after the program was started. Only DOSBox-X has it.
    pub fn screenshot_at(&self, time: Duration) -> Result<Frame> {
        let mut found = None;
        let keep = |shown, frame: &Frame| {
            if found.is_none() && shown >= time {
                found = Some(frame.clone());
            }
        };
        let length = self.timed_frames(|_| true, keep)?;
        found.with_context(|| format!("the program ended after {length:.2?}, before {time:?}"))
    }

    /// Writes a GIF of the graphics modes from the first picture on, or else of the text screens
    /// in colour. Only DOSBox-X has them.
    pub fn save_gif(&self, path: &Path) -> Result<()> {
        let file = match self.gif(false)? {
            Some(file) => file,
            None => self.gif(true)?.context("the program showed no graphics")?,
        };
        fs::write(path, file).with_context(|| format!("cannot write {}", path.display()))
    }

    fn gif(&self, is_text: bool) -> Result<Option<Vec<u8>>> {
        let (mut animation, mut end, mut outcome) = (None::<Animation>, Duration::ZERO, Ok(()));
        let mut start = None;
        let mut add = |time, frame: &Frame| {
            let is_settled = time >= *start.get_or_insert(time) + MODE_CHANGE;
            match &mut animation {
                Some(animation) => animation.add(time, frame)?,
                None if frame.is_blank() || !is_settled && !frame.has_colour() => {}
                None => animation = Some(Animation::new(time, frame)?),
            }
            end = time;
            anyhow::Ok(())
        };
        let visit = |time, frame: &Frame| {
            if outcome.is_ok() {
                outcome = add(time, frame);
            }
        };
        match is_text {
            true => self.coloured_text_frames(visit)?,
            false => _ = self.timed_frames(|is_text| !is_text, visit)?,
        }
        outcome?;
        animation.map(|it| it.finish(end)).transpose()
    }

    /// A file that the program left beside its copy on `D:`.
    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.scratch.program_folder(self.index).join(name)).ok()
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
            self.coloured_text_frames(|_, frame| last = Some(frame.clone()))?;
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
