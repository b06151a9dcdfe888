//! Tunes, which are packed as they are once the game's own player has accepted them.

use crate::{Error, Result, files::Files};
use mode13_audio::{fm, tracker::Module};
use std::path::Path;

pub struct Music {
    pub file: Vec<u8>,
    pub title: String,
    pub channels: usize,
    pub duration_ms: u32,
}

pub fn read(files: &mut Files, path: &Path) -> Result<Music> {
    let file = files.read(path)?;
    let (title, channels, duration_ms) = match fm::Format::of_file(&path.to_string_lossy()) {
        Some(format) => {
            let tune = fm::Tune::decode(&file, format).map_err(|it| Error::in_file(path, it))?;
            (
                tune.title().into(),
                tune.channel_count(),
                tune.duration_ms(),
            )
        }
        None => {
            let tune = Module::decode(&file).map_err(|it| Error::in_file(path, it))?;
            (tune.title().into(), tune.channels(), tune.duration_ms())
        }
    };
    Ok(Music {
        file,
        title,
        channels,
        duration_ms,
    })
}
