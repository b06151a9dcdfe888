//! The places where PCX files keep their colours.

use super::Header;
use crate::Palette;
use core::array::from_fn;

pub const MARKER: u8 = 0x0C;
const GREYSCALE: u8 = 2;

/// The palette of an image, given the bytes that follow its pixels.
pub fn read(header: &Header, trailer: &[u8]) -> Result<Palette, &'static str> {
    let stored = header.bytes[16..64].as_chunks::<3>().0;
    let mut palette = [[0; 3]; 256];
    match header.bits * header.planes {
        1 => palette[1] = [255; 3],
        2..=4 => palette[..16].copy_from_slice(stored),
        8 => match trailing(trailer) {
            Some(colours) => palette.as_flattened_mut().copy_from_slice(colours),
            None if header.bytes[68] == GREYSCALE && trailer.is_empty() => {
                palette = from_fn(|i| [i as u8; 3])
            }
            None => return Err("the file ends without its palette of 256 colours"),
        },
        _ => {}
    }
    Ok(palette)
}

/// The palette ends the file, unless a transfer padded that; then it directly follows the pixels.
fn trailing(trailer: &[u8]) -> Option<&[u8]> {
    let padded = trailer
        .iter()
        .skip(769)
        .all(|&byte| byte == 0x1A || byte == 0);
    let first = trailer.first_chunk::<769>().filter(|_| padded);
    [first, trailer.last_chunk()]
        .into_iter()
        .flatten()
        .find_map(|block| block.strip_prefix(&[MARKER]))
}

/// Puts the colours that the picture showed where the header does not hold them.
pub fn use_fixed(header: &Header, palette: &mut Palette) {
    if (header.bits, header.planes, header.width, header.height) == (2, 1, 320, 200) {
        palette[..16].fill([0; 3]);
        palette[..4].copy_from_slice(&cga(header).map(rgbi));
    } else if matches!(
        (header.bits * header.planes, header.version),
        (2..=4, 0 | 3)
    ) {
        // These versions store no colours.
        palette[..16].copy_from_slice(&from_fn::<_, 16, _>(|i| rgbi(i as u8)));
    }
}

/// A CGA screen stores its background colour and which fixed palette was selected.
fn cga(header: &Header) -> [u8; 4] {
    let [background, _, _, flags, green, blue] = from_fn(|i| header.bytes[16 + i]);
    // PC Paintbrush 4 sets byte 68, and stores the palette's first colour in place of the flags.
    let (colours, bright) = if header.bytes[68] != 0 {
        (
            if green > blue { [2, 4, 6] } else { [3, 5, 7] },
            green.max(blue) > 200,
        )
    } else {
        let colours = match flags >> 6 {
            0 => [2, 4, 6],
            1 => [3, 5, 7],
            _ => [3, 4, 7],
        };
        (colours, flags & 0x20 != 0)
    };
    let [first, second, third] = colours.map(|colour| colour + 8 * u8::from(bright));
    [background >> 4, first, second, third]
}

/// One of the 16 colours of the CGA and EGA.
fn rgbi(colour: u8) -> [u8; 3] {
    const BROWN: u8 = 6;
    if colour == BROWN {
        return [0xAA, 0x55, 0];
    }
    [2, 1, 0].map(|bit| (colour >> bit & 1) * 0xAA + (colour >> 3) * 0x55)
}
