//! Tunes, which are packed as they are once the game's own player has accepted them.

use crate::error::{Error, Result};
use mode13_audio::{Decoders, Tune};
use std::path::Path;

pub fn decode(path: &Path, file: &[u8]) -> Result<Tune> {
    let tune = Decoders::of(u32::MAX).decode(&path.to_string_lossy(), file);
    tune.map_err(|cause| Error::in_file(path, cause))
}
