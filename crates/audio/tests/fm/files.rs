//! Small tunes, for these tests and for those in the emulators.

/// A header field and its value.
pub const OPL2: (usize, u32) = (0x50, 3_579_545);
pub const OPL3: (usize, u32) = (0x5C, 14_318_180);
/// A held sine wave on the first channel.
pub const SINE: [[u8; 2]; 4] = [[0x23, 0x21], [0x63, 0xF0], [0x83, 0x0F], [0x40, 0x3F]];
/// The same channel's key, at 440 Hz.
pub const PLAY_A: [[u8; 2]; 2] = [[0xA0, 0x44], [0xB0, 0x32]];

/// The commands start at 80h.
pub fn vgm(fields: &[(usize, u32)], commands: &[Vec<u8>]) -> Vec<u8> {
    let mut file = [&b"Vgm "[..], &[0; 0x7C], &commands.concat(), &[0x66]].concat();
    let usual = [(4, file.len() as u32 - 4), (8, 0x151), (0x34, 0x4C)];
    for &(offset, value) in usual.iter().chain(fields) {
        file[offset..][..4].copy_from_slice(&value.to_le_bytes());
    }
    file
}

pub fn writes(command: u8, pairs: &[[u8; 2]]) -> Vec<u8> {
    let each = |&[register, value]: &[u8; 2]| [command, register, value];
    pairs.iter().flat_map(each).collect()
}

/// In hundredths of a second.
pub fn wait(time: usize) -> Vec<u8> {
    [0x61, 0xB9, 0x01].repeat(time)
}

/// Every instrument is a held sine. A cell is its pattern, row, channel, note and effect.
pub fn hsc(orders: &[u8], cells: &[[u8; 5]]) -> Vec<u8> {
    let mut file = [0x21, 0, 0, 0x3F, 0xF0, 0, 0x0F, 0, 0, 0, 0, 0].repeat(128);
    file.extend(orders);
    file.resize(1587, 0xFF);
    for &[pattern, row, channel, note, effect] in cells {
        let [pattern, row, channel] = [pattern, row, channel].map(usize::from);
        file.resize(file.len().max(1587 + (pattern + 1) * 1152), 0);
        file[1587 + pattern * 1152 + row * 18 + channel * 2..][..2]
            .copy_from_slice(&[note, effect]);
    }
    file
}
