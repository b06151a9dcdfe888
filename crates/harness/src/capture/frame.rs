use anyhow::{Context, Result};
use std::{fmt, fs, path::Path};

/// One picture of the emulated screen.
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    /// Pixels across.
    pub width: usize,
    /// Pixels down.
    pub height: usize,
    /// Red, green and blue, row by row from the top.
    pub pixels: Vec<[u8; 3]>,
}

impl Frame {
    /// The colour at a position, which must be inside the frame.
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width..][..self.width][x]
    }

    /// Whether the whole frame is one colour.
    pub fn is_blank(&self) -> bool {
        self.pixels.windows(2).all(|pair| pair[0] == pair[1])
    }

    /// Whether it has a colour besides the black and light grey of a DOS prompt.
    pub(crate) fn has_colour(&self) -> bool {
        let is_plain =
            |pixel: &[u8; 3]| matches!(pixel.map(|it| it >> 2), [0, 0, 0] | [42, 42, 42]);
        !self.pixels.iter().all(is_plain)
    }

    /// Writes the frame as a PNG file.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        fs::write(path, file).with_context(|| format!("cannot write {}", path.display()))
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Frame({}x{})", self.width, self.height)
    }
}
