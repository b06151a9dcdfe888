//! Code page 437, the PC's built-in character set.

use alloc::string::String;

/// Unicode for the bytes from 80h up.
#[rustfmt::skip]
static UPPER_HALF: [u16; 128] = [
    0x00C7, 0x00FC, 0x00E9, 0x00E2, 0x00E4, 0x00E0, 0x00E5, 0x00E7, // Çüéâäàåç
    0x00EA, 0x00EB, 0x00E8, 0x00EF, 0x00EE, 0x00EC, 0x00C4, 0x00C5, // êëèïîìÄÅ
    0x00C9, 0x00E6, 0x00C6, 0x00F4, 0x00F6, 0x00F2, 0x00FB, 0x00F9, // ÉæÆôöòûù
    0x00FF, 0x00D6, 0x00DC, 0x00A2, 0x00A3, 0x00A5, 0x20A7, 0x0192, // ÿÖÜ¢£¥₧ƒ
    0x00E1, 0x00ED, 0x00F3, 0x00FA, 0x00F1, 0x00D1, 0x00AA, 0x00BA, // áíóúñÑªº
    0x00BF, 0x2310, 0x00AC, 0x00BD, 0x00BC, 0x00A1, 0x00AB, 0x00BB, // ¿⌐¬½¼¡«»
    0x2591, 0x2592, 0x2593, 0x2502, 0x2524, 0x2561, 0x2562, 0x2556, // ░▒▓│┤╡╢╖
    0x2555, 0x2563, 0x2551, 0x2557, 0x255D, 0x255C, 0x255B, 0x2510, // ╕╣║╗╝╜╛┐
    0x2514, 0x2534, 0x252C, 0x251C, 0x2500, 0x253C, 0x255E, 0x255F, // └┴┬├─┼╞╟
    0x255A, 0x2554, 0x2569, 0x2566, 0x2560, 0x2550, 0x256C, 0x2567, // ╚╔╩╦╠═╬╧
    0x2568, 0x2564, 0x2565, 0x2559, 0x2558, 0x2552, 0x2553, 0x256B, // ╨╤╥╙╘╒╓╫
    0x256A, 0x2518, 0x250C, 0x2588, 0x2584, 0x258C, 0x2590, 0x2580, // ╪┘┌█▄▌▐▀
    0x03B1, 0x00DF, 0x0393, 0x03C0, 0x03A3, 0x03C3, 0x00B5, 0x03C4, // αßΓπΣσµτ
    0x03A6, 0x0398, 0x03A9, 0x03B4, 0x221E, 0x03C6, 0x03B5, 0x2229, // ΦΘΩδ∞φε∩
    0x2261, 0x00B1, 0x2265, 0x2264, 0x2320, 0x2321, 0x00F7, 0x2248, // ≡±≥≤⌠⌡÷≈
    0x00B0, 0x2219, 0x00B7, 0x221A, 0x207F, 0x00B2, 0x25A0, 0x00A0, // °∙·√ⁿ²■
];

/// Unicode for the pictures that the screen shows in place of control codes.
#[rustfmt::skip]
static PICTURES: [u16; 32] = [
    0x0020, 0x263A, 0x263B, 0x2665, 0x2666, 0x2663, 0x2660, 0x2022, // ☺☻♥♦♣♠•
    0x25D8, 0x25CB, 0x25D9, 0x2642, 0x2640, 0x266A, 0x266B, 0x263C, // ◘○◙♂♀♪♫☼
    0x25BA, 0x25C4, 0x2195, 0x203C, 0x00B6, 0x00A7, 0x25AC, 0x21A8, // ►◄↕‼¶§▬↨
    0x2191, 0x2193, 0x2192, 0x2190, 0x221F, 0x2194, 0x25B2, 0x25BC, // ↑↓→←∟↔▲▼
];

/// The character that `byte` stands for in a file or on the console.
pub fn decode(byte: u8) -> char {
    match byte.checked_sub(0x80) {
        Some(index) => character(UPPER_HALF[usize::from(index)]),
        None => char::from(byte),
    }
}

/// The text that `bytes` stand for in a file or on the console.
pub fn decode_all(bytes: &[u8]) -> String {
    bytes.iter().copied().map(decode).collect()
}

/// Likewise, up to the zero with which DOS ends a name.
pub(crate) fn decode_name(bytes: &[u8]) -> String {
    decode_all(bytes.split(|&byte| byte == 0).next().unwrap_or_default())
}

/// The byte for `character` in a file or on the console, if the code page has one.
pub fn encode(character: char) -> Option<u8> {
    if character.is_ascii() {
        return Some(character as u8);
    }
    position(&UPPER_HALF, character).map(|index| index | 0x80)
}

/// The character that the screen shows for `byte` in video memory, where control codes are pictures.
pub fn decode_glyph(byte: u8) -> char {
    match PICTURES.get(usize::from(byte)) {
        Some(&code) => character(code),
        None if byte == 0x7F => '⌂',
        None => decode(byte),
    }
}

/// The byte that shows `character` when put in video memory, if there is one.
pub fn encode_glyph(character: char) -> Option<u8> {
    encode(character)
        .or_else(|| position(&PICTURES, character))
        .or((character == '⌂').then_some(0x7F))
}

fn character(code: u16) -> char {
    char::from_u32(code.into()).unwrap_or('?')
}

fn position(table: &[u16], character: char) -> Option<u8> {
    let index = table
        .iter()
        .position(|&code| u32::from(code) == u32::from(character))?;
    Some(index as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_comes_back() {
        for byte in 0..=255 {
            assert_eq!(encode(decode(byte)), Some(byte));
        }
        for byte in 1..=255 {
            assert_eq!(encode_glyph(decode_glyph(byte)), Some(byte));
        }
    }

    #[test]
    fn known_characters() {
        assert_eq!(encode('é'), Some(0x82));
        assert_eq!(encode('█'), Some(0xDB));
        assert_eq!(encode('€'), None);
        assert_eq!(
            encode('♪'),
            None,
            "would be a carriage return on the console"
        );
        assert_eq!(encode_glyph('♪'), Some(0x0D));
    }
}
