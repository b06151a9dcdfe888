//! The mode 13h screens that the launcher sends to the debug port of QEMU or Bochs.

use super::frame::Frame;
use crate::launcher::PATH_SIZE;
use anyhow::Result;
use std::{fs, path::Path};

const WIDTH: usize = 320;
const HEIGHT: usize = 200;
const PALETTE_SIZE: usize = 768;

/// Visits the screens of the program whose output went to `dos_folder`.
pub(crate) fn read_dumps(
    path: &Path,
    dos_folder: &str,
    mut visit: impl FnMut(&Frame),
) -> Result<()> {
    let dumps = fs::read(path)?;
    // Bochs prints messages of its own between them.
    let dumps = dumps.windows(PATH_SIZE + PALETTE_SIZE + WIDTH * HEIGHT);
    for dump in dumps.filter(|dump| dump.starts_with(dos_folder.as_bytes())) {
        let (palette, indices) = dump[PATH_SIZE..].split_at(PALETTE_SIZE);
        let palette: &[[u8; 3]] = palette.as_chunks().0;
        let colour = |&index| palette[usize::from(index)].map(|six| six << 2 | six >> 4);
        visit(&Frame {
            width: WIDTH,
            height: HEIGHT,
            pixels: indices.iter().map(colour).collect(),
        });
    }
    Ok(())
}
