use crate::nearest::{ColorCube, pack};
use crate::{Palette, Rgb, TRANSPARENT};
use alloc::{boxed::Box, vec};

pub(crate) const LEVELS: usize = 32;

/// Colour tables for 32 levels of darkness or fog. They take 8 KB.
///
/// A `shade` goes from 0 for the first table to 255 for the last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lights(pub(crate) Box<[[u8; 256]; LEVELS]>);

impl Lights {
    /// Tables that move colours from what they are all the way to `color`: black for darkness, or
    /// grey for fog. Making them takes many frames, so keep them.
    ///
    /// They are like [`tint_table`](Palette::tint_table)s, with colours matched at five bits a
    /// channel. No pixel becomes [`TRANSPARENT`].
    pub fn new(palette: &Palette, color: Rgb) -> Self {
        // As a twin of pixel 1, the transparent one is found only where that will do.
        let mut visible = palette.clone();
        visible[TRANSPARENT] = palette[1];
        let (mut cube, last) = (ColorCube::new(&visible), visible.nearest(color).max(1));
        Self::from_fn(|shade, pixel| match (shade, palette[pixel]) {
            (0, _) => pixel,
            (_, own) if own == color => pixel,
            (255, _) => last,
            (_, own) => {
                let mixed = pack(own, 256 - u32::from(shade)) + pack(color, shade.into());
                cube.nearest(mixed).max(1)
            }
        })
    }

    /// Tables of `shaded(shade, pixel)`, for a palette that has ramps of its own.
    pub fn from_fn(mut shaded: impl FnMut(u8, u8) -> u8) -> Self {
        let mut tables = vec![[0; 256]; LEVELS];
        for (level, table) in tables.iter_mut().enumerate() {
            let shade = (level * 255 / (LEVELS - 1)) as u8;
            for (pixel, entry) in table.iter_mut().enumerate() {
                *entry = shaded(shade, pixel as u8);
            }
        }
        Self(tables.try_into().expect("there is a table for each level"))
    }

    /// The table nearest to a shade. One below 0 or above 255 gets the first or the last, so a
    /// distance needs only to be scaled.
    #[inline(always)]
    pub fn table(&self, shade: i32) -> &[u8; 256] {
        &self.0[(level(shade.clamp(0, 255) as u8) >> 16) as usize % LEVELS]
    }
}

/// The index of a shade's table, in 16.16 fixed point.
#[inline(always)]
pub(crate) fn level(shade: u8) -> i32 {
    0x8000 + i32::from(shade) * 257 * (LEVELS as i32 - 1)
}
