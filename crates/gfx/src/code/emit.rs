//! Writes the instructions. EDI points at the image's corner, and nothing else is changed.

use crate::{Image, TRANSPARENT};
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
/// `al, [ebx+n]` and `ah, [ebx+n]`
pub const FROM_EBX: [u8; 2] = [0x43, 0x63];
/// `push [ebx+n]`
pub const PUSH: [u8; 2] = [0xFF, 0xB3];
/// `pop [ebx+n]`
pub const POP: [u8; 2] = [0x8F, 0x83];
/// `call edx`
pub const CALL: [u8; 2] = [0xFF, 0xD2];

/// Offsets below this fit a byte.
const NEAR: usize = 128;

/// The columns in a strip: as many as one store holds.
pub const STRIP: usize = 4;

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
    /// As `Masked`, but looks each up in the table whose middle is at EBX.
    Recolored,
    /// As `Masked`, but in upright strips, so that it can be cut at the left or right. A guard
    /// follows, which saves a strip of the surface at EBX, calls EDX and puts the strip back.
    Strips,
}

/// How many rows or strips the code has.
fn part_count(image: &Image, style: Style) -> usize {
    match style {
        Style::Strips => (image.width() as usize).div_ceil(STRIP),
        _ => image.height() as usize,
    }
}

/// No less than [`emit`] returns.
pub fn most_bytes(image: &Image, style: Style) -> usize {
    let (per_pixel, guard) = match style {
        Style::Blended => (19, 0),
        Style::Recolored => (9, 0),
        Style::Strips => (7, image.height() as usize * 12 + 3),
        _ => (7, 0),
    };
    let starts = (part_count(image, style) + 1) * size_of::<u32>();
    starts + image.pixels().len() * per_pixel + 1 + guard
}

/// Returns the starts of the rows or strips followed by the code, and where that begins; `None`
/// without memory. The image must not be empty.
pub fn emit(image: &Image, style: Style, pitch: usize) -> Option<(Box<[u8]>, usize)> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let count = part_count(image, style);
    let entry = (count + 1) * size_of::<u32>();
    let mut bytes = Vec::<u8>::new();
    bytes.try_reserve_exact(most_bytes(image, style)).ok()?;
    let start = bytes.as_mut_ptr().wrapping_add(entry);
    let mut code = Assembler(start);
    let rows = || image.pixels().chunks_exact(width).enumerate();
    let note_start = |part: usize, code: &Assembler| {
        let mut place = Assembler(start.wrapping_sub((part + 1) * size_of::<u32>()));
        place.put(((code.0 as usize - start as usize) as u32).to_le_bytes());
    };
    match style {
        Style::Opaque => {
            for (y, row) in rows() {
                note_start(y, &code);
                code = code.run(row, y * pitch, false);
            }
        }
        Style::Strips => {
            for strip in 0..count {
                note_start(strip, &code);
                let columns = strip * STRIP..width.min((strip + 1) * STRIP);
                for (y, row) in rows() {
                    code = code.split(
                        &row[columns.clone()],
                        y * pitch + columns.start,
                        TRANSPARENT,
                    );
                }
            }
        }
        _ => {
            let spans = image.spans();
            for (y, row) in rows() {
                note_start(y, &code);
                for span in spans.in_rows(y..y + 1) {
                    let (start, end) = (usize::from(span.start), usize::from(span.end));
                    code = code.span(&row[start..end], y * pitch + start, style);
                }
            }
        }
    }
    note_start(count, &code);
    code.put([RETURN]);
    if style == Style::Strips {
        code.guard(height, pitch);
    }
    // SAFETY: every byte up to the last instruction has been written.
    unsafe { bytes.set_len(entry + code.0.offset_from_unsigned(start)) };
    Some((bytes.into(), entry))
}

/// The next byte to write, within room for [`most_bytes`]. It is passed by value to stay in a
/// register.
struct Assembler(*mut u8);

impl Assembler {
    #[inline(always)]
    fn span(mut self, pixels: &[u8], offset: usize, style: Style) -> Self {
        match style {
            Style::Inked(ink) => return self.split(pixels, offset, ink),
            Style::Blended => {
                for (&pixel, offset) in pixels.iter().zip(offset..) {
                    self.at_edi(LOAD_REGISTER, offset);
                    self.put([LOAD_REGISTER, IN_TABLE[0], IN_TABLE[1], 0, pixel, 0, 0]);
                    self.at_edi(STORE_REGISTER, offset);
                }
            }
            Style::Recolored => {
                // What AL and AH were looked up for. No pixel of a span is transparent.
                let mut held = [TRANSPARENT; 2];
                for (index, &pixel) in pixels.iter().enumerate() {
                    let half = index % 2;
                    if core::mem::replace(&mut held[half], pixel) != pixel {
                        self.put([LOAD_REGISTER, FROM_EBX[half], pixel.wrapping_sub(128)]);
                    }
                    if half == 1 {
                        self = self.store(&[0; 2], offset + index - 1, true);
                    } else if index + 1 == pixels.len() {
                        self = self.store(&[0], offset + index, true);
                    }
                }
            }
            _ => return self.run(pixels, offset, false),
        }
        self
    }

    /// Stores pixels, with EAX in place of `ink`, or nothing if that is the transparent colour.
    #[inline(never)]
    fn split(mut self, pixels: &[u8], mut offset: usize, ink: u8) -> Self {
        for alike in pixels.chunk_by(|&a, &b| (a == ink) == (b == ink)) {
            if alike[0] != TRANSPARENT {
                self = self.run(alike, offset, alike[0] == ink);
            }
            offset += alike.len();
        }
        self
    }

    fn guard(&mut self, height: usize, pitch: usize) {
        for y in 0..height {
            self.put(PUSH);
            self.put(((y * pitch) as u32).to_le_bytes());
        }
        self.put(CALL);
        for y in (0..height).rev() {
            self.put(POP);
            self.put(((y * pitch) as u32).to_le_bytes());
        }
        self.put([RETURN]);
    }

    #[inline(never)]
    fn run(mut self, pixels: &[u8], mut offset: usize, inked: bool) -> Self {
        let mut rest = pixels;
        while (inked || offset < NEAR)
            && let Some((quad, later)) = rest.split_first_chunk::<4>()
        {
            self = self.store(quad, offset, inked);
            (rest, offset) = (later, offset + 4);
        }
        // Most stores are of this kind, and a call for each would take three times as long.
        while let Some((&quad, later)) = rest.split_first_chunk::<4>() {
            self.put([STORE_CONSTANT + 1, AT_EDI_FAR]);
            self.put((offset as u32).to_le_bytes());
            self.put(quad);
            (rest, offset) = (later, offset + 4);
        }
        match (rest.len(), pixels.last_chunk::<4>()) {
            (0, _) => self,
            // One store that overlaps the last is cheaper than two.
            (3, Some(quad)) => self.store(quad, offset - 1, inked),
            (3, None) => {
                (self.store(&rest[..2], offset, inked)).store(&rest[2..], offset + 2, inked)
            }
            _ => self.store(rest, offset, inked),
        }
    }

    /// Stores one, two or four pixels.
    #[inline(never)]
    fn store(mut self, pixels: &[u8], offset: usize, inked: bool) -> Self {
        if pixels.len() == 2 {
            self.put([WORD_PREFIX]);
        }
        let opcode = if inked {
            STORE_REGISTER
        } else {
            STORE_CONSTANT
        };
        self.at_edi(opcode + u8::from(pixels.len() > 1), offset);
        match *pixels {
            _ if inked => {}
            [a, b, c, d] => self.put([a, b, c, d]),
            [a, b] => self.put([a, b]),
            _ => self.put([pixels[0]]),
        }
        self
    }

    #[inline(always)]
    fn at_edi(&mut self, opcode: u8, offset: usize) {
        if offset < NEAR {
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
