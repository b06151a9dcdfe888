//! Zip Motion Blocks Video, DOSBox's lossless codec.

use super::frame::Frame;
use anyhow::{Context, Result, bail, ensure};
use flate2::{Decompress, FlushDecompress};

const KEY_FRAME: u8 = 1;
const PALETTE_CHANGE: u8 = 2;
const PALETTE_SIZE: usize = 768;

pub(super) struct Decoder {
    frame: Frame,
    /// One zlib stream runs from each key frame to the next.
    zlib: Decompress,
    block: (usize, usize),
    /// 1 with a palette, 4 for blue, green, red and a spare byte.
    pixel_size: usize,
    palette: [u8; PALETTE_SIZE],
    image: Vec<u8>,
}

impl Decoder {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            frame: Frame {
                width,
                height,
                pixels: vec![[0; 3]; width * height],
            },
            zlib: Decompress::new(true),
            block: (0, 0),
            pixel_size: 0,
            palette: [0; PALETTE_SIZE],
            image: Vec::new(),
        }
    }

    /// Decodes the next frame. An empty chunk repeats the last.
    pub fn decode(&mut self, chunk: &[u8]) -> Result<&Frame> {
        let Some((&flags, data)) = chunk.split_first() else {
            return Ok(&self.frame);
        };
        if flags & KEY_FRAME != 0 {
            self.key_frame(data)?;
        } else {
            ensure!(self.pixel_size != 0, "it starts without a key frame");
            let data = self.inflate(data)?;
            let mut data = &data[..];
            if flags & PALETTE_CHANGE != 0 {
                xor(&mut self.palette, take(&mut data, PALETTE_SIZE)?);
            }
            self.apply_blocks(data)?;
        }
        let palette = self.palette.as_chunks().0;
        let sources = self.image.chunks_exact(self.pixel_size);
        for (pixel, source) in self.frame.pixels.iter_mut().zip(sources) {
            *pixel = match *source {
                [blue, green, red, _] => [red, green, blue],
                _ => palette[usize::from(source[0])],
            };
        }
        Ok(&self.frame)
    }

    fn key_frame(&mut self, data: &[u8]) -> Result<()> {
        let [
            0,
            1,
            1,
            format,
            width @ 1..=255,
            height @ 1..=255,
            ref data @ ..,
        ] = *data
        else {
            bail!("it is not compressed ZMBV 0.1");
        };
        self.pixel_size = match format {
            4 => 1,
            8 => 4,
            _ => bail!("15-bit and 16-bit colour are not supported"),
        };
        self.block = (width.into(), height.into());
        self.zlib.reset(true);
        let data = self.inflate(data)?;
        let mut data = &data[..];
        if self.pixel_size == 1 {
            self.palette.copy_from_slice(take(&mut data, PALETTE_SIZE)?);
        }
        self.image = take(&mut data, self.frame.pixels.len() * self.pixel_size)?.to_vec();
        Ok(())
    }

    fn inflate(&mut self, data: &[u8]) -> Result<Vec<u8>> {
        // At worst a palette, then every pixel with a vector of its own.
        let limit = PALETTE_SIZE + 4 + self.frame.pixels.len() * (self.pixel_size + 2);
        let mut out = Vec::with_capacity(limit);
        self.zlib
            .decompress_vec(data, &mut out, FlushDecompress::Sync)?;
        Ok(out)
    }

    /// Each block is copied from a place in the last frame, then perhaps corrected by XOR.
    fn apply_blocks(&mut self, mut data: &[u8]) -> Result<()> {
        let (width, height, size) = (self.frame.width, self.frame.height, self.pixel_size);
        let (block_width, block_height) = self.block;
        let columns = width.div_ceil(block_width);
        let count = columns * height.div_ceil(block_height);
        let vectors = take(&mut data, (count * 2).next_multiple_of(4))?;
        let last = self.image.clone();
        for (index, &[across, down]) in vectors.as_chunks().0[..count].iter().enumerate() {
            if (across, down) == (0, 0) {
                continue;
            }
            let (left, top) = (
                index % columns * block_width,
                index / columns * block_height,
            );
            let moved = |from: usize, by: u8, limit: usize| {
                from.checked_add_signed(isize::from(by as i8 >> 1))
                    .filter(|&to| to < limit)
            };
            for y in top..height.min(top + block_height) {
                let right = width.min(left + block_width);
                let row = &mut self.image[(y * width + left) * size..(y * width + right) * size];
                for (x, pixel) in (left..).zip(row.chunks_exact_mut(size)) {
                    match moved(x, across, width).zip(moved(y, down, height)) {
                        Some((x, y)) => {
                            pixel.copy_from_slice(&last[(y * width + x) * size..][..size])
                        }
                        None => pixel.fill(0),
                    }
                }
                if across & 1 != 0 {
                    xor(row, take(&mut data, row.len())?);
                }
            }
        }
        Ok(())
    }
}

fn take<'a>(data: &mut &'a [u8], length: usize) -> Result<&'a [u8]> {
    data.split_off(..length).context("a frame is cut short")
}

fn xor(bytes: &mut [u8], changes: &[u8]) {
    for (byte, change) in bytes.iter_mut().zip(changes) {
        *byte ^= change;
    }
}
