//! What `cargo dos run` saves of the picture and the sound.

use anyhow::{Context, Result, ensure};
use cargo_dos::{Program, Run, parse_time};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
#[command(next_help_heading = "Recording (needs DOSBox-X)")]
pub struct Record {
    /// Save the last picture, or with `2s=FILE.png` the one at that time; may be repeated
    #[arg(long, value_name = "[TIME=]FILE.png")]
    screenshot: Vec<PathBuf>,
    /// Save the whole run as an animation
    #[arg(long, value_name = "FILE.gif")]
    gif: Option<PathBuf>,
    /// Save the sound
    #[arg(long, value_name = "FILE.wav")]
    wav: Option<PathBuf>,
}

fn split_time(argument: &Path) -> (Option<Duration>, &Path) {
    let timed = argument.to_str().and_then(|text| {
        let (time, path) = text.split_once('=')?;
        Some((Some(parse_time(time).ok()?), path.as_ref()))
    });
    timed.unwrap_or((None, argument))
}

impl Record {
    /// Has the program recorded, unless a file could not be saved afterwards.
    pub fn prepare(&self, mut program: Program) -> Result<Program> {
        let screenshots = self.screenshot.iter().map(|it| split_time(it).1);
        for path in screenshots
            .chain(self.gif.as_deref())
            .chain(self.wav.as_deref())
        {
            let folder = path.parent().filter(|it| *it != "");
            let is_there = folder.is_none_or(Path::is_dir);
            ensure!(is_there, "cannot write {}: no such folder", path.display());
        }
        if !self.screenshot.is_empty() || self.gif.is_some() {
            program = program.record_video();
        }
        Ok(match self.wav {
            Some(_) => program.record_audio(),
            None => program,
        })
    }

    /// Saves all that can be saved, and returns an error for each of the rest.
    pub fn save(&self, run: &Run) -> Vec<anyhow::Error> {
        let mut errors = Vec::new();
        let mut save = |what: &str, path: &Path, write: &dyn Fn() -> Result<()>| {
            let bare = what.rsplit(' ').next().unwrap_or_default();
            match write().with_context(|| format!("no {bare}")) {
                Ok(()) => eprintln!("Saved {what} as {}", path.display()),
                Err(error) => errors.push(error),
            }
        };
        for (time, path) in self.screenshot.iter().map(|it| split_time(it)) {
            let frame = || time.map_or_else(|| run.screenshot(), |it| run.screenshot_at(it));
            save("a screenshot", path, &|| frame()?.save_png(path));
        }
        if let Some(path) = &self.gif {
            save("an animation", path, &|| run.save_gif(path));
        }
        if let Some(path) = &self.wav {
            save("the sound", path, &|| run.audio()?.save_wav(path));
        }
        errors
    }
}
