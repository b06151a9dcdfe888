//! Writing the batch file of a boot, and starting its emulator.

use super::builder::{Boot, Display, Step};
use super::freedos;
use crate::{emulator::Kind, launcher::Launch, program::Program};
use crate::{report::Report, running::Running, scratch::Scratch};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::process::Stdio;

impl Boot {
    /// Runs to the end, the deadline or a crash.
    pub fn run(self) -> Result<Report> {
        self.start()?.wait()
    }

    /// Starts the emulator and returns at once.
    pub fn start(self) -> Result<Running> {
        let scratch = Scratch::new()?;
        let programs = self.write_batch(&scratch)?;
        let kind = self.emulator.kind();
        let (mut command, disks) = match kind {
            Kind::Qemu => self.prepare_qemu(&scratch)?,
            Kind::Bochs => self.prepare_bochs(&scratch)?,
            _ => (self.prepare_dosbox(&scratch, &programs)?, Vec::new()),
        };
        let log = File::create(scratch.log())?;
        command.stdin(Stdio::null());
        command.stdout(match kind {
            Kind::Bochs => File::create(scratch.screen_dumps())?,
            _ => log.try_clone()?,
        });
        command.stderr(log);
        let child = command
            .spawn()
            .with_context(|| format!("cannot start {kind} in {}", self.folder.display()))?;
        Ok(Running::new(child, scratch, disks, programs, self.deadline))
    }

    /// Writes the launchers and the batch file that calls them, and returns the programs.
    fn write_batch(&self, scratch: &Scratch) -> Result<Vec<Program>> {
        // DOSBox-X starts over after a triple fault; the second pass must not run anything.
        let mut lines = vec![
            "@echo off".to_owned(),
            format!("if exist D:\\{} exit", Scratch::BOOTED),
            format!("echo.>D:\\{}", Scratch::BOOTED),
            "C:".to_owned(),
        ];
        let mut programs = Vec::new();
        for step in &self.steps {
            match step {
                Step::Command(line) => lines.push(line.clone()),
                Step::File(path) => drop(scratch.add_file(path, "")?),
                Step::Resident(path, args) => {
                    lines.push(scratch.add_file(path, args)?);
                }
                Step::Program(program) => {
                    lines.extend(self.launch(program, programs.len(), scratch)?);
                    programs.push(program.clone());
                }
            }
        }
        lines.push(format!("echo.>D:\\{}", Scratch::FINISHED));
        lines.push(match self.emulator.kind().boots_dos() {
            true => format!("D:\\{}", freedos::QUIT),
            false => "exit".into(),
        });
        fs::write(scratch.path().join("RUN.BAT"), lines.join("\r\n") + "\r\n")?;
        Ok(programs)
    }

    fn launch(&self, program: &Program, index: usize, scratch: &Scratch) -> Result<Vec<String>> {
        let kind = self.emulator.kind();
        ensure!(
            kind != Kind::DosBox || !program.video,
            "screenshots and video need DOSBox-X, and the emulator in use is DOSBox"
        );
        ensure!(
            kind != Kind::DosBox || program.keys.is_empty(),
            "scripted keys need DOSBox-X, and the emulator in use is DOSBox"
        );
        let launch = Launch {
            program,
            drive_c: &self.folder,
            mirror: self.display != Display::Headless,
            captured: kind == Kind::DosBoxX && (program.video || program.audio),
            dumped: kind.boots_dos() && program.video,
        };
        let dos_folder = Scratch::dos_folder(index);
        let command = launch.write(&scratch.program_folder(index), &dos_folder)?;
        let mut lines = Vec::new();
        if launch.captured {
            let video = if program.video { "/V" } else { "/-V" };
            let audio = if program.audio { "/A" } else { "/-A" };
            // The capture folder is fixed at start-up, so each program's is renamed afterwards.
            let (live, kept) = (Scratch::CAPTURE, Scratch::capture_folder_name(index));
            lines.extend([
                format!("md D:\\{live}"),
                format!("dx-capture {video} {audio} {command}"),
                format!("ren D:\\{live} {kept}"),
            ]);
        } else {
            lines.push(command);
        }
        Ok(lines)
    }
}
