//! Writes the instructions. EDI points at the image's corner, and nothing else is changed.

use super::PITCH;
use crate::Image;
use alloc::{boxed::Box, vec::Vec};

pub const RETURN: u8 = 0xC3;
pub const WORD_PREFIX: u8 = 0x66;
/// `mov [edi+n], constant`. The next opcode is the same for more than a byte.
pub const STORE_CONSTANT: u8 = 0xC6;
/// `mov [edi+n], al`. Likewise.
pub const STORE_REGISTER: u8 = 0x88;
/// `mov al, [...]`
pub const LOAD_REGISTER: u8 = 0x8A;
pub const AT_EDI_NEAR: u8 = 0x47;
pub const AT_EDI_FAR: u8 = 0x87;
/// `[ebx+eax+n]`
pub const IN_TABLE: [u8; 2] = [0x84, 0x03];

/// What the code does with the image's pixels.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Stores all but the transparent ones.
    Masked,
    /// Stores them all.
    Opaque,
    /// As `Masked`, but stores EAX in place of this colour.
    Inked(u8),
    /// As `Masked`, but looks each up, with the pixel that it covers, in the table at EBX.
    Blended,
}

/// No less than [`emit`] returns.
pub fn most_bytes(image: &Image, style: Style) -> usize {
    let per_pixel = if style == Style::Blended { 19 } else { 7 };
    image.pixels().len() * per_pixel + (image.height() as usize + 1) * size_of::<u32>() + 1
}

/// Returns the row starts followed by the code, and where that begins; `None` without memory.
pub fn emit(image: &Image, style: Style) -> Option<(Box<[u8]>, usize)> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let entry = (height + 1) * size_of::<u32>();
    let mut bytes = Vec::<u8>::new();
    bytes.try_reserve_exact(most_bytes(image, style)).ok()?;
    let start = bytes.as_mut_ptr().wrapping_add(entry);
    let mut code = Assembler(start);
    for y in 0..=height {
        let mut row_start = Assembler(start.wrapping_sub((y + 1) * size_of::<u32>()));
        row_start.put(((code.0 as usize - start as usize) as u32).to_le_bytes());
        if y == height {
            break;
        }
        let row = &image.pixels()[y * width..][..width];
        if style == Style::Opaque {
            code.run(row, y * PITCH, false);
            continue;
        }
        for span in image.spans().in_rows(y..y + 1) {
            let (start, end) = (usize::from(span.start), usize::from(span.end));
            code.span(&row[start..end], y * PITCH + start, style);
        }
    }
    code.put([RETURN]);
    // SAFETY: every byte up to the last instruction has been written.
    unsafe { bytes.set_len(entry + code.0.offset_from_unsigned(start)) };
    Some((bytes.into(), entry))
}

/// The next byte to write, within room for [`most_bytes`].
struct Assembler(*mut u8);

impl Assembler {
    #[inline(always)]
    fn span(&mut self, pixels: &[u8], mut offset: usize, style: Style) {
        match style {
            Style::Masked | Style::Opaque => self.run(pixels, offset, false),
            Style::Inked(ink) => {
                for alike in pixels.chunk_by(|&a, &b| (a == ink) == (b == ink)) {
                    self.run(alike, offset, alike[0] == ink);
                    offset += alike.len();
                }
            }
            Style::Blended => {
                for (&pixel, offset) in pixels.iter().zip(offset..) {
                    self.at_edi(LOAD_REGISTER, offset);
                    self.put([LOAD_REGISTER, IN_TABLE[0], IN_TABLE[1], 0, pixel, 0, 0]);
                    self.at_edi(STORE_REGISTER, offset);
                }
            }
        }
    }

    #[inline(always)]
    fn run(&mut self, pixels: &[u8], offset: usize, inked: bool) {
        let (quads, rest) = pixels.as_chunks::<4>();
        for (index, &quad) in quads.iter().enumerate() {
            self.store(quad, offset + index * 4, inked);
        }
        let (start, end) = (offset + quads.len() * 4, offset + pixels.len());
        match (rest, pixels.last_chunk::<4>()) {
            (&[a], _) => self.store([a], start, inked),
            (&[a, b], _) => self.store([a, b], start, inked),
            // One store that overlaps the last is cheaper than two.
            (&[_, _, _], Some(&quad)) => self.store(quad, end - 4, inked),
            (&[a, b, c], None) => {
                self.store([a, b], start, inked);
                self.store([c], start + 2, inked);
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn store<const SIZE: usize>(&mut self, pixels: [u8; SIZE], offset: usize, inked: bool) {
        if SIZE == 2 {
            self.put([WORD_PREFIX]);
        }
        let opcode = if inked {
            STORE_REGISTER
        } else {
            STORE_CONSTANT
        };
        self.at_edi(opcode + u8::from(SIZE > 1), offset);
        if !inked {
            self.put(pixels);
        }
    }

    #[inline(always)]
    fn at_edi(&mut self, opcode: u8, offset: usize) {
        if offset < 128 {
            self.put([opcode, AT_EDI_NEAR, offset as u8]);
        } else {
            self.put([opcode, AT_EDI_FAR]);
            self.put((offset as u32).to_le_bytes());
        }
    }

    #[inline(always)]
    fn put<const SIZE: usize>(&mut self, bytes: [u8; SIZE]) {
        // SAFETY: no style takes more for a pixel than `most_bytes` allows.
        unsafe {
            self.0.cast::<[u8; SIZE]>().write(bytes);
            self.0 = self.0.add(SIZE);
        }
    }
}
