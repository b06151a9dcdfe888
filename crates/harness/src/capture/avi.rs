//! The AVI files that DOSBox-X writes, also when it was stopped before it finished one.

use super::{frame::Frame, zmbv::Decoder};
use anyhow::{Context, Result, ensure};
use std::{fs, path::Path, time::Duration};

/// VGA text is nine pixels a character, a width that no graphics mode has.
const TEXT_WIDTH: usize = 720;
const MAX_SIDE: usize = 4096;

pub(crate) struct Video(Vec<u8>);

impl Video {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self(fs::read(path)?))
    }

    /// Decodes each frame that is `wanted`, by whether it is text, and moves `clock` past them all.
    pub fn frames(
        &self,
        wanted: impl Fn(bool) -> bool,
        clock: &mut Duration,
        visit: &mut impl FnMut(Duration, &Frame),
    ) -> Result<()> {
        let (mut decoder, mut period) = (None, Duration::ZERO);
        for (id, data) in self.chunks() {
            let field = |offset| word(data, offset).context("short header");
            match id {
                b"avih" => {
                    let (width, height) = (field(32)?, field(36)?);
                    ensure!(width.max(height) <= MAX_SIDE, "it is {width}x{height}");
                    decoder = wanted(width == TEXT_WIDTH).then(|| Decoder::new(width, height));
                }
                b"strh" if data.starts_with(b"vids") => {
                    let seconds = Duration::from_secs(field(20)? as u64);
                    period = seconds.checked_div(field(24)? as u32).unwrap_or_default();
                }
                b"00dc" => {
                    if let Some(decoder) = &mut decoder {
                        visit(*clock, decoder.decode(data)?);
                    }
                    *clock += period;
                }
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
