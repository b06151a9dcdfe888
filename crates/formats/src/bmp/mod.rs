//! Windows and OS/2 bitmaps.

mod masks;
mod rle;

use crate::error::{Error, Result};
use crate::image::{Image, MAX_PIXELS, Palette, Pixels};
use crate::memory::reserve;
use alloc::{format, vec::Vec};

/// Where the header of the picture starts, after that of the file.
const INFO: usize = 14;
const OS2_HEADER: usize = 12;
const WINDOWS_HEADER: usize = 40;
/// Masks are here, whether they are part of the header or follow it.
const MASKS: usize = INFO + WINDOWS_HEADER;

const PLAIN: u32 = 0;
const RLE8: u32 = 1;
const RLE4: u32 = 2;
const BITFIELDS: u32 = 3;
const ALPHA_BITFIELDS: u32 = 6;

struct Header {
    size: usize,
    width: usize,
    height: usize,
    top_down: bool,
    bits: usize,
    compression: u32,
    /// How many the palette has; 0 means as many as the bits can name.
    colours: usize,
    pixels_at: usize,
}

/// Whether a file claims to be a BMP.
pub fn is_bmp(file: &[u8]) -> bool {
    file.starts_with(b"BM") && !file.starts_with(b"BMF\x03")
}

/// Reads a BMP file. Pixels that run-length coding skips get index 0.
pub fn decode(file: &[u8]) -> Result<Image> {
    let header = Header::read(file)?;
    let pixels = match (header.compression, header.bits) {
        (RLE8 | RLE4, _) => Pixels::Indexed(rle::expand(&header, file)?),
        (_, ..=8) => Pixels::Indexed(header.indices(file)?),
        _ => masks::true_colour(&header, file)?,
    };
    Ok(Image {
        width: header.width as u16,
        height: header.height as u16,
        pixels,
        palette: header.palette(file),
    })
}

/// An uncompressed file of 256 colours.
///
/// # Panics
/// Unless there are `width * height` pixels, and at least one.
pub fn encode(width: u16, height: u16, pixels: &[u8], palette: &Palette) -> Vec<u8> {
    const PIXELS_AT: u32 = MASKS as u32 + 4 * 256;
    const ONE_PLANE_OF_8_BITS: u32 = 8 << 16 | 1;
    let rows = crate::image::rows(width, height, pixels);
    let stride = usize::from(width).next_multiple_of(4);
    let size = stride as u32 * u32::from(height);
    let mut file = Vec::with_capacity((PIXELS_AT + size) as usize);
    file.extend_from_slice(b"BM");
    let of_file = [PIXELS_AT + size, 0, PIXELS_AT];
    let of_picture = [WINDOWS_HEADER as u32, width.into(), height.into()];
    let of_pixels = [ONE_PLANE_OF_8_BITS, PLAIN, size, 0, 0, 256, 0];
    for field in [&of_file[..], &of_picture, &of_pixels].concat() {
        file.extend_from_slice(&field.to_le_bytes());
    }
    for &[red, green, blue] in palette {
        file.extend_from_slice(&[blue, green, red, 0]);
    }
    for row in rows.rev() {
        file.extend_from_slice(row);
        file.extend_from_slice(&[0; 3][..stride - row.len()]);
    }
    file
}

/// The 32 bits at an offset, or 0 if they are not there.
fn dword(bytes: &[u8], at: usize) -> u32 {
    let found = bytes.get(at..).and_then(<[u8]>::first_chunk);
    found.copied().map_or(0, u32::from_le_bytes)
}

fn truncated(file: &[u8]) -> Error {
    Error::at_byte(file.len(), "the file ends before the last row of pixels")
}

impl Header {
    fn read(file: &[u8]) -> Result<Self> {
        if !is_bmp(file) {
            return Err(Error::at_byte(0, "not a BMP image"));
        }
        let size = dword(file, INFO) as usize;
        let bytes = file
            .get(..INFO.saturating_add(size.max(4)))
            .ok_or_else(|| Error::at_byte(file.len(), "the file ends inside the BMP header"))?;
        // OS/2 may leave out the fields at the end, which are then 0.
        let field = |at| dword(bytes, at);
        let (width, height, bits) = match size {
            OS2_HEADER => (
                field(18) & 0xFFFF,
                (field(18) >> 16) as i32,
                field(22) >> 16,
            ),
            16..=124 => (field(18), field(22) as i32, field(26) >> 16),
            _ => {
                let cause = format!("no kind of BMP has a header of {size} bytes");
                return Err(Error::at_byte(INFO, cause));
            }
        };
        let header = Self {
            size,
            width: width as usize,
            height: height.unsigned_abs() as usize,
            top_down: height < 0,
            bits: bits as usize,
            compression: field(30),
            colours: field(46) as usize,
            pixels_at: field(10) as usize,
        };
        header.check().map(|()| header)
    }

    fn check(&self) -> Result<()> {
        let (width, height, bits) = (self.width, self.height, self.bits);
        if width.max(height) > u16::MAX.into() || !(1..=MAX_PIXELS).contains(&(width * height)) {
            let cause = format!(
                "{width}x{height} is not 1 to {MAX_PIXELS} pixels, with at most 65535 a side"
            );
            return Err(Error::at_byte(18, cause));
        }
        if !matches!(
            (self.compression, bits),
            (PLAIN, 1 | 2 | 4 | 8 | 16 | 24 | 32)
                | (RLE8, 8)
                | (RLE4, 4)
                | (BITFIELDS | ALPHA_BITFIELDS, 16 | 24 | 32)
        ) {
            let cause = format!(
                "compression {} with {bits} bits is not supported; save the image uncompressed",
                self.compression
            );
            return Err(Error::at_byte(28, cause));
        }
        if self.pixels_at < INFO + self.size + if bits <= 8 { 3 } else { 0 } {
            let cause = "the pixels start before the header and the palette end";
            return Err(Error::at_byte(10, cause));
        }
        Ok(())
    }

    fn palette(&self, file: &[u8]) -> Palette {
        let mut palette = [[0; 3]; 256];
        let count = match (self.bits, self.colours) {
            (9.., _) => 0,
            (bits, 0) => 1 << bits,
            (_, colours) => colours,
        };
        let stored = file.get(INFO + self.size..self.pixels_at).unwrap_or(&[]);
        let entries = stored.chunks_exact(if self.size == OS2_HEADER { 3 } else { 4 });
        for (colour, entry) in palette.iter_mut().zip(entries).take(count) {
            *colour = [entry[2], entry[1], entry[0]];
        }
        palette
    }

    /// The uncompressed rows from the top, without their padding, which the last may lack.
    fn rows<'a>(&self, file: &'a [u8]) -> Result<impl Iterator<Item = &'a [u8]>> {
        let length = (self.width * self.bits).div_ceil(8);
        let (stride, last) = (length.next_multiple_of(4), self.height - 1);
        let data = file.get(self.pixels_at..);
        let data = data.filter(|data| data.len() >= last * stride + length);
        let data = data.ok_or_else(|| truncated(file))?;
        Ok((0..self.height).map(move |y| &data[self.flipped(y) * stride..][..length]))
    }

    /// Turns a row's number in the file into that in the picture, or back.
    fn flipped(&self, y: usize) -> usize {
        if self.top_down {
            y
        } else {
            self.height - 1 - y
        }
    }

    fn indices(&self, file: &[u8]) -> Result<Vec<u8>> {
        let (rows, bits) = (self.rows(file)?, self.bits);
        let mut pixels = reserve(self.width * self.height)?;
        for row in rows {
            if bits == 8 {
                pixels.extend_from_slice(row);
            } else {
                let index = |x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
                pixels.extend((0..self.width).map(index));
            }
        }
        Ok(pixels)
    }
}
