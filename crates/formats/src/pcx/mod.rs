//! ZSoft PCX images: 2 to 256 colours, packed or planar, and true colour.

mod palette;
pub(crate) mod rle;

use crate::error::{Error, Result};
use crate::image::{Image, MAX_PIXELS, Palette, Pixels};
use crate::memory::reserve;
use alloc::{format, vec::Vec};

const HEADER_BYTES: usize = 128;

struct Header<'a> {
    bytes: &'a [u8; HEADER_BYTES],
    version: u8,
    compressed: bool,
    /// Bits of one pixel in one plane.
    bits: usize,
    planes: usize,
    width: usize,
    height: usize,
    /// Bytes of one row in one plane.
    stride: usize,
}

/// Whether a file claims to be a PCX.
pub fn is_pcx(file: &[u8]) -> bool {
    matches!(file, [0x0A, 0..=5, 0 | 1, ..])
}

/// Reads a PCX file. An alpha plane is dropped.
pub fn decode(file: &[u8]) -> Result<Image> {
    let mut image = decode_as_stored(file)?;
    palette::use_fixed(&Header::read(file)?, &mut image.palette);
    Ok(image)
}

/// Like [`decode`], but always takes the header's bytes for red, green and blue, as most programs
/// do. CGA screens, and files of versions 0 and 3, really showed the adapter's fixed colours.
pub fn decode_as_stored(file: &[u8]) -> Result<Image> {
    let header = Header::read(file)?;
    let (rows, trailer) = header.rows(file)?;
    let palette =
        palette::read(&header, trailer).map_err(|cause| Error::at_byte(file.len(), cause))?;
    let pixels = match (header.bits, header.planes) {
        (8, 1) => Pixels::Indexed(header.without_padding(rows)),
        (8, _) => Pixels::Rgb(header.true_colour(&rows)?),
        _ => Pixels::Indexed(header.unpack(&rows)?),
    };
    Ok(Image {
        width: header.width as u16,
        height: header.height as u16,
        pixels,
        palette,
    })
}

/// A compressed file of 256 colours.
///
/// # Panics
/// Unless there are `width * height` pixels, and at least one.
pub fn encode(width: u16, height: u16, pixels: &[u8], palette: &Palette) -> Vec<u8> {
    const DOTS_PER_INCH: u16 = 72;
    let rows = crate::image::rows(width, height, pixels);
    let stride = width.saturating_add(width % 2);
    let mut file = Vec::with_capacity(HEADER_BYTES + pixels.len() + 1 + size_of::<Palette>());
    file.extend_from_slice(&[0x0A, 5, 1, 8]);
    for word in [0, 0, width - 1, height - 1, DOTS_PER_INCH, DOTS_PER_INCH] {
        file.extend_from_slice(&word.to_le_bytes());
    }
    file.resize(HEADER_BYTES, 0);
    let [low, high] = stride.to_le_bytes();
    // One plane, the bytes of a row, and colour rather than grey.
    file[65..69].copy_from_slice(&[1, low, high, 1]);
    for row in rows {
        rle::compress(row, &mut file);
        if stride > width {
            file.push(0);
        }
    }
    file.push(palette::MARKER);
    file.extend_from_slice(palette.as_flattened());
    file
}

impl<'a> Header<'a> {
    fn read(file: &'a [u8]) -> Result<Self> {
        if !is_pcx(file) {
            return Err(Error::at_byte(0, "not a PCX image"));
        }
        let bytes: &[u8; HEADER_BYTES] = file
            .first_chunk()
            .ok_or_else(|| Error::at_byte(file.len(), "the file ends inside the PCX header"))?;
        let word = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let side = |low, high| {
            let length = word(high)
                .checked_sub(word(low))
                .and_then(|last| last.checked_add(1));
            length
                .map(usize::from)
                .ok_or_else(|| Error::at_byte(low, "a side is not 1 to 65535 pixels long"))
        };
        let header = Self {
            bytes,
            version: bytes[1],
            compressed: bytes[2] == 1,
            bits: bytes[3].into(),
            planes: bytes[65].into(),
            width: side(4, 8)?,
            height: side(6, 10)?,
            stride: word(66).into(),
        };
        let Self {
            bits,
            planes,
            width,
            height,
            stride,
            ..
        } = header;
        if !matches!(
            (bits, planes),
            (1, 1..=4) | (2, 1 | 2) | (4, 1) | (8, 1 | 3 | 4)
        ) {
            return Err(Error::at_byte(
                3,
                format!("{planes} planes of {bits} bits is not a PCX layout"),
            ));
        }
        if width * height > MAX_PIXELS {
            return Err(Error::at_byte(
                4,
                format!("{width}x{height} is above the limit of {MAX_PIXELS} pixels"),
            ));
        }
        if stride * 8 < width * bits || stride * height > 2 * MAX_PIXELS {
            return Err(Error::at_byte(
                66,
                format!("rows of {stride} bytes do not suit {width} pixels"),
            ));
        }
        Ok(header)
    }

    fn row_bytes(&self) -> usize {
        self.stride * self.planes
    }

    /// The uncompressed rows, and what follows them in the file.
    fn rows(&self, file: &'a [u8]) -> Result<(Vec<u8>, &'a [u8])> {
        let data = &file[HEADER_BYTES..];
        let size = self.row_bytes() * self.height;
        let truncated =
            || Error::at_byte(file.len(), "the file ends before the last row of pixels");
        if !self.compressed {
            let (stored, trailer) = data.split_at_checked(size).ok_or_else(truncated)?;
            let mut rows = reserve(size)?;
            rows.extend_from_slice(stored);
            return Ok((rows, trailer));
        }
        if size / rle::MAX_RUN > data.len() / 2 {
            return Err(truncated());
        }
        let mut rows = reserve(size)?;
        let trailer = rle::expand(data, &mut rows, size).ok_or_else(truncated)?;
        Ok((rows, trailer))
    }

    fn without_padding(&self, mut rows: Vec<u8>) -> Vec<u8> {
        if self.stride != self.width {
            for y in 1..self.height {
                rows.copy_within(
                    y * self.stride..y * self.stride + self.width,
                    y * self.width,
                );
            }
            rows.truncate(self.width * self.height);
        }
        rows
    }

    fn true_colour(&self, rows: &[u8]) -> Result<Vec<[u8; 3]>> {
        let mut pixels = reserve(self.width * self.height)?;
        for row in rows.chunks_exact(self.row_bytes()) {
            let plane = |index: usize| &row[index * self.stride..][..self.width];
            pixels.extend(
                plane(0)
                    .iter()
                    .zip(plane(1))
                    .zip(plane(2))
                    .map(|((&r, &g), &b)| [r, g, b]),
            );
        }
        Ok(pixels)
    }

    /// Gathers pixels of under 8 bits; the first plane holds the lowest.
    fn unpack(&self, rows: &[u8]) -> Result<Vec<u8>> {
        let mut pixels = reserve(self.width * self.height)?;
        pixels.resize(self.width * self.height, 0);
        for (row, out) in rows
            .chunks_exact(self.row_bytes())
            .zip(pixels.chunks_exact_mut(self.width))
        {
            for (plane, packed) in row.chunks_exact(self.stride).enumerate() {
                for (&byte, group) in packed.iter().zip(out.chunks_mut(8 / self.bits)) {
                    let mut byte = byte;
                    for pixel in group {
                        *pixel |= byte >> (8 - self.bits) << (plane * self.bits);
                        byte <<= self.bits;
                    }
                }
            }
        }
        Ok(pixels)
    }
}
