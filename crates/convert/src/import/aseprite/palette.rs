//! The palette, of which each chunk may change a part.

use super::chunks::{PALETTE, Reader, VGA_PALETTE};
use crate::picture::Rgba;
use mode13_formats::Result;

const MAX_COLORS: usize = 256;
const BLACK: Rgba = [0, 0, 0, u8::MAX];

#[derive(Default)]
pub struct Palette {
    pub colors: Vec<Rgba>,
    /// Files repeat a new kind of chunk in an old kind, which has no alpha.
    has_new_kind: bool,
}

impl Palette {
    pub fn update(&mut self, kind: u16, chunk: Reader) -> Result<()> {
        match kind {
            PALETTE => self.update_new(chunk),
            _ if self.has_new_kind => Ok(()),
            _ => self.update_old(chunk, kind == VGA_PALETTE),
        }
    }

    /// The colours, with one of them made transparent.
    pub fn with_clear(&self, index: u8) -> Vec<Rgba> {
        let mut colors = self.colors.clone();
        colors.resize(colors.len().max(usize::from(index) + 1), BLACK);
        colors[usize::from(index)][3] = 0;
        colors
    }

    fn set(&mut self, index: usize, color: Rgba) {
        if index < MAX_COLORS {
            self.colors.resize(self.colors.len().max(index + 1), BLACK);
            self.colors[index] = color;
        }
    }

    fn update_new(&mut self, mut chunk: Reader) -> Result<()> {
        const HAS_NAME: u16 = 1;
        self.has_new_kind = true;
        let (size, first, last) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        chunk.bytes(8)?;
        self.colors.resize(MAX_COLORS.min(size as usize), BLACK);
        for index in first..=last {
            let flags = chunk.word()?;
            self.set(index as usize, chunk.array()?);
            if flags & HAS_NAME != 0 {
                chunk.string()?;
            }
        }
        Ok(())
    }

    fn update_old(&mut self, mut chunk: Reader, six_bits: bool) -> Result<()> {
        let widen = |it: u8| if six_bits { it << 2 | it >> 4 } else { it };
        let mut index = 0;
        for _ in 0..chunk.word()? {
            index += usize::from(chunk.byte()?);
            // A count of 0 means 256.
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [red, green, blue] = chunk.array()?.map(widen);
                self.set(index, [red, green, blue, u8::MAX]);
                index += 1;
            }
        }
        Ok(())
    }
}
