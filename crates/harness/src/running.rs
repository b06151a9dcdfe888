//! Watching an emulator until it ends.

use crate::output::{Follower, Stream};
use crate::report::{End, Report, Run};
use crate::{disk::Disk, launcher, program::Program, scratch::Scratch};
use anyhow::{Context, Result, bail};
use std::time::{Duration, Instant};
use std::{fs, process::Child, thread};

/// An emulator at work. Dropping it stops the emulator.
pub struct Running {
    child: Child,
    scratch: Scratch,
    /// Drives that reach their folders only when the emulator has gone.
    disks: Vec<Disk>,
    deadline: Option<Instant>,
    programs: Vec<Program>,
    runs: Vec<Run>,
    /// The first program that has not ended.
    current: usize,
    follower: Follower,
}

impl Running {
    /// How long to sleep between calls of [`poll`](Self::poll).
    pub const POLL_INTERVAL: Duration = Duration::from_millis(5);

    pub(crate) fn new(
        child: Child,
        scratch: Scratch,
        disks: Vec<Disk>,
        programs: Vec<Program>,
        deadline: Option<Duration>,
    ) -> Self {
        let runs = (0..programs.len()).map(|index| Run::new(scratch.clone(), index));
        Self {
            child,
            runs: runs.collect(),
            scratch,
            disks,
            deadline: deadline.and_then(|deadline| Instant::now().checked_add(deadline)),
            programs,
            current: 0,
            follower: Follower::default(),
        }
    }

    /// What each program had done at the last [`poll`](Self::poll).
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// Passes new output to `sink`, keeps the deadline, and returns the report once the boot is over.
    pub fn poll(&mut self, mut sink: impl FnMut(Stream, &str)) -> Result<Option<Report>> {
        let exited = self.child.try_wait()?.is_some();
        let late = !exited && self.deadline.is_some_and(|limit| Instant::now() >= limit);
        if late {
            self.stop();
        }
        if exited || late {
            self.disks.drain(..).try_for_each(Disk::copy_back)?;
        }
        self.collect(&mut sink)?;
        if !exited && !late {
            return Ok(None);
        }
        let reached = |name| self.scratch.path().join(name).exists();
        let end = if reached(Scratch::FINISHED) {
            End::Finished
        } else if late {
            End::Deadline
        } else if reached(Scratch::BOOTED) {
            End::Stopped
        } else {
            let log = fs::read(self.scratch.log())?;
            let log = String::from_utf8_lossy(&log);
            bail!("the emulator quit before it started DOS:\n{}", log.trim());
        };
        let runs = self.runs.clone();
        Ok(Some(Report { end, runs }))
    }

    /// Gives a DOSBox another .EXE for the next start of the current, repeatable program.
    pub fn replace(&self, image: &[u8]) -> Result<()> {
        let Some(program) = self.programs.get(self.current) else {
            return Ok(());
        };
        let folder = self.scratch.program_folder(self.current);
        // DOS must never find half of it.
        let spare = self.scratch.path().join("program.new");
        fs::write(&spare, image)?;
        Ok(fs::rename(spare, folder.join(program.dos_name()))?)
    }

    /// Waits for the end, the deadline or a crash.
    pub fn wait(mut self) -> Result<Report> {
        loop {
            if let Some(report) = self.poll(|_, _| {})? {
                return Ok(report);
            }
            thread::sleep(Self::POLL_INTERVAL);
        }
    }

    fn collect(&mut self, sink: &mut dyn FnMut(Stream, &str)) -> Result<()> {
        while let Some(run) = self.runs.get_mut(self.current) {
            let folder = self.scratch.program_folder(self.current);
            // The exit code first: once it is there, the output is complete.
            run.exit_code = launcher::exit_code(&folder)
                .with_context(|| self.programs[self.current].path.display().to_string())?;
            self.follower.read(&folder, &mut |stream, text| {
                match stream {
                    Stream::Stdout => run.stdout += text,
                    Stream::Stderr => run.stderr += text,
                }
                run.output += text;
                sink(stream, text);
            })?;
            if run.exit_code.is_none() {
                break;
            }
            self.current += 1;
            self.follower = Follower::default();
        }
        Ok(())
    }

    fn stop(&mut self) {
        // Either fails only if the emulator has already gone.
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop();
        for (index, program) in self.programs.iter().enumerate() {
            if let Err(error) = launcher::keep_files(program, &self.scratch.program_folder(index)) {
                eprintln!("warning: {error:#}");
            }
        }
    }
}
