use crate::nearest::{ColorCube, pack};
use crate::palette::weight;
use crate::{Palette, Rgb};
use alloc::{boxed::Box, vec};

/// What each colour becomes when it is drawn over each other one. It takes 64 KB.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlendTable(Box<[[u8; 256]; 256]>);

impl BlendTable {
    /// A table of `blend(drawn, covered)`, which is called in the order of those two.
    pub fn from_fn(mut blend: impl FnMut(u8, u8) -> u8) -> Self {
        Self::from_rows(|drawn, row| {
            for (covered, entry) in row.iter_mut().enumerate() {
                *entry = blend(drawn, covered as u8);
            }
        })
    }

    /// A table through which what is drawn has an `opacity`, from 0 for unseen to 255 for solid.
    ///
    /// Mixed colours are matched to the palette at five bits a channel. A colour drawn over itself
    /// stays as it is.
    pub fn translucent(palette: &Palette, opacity: u8) -> Self {
        match opacity {
            0 => return Self::from_fn(|_, covered| covered),
            255 => return Self::from_fn(|drawn, _| drawn),
            _ => {}
        }
        let mut cube = ColorCube::new(palette);
        let beneath = (palette.colors()).map(|color| pack(color, 256 - weight(opacity)));
        Self::from_rows(|drawn, row| {
            let own = pack(palette[drawn], weight(opacity));
            let groups = row.as_chunks_mut::<4>().0.iter_mut();
            for (entries, beneath) in groups.zip(beneath.as_chunks::<4>().0) {
                for (entry, covered) in entries.iter_mut().zip(beneath) {
                    *entry = cube.nearest(own + covered);
                }
            }
            row[usize::from(drawn)] = drawn;
        })
    }

    /// A table of the pixels that look like `blend(drawn, covered)`, at five bits a channel. Adding
    /// the two makes a glow, and multiplying them stained glass.
    pub fn from_colors(palette: &Palette, mut blend: impl FnMut(Rgb, Rgb) -> Rgb) -> Self {
        let mut cube = ColorCube::new(palette);
        Self::from_fn(|drawn, covered| {
            cube.nearest(pack(blend(palette[drawn], palette[covered]), 256))
        })
    }

    pub(crate) fn from_rows(mut fill: impl FnMut(u8, &mut [u8; 256])) -> Self {
        let mut rows = vec![[0; 256]; 256];
        for (drawn, row) in rows.iter_mut().enumerate() {
            fill(drawn as u8, row);
        }
        Self(rows.try_into().expect("there are 256 colours"))
    }

    /// The results, by the colour drawn and then the colour covered.
    #[inline]
    pub fn entries(&self) -> &[[u8; 256]; 256] {
        &self.0
    }
}
