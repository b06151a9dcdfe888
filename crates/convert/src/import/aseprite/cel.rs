//! The pixels of one layer in one frame, whether drawn or laid from tiles.

use super::chunks::Reader;
use mode13_formats::{MAX_PIXELS, Result};

/// How many pixels a file may have in its frames, and again in its cels and tiles.
pub const MAX_TOTAL_PIXELS: usize = 4 * MAX_PIXELS;

/// The pixels that may still be made, so that a small file cannot fill the memory.
pub struct Budget(pub usize);

impl Budget {
    /// The product of `sides`, if there is that much left.
    pub fn spend(&mut self, sides: &[usize], at: &Reader) -> Result<usize> {
        let count = sides.iter().fold(1, |all, &it| it.saturating_mul(all));
        self.0 = self.0.checked_sub(count).ok_or_else(|| {
            at.error("the frames and layers have too many pixels in all; split the file")
        })?;
        Ok(count)
    }
}

/// How a file stores a pixel.
#[derive(Clone, Copy)]
pub struct Format {
    pub bytes: usize,
    /// Every byte of a transparent pixel.
    pub clear: u8,
}

/// Rows of pixels in the file's format.
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub bytes: Vec<u8>,
}

pub struct Tileset {
    width: usize,
    height: usize,
    /// One tile after the other; `None` if they are in another file.
    bytes: Option<Vec<u8>>,
}

impl Tileset {
    /// Reads what follows the tileset's number.
    pub fn read(mut chunk: Reader, format: Format, budget: &mut Budget) -> Result<Self> {
        const LINKED: u32 = 1;
        const INCLUDED: u32 = 2;
        let (flags, count) = (chunk.dword()?, chunk.dword()? as usize);
        let (width, height) = (chunk.word()?.into(), chunk.word()?.into());
        chunk.bytes(16)?;
        chunk.string()?;
        if flags & LINKED != 0 {
            chunk.bytes(8)?;
        }
        let bytes = (flags & INCLUDED != 0).then(|| {
            chunk.dword()?;
            chunk.inflate(budget.spend(&[count, width, height], &chunk)? * format.bytes)
        });
        Ok(Self {
            width,
            height,
            bytes: bytes.transpose()?,
        })
    }
}

impl Image {
    pub fn read(
        chunk: &mut Reader,
        compressed: bool,
        format: Format,
        budget: &mut Budget,
    ) -> Result<Self> {
        let (width, height) = (chunk.word()?.into(), chunk.word()?.into());
        let length = budget.spend(&[width, height], chunk)? * format.bytes;
        let bytes = match compressed {
            true => chunk.inflate(length)?,
            false => chunk.bytes(length)?.to_vec(),
        };
        Ok(Self {
            width,
            height,
            bytes,
        })
    }

    pub fn of_tiles(
        chunk: &mut Reader,
        tileset: Option<&Tileset>,
        format: Format,
        budget: &mut Budget,
    ) -> Result<Self> {
        let Some(&Tileset {
            width: across @ 1..,
            height: down @ 1..,
            bytes: Some(ref tiles),
        }) = tileset
        else {
            return Err(chunk.error("the tiles of a layer are not in this file"));
        };
        let (columns, rows) = (usize::from(chunk.word()?), usize::from(chunk.word()?));
        if chunk.word()? != 32 {
            return Err(chunk.error("tile numbers of other than 32 bits are not supported"));
        }
        let [number, flip_x, flip_y, flip_diagonal] =
            chunk.array::<16>().map(|masks| dwords(&masks))?;
        chunk.bytes(10)?;
        let (width, height) = (columns * across, rows * down);
        let mut bytes = vec![format.clear; budget.spend(&[width, height], chunk)? * format.bytes];
        let cells = chunk.inflate(columns * rows * 4)?;
        let tile_bytes = across * down * format.bytes;
        for (index, &cell) in cells.as_chunks().0.iter().enumerate() {
            let cell = u32::from_le_bytes(cell);
            // Early files leave a cell empty with a number past the last tile.
            let Some(tile) = tiles.chunks(tile_bytes).nth((cell & number) as usize) else {
                continue;
            };
            let corner = index / columns * down * width + index % columns * across;
            for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| (x, y))) {
                let u = if cell & flip_x != 0 {
                    across - 1 - x
                } else {
                    x
                };
                let v = if cell & flip_y != 0 { down - 1 - y } else { y };
                let (u, v) = if cell & flip_diagonal != 0 {
                    (v, u)
                } else {
                    (u, v)
                };
                if u < across && v < down {
                    let pixel = &tile[(v * across + u) * format.bytes..][..format.bytes];
                    let to = (corner + y * width + x) * format.bytes;
                    bytes[to..to + format.bytes].copy_from_slice(pixel);
                }
            }
        }
        Ok(Self {
            width,
            height,
            bytes,
        })
    }

    /// Each row's part that lies on a canvas, with the number of the canvas pixel where it starts.
    pub fn rows_on(
        &self,
        (left, top): (i16, i16),
        (width, height): (u16, u16),
        format: Format,
    ) -> impl Iterator<Item = (usize, &[u8])> {
        // The place on the canvas, that in the image, and the length.
        let overlap = |start: i16, length: usize, end: u16| {
            let (to, from) = (
                start.max(0) as usize,
                usize::from(start.min(0).unsigned_abs()),
            );
            let room = usize::from(end).saturating_sub(to);
            (to, from, length.saturating_sub(from).min(room))
        };
        let (to_x, from_x, columns) = overlap(left, self.width, width);
        let (to_y, from_y, rows) = overlap(top, self.height, height);
        (0..if columns == 0 { 0 } else { rows }).map(move |row| {
            let from = ((from_y + row) * self.width + from_x) * format.bytes;
            let to = (to_y + row) * usize::from(width) + to_x;
            (to, &self.bytes[from..][..columns * format.bytes])
        })
    }
}

fn dwords(bytes: &[u8; 16]) -> [u32; 4] {
    std::array::from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index]))
}
