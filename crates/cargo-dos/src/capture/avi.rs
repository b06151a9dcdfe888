//! The AVI files that DOSBox-X writes, also when it was stopped before it finished one.

use super::{Frame, zmbv::Decoder};
use anyhow::{Context, Result, ensure};
use std::{fs, path::Path};

/// VGA text is nine pixels a character, a width that no graphics mode has.
const TEXT_WIDTH: usize = 720;
const MAX_SIDE: usize = 4096;

pub(crate) struct Video(Vec<u8>);

impl Video {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self(fs::read(path)?))
    }

    /// Decodes each frame, if the video is of a text mode or not as `is_text` says.
    pub fn frames(&self, is_text: bool, visit: &mut impl FnMut(&Frame)) -> Result<()> {
        let mut decoder = None;
        for (id, data) in self.chunks() {
            match id {
                b"avih" => {
                    let side = |offset| word(data, offset).context("short header");
                    let (width, height) = (side(32)?, side(36)?);
                    ensure!(width.max(height) <= MAX_SIDE, "it is {width}x{height}");
                    if (width == TEXT_WIDTH) != is_text {
                        break;
                    }
                    decoder = Some(Decoder::new(width, height));
                }
                b"00dc" => visit(decoder.as_mut().context("no header")?.decode(data)?),
                _ => {}
            }
        }
        Ok(())
    }

    /// Every whole chunk, stepping into lists, whose sizes an unfinished file lacks.
    fn chunks(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let id = rest.get(..4)?;
            let is_list = matches!(id, b"RIFF" | b"LIST");
            let size = if is_list { 4 } else { word(rest, 4)? };
            let data = rest.get(8..)?.get(..size)?;
            rest = rest.get(8 + size + size % 2..).unwrap_or_default();
            Some((id, data))
        })
    }
}

fn word(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}
