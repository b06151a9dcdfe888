//! What the card's palette holds, and what is yet to be written to it.

use ia32_dos_rt::port::outb;

/// Set in each colour that has been given, so that none equals the zero of one that has not.
const KNOWN: u32 = 1 << 31;
const SIX_BITS: u32 = 0x003F_3F3F;

pub(super) struct Dac {
    /// Six bits each of red, green and blue, in the low bytes.
    colors: [u32; 256],
    is_pending: [bool; 256],
    pending: heapless::Vec<u8, 256>,
}

impl Dac {
    pub const fn new() -> Self {
        Self {
            colors: [0; 256],
            is_pending: [false; 256],
            pending: heapless::Vec::new(),
        }
    }

    /// Compares here, so that the retrace is spent on writing alone.
    pub fn set(&mut self, first: u8, colors: &[[u8; 3]]) {
        let first = usize::from(first);
        for (index, &[red, green, blue]) in (first..256).zip(colors) {
            let color = u32::from_le_bytes([red, green, blue, 0]) >> 2 & SIX_BITS | KNOWN;
            if self.colors[index] != color {
                self.colors[index] = color;
                if !core::mem::replace(&mut self.is_pending[index], true) {
                    // There is room for each index once.
                    self.pending.push(index as u8).ok();
                }
            }
        }
    }

    /// Gives `write` each changed colour, with its index unless it follows the one before.
    #[inline(always)]
    pub fn flush(&mut self, mut write: impl FnMut(Option<u8>, [u8; 3])) {
        let mut next = usize::MAX;
        for &index in &self.pending {
            let at = usize::from(index);
            let [red, green, blue, _] = self.colors[at].to_le_bytes();
            write((at != next).then_some(index), [red, green, blue]);
            (self.is_pending[at], next) = (false, at + 1);
        }
        self.pending.clear();
    }
}

#[inline(always)]
pub(super) fn write_color(index: Option<u8>, color: [u8; 3]) {
    const INDEX: u16 = 0x3C8;
    const DATA: u16 = 0x3C9;
    // SAFETY: the DAC reaches no memory.
    unsafe {
        if let Some(index) = index {
            outb(INDEX, index);
        }
        color.into_iter().for_each(|value| outb(DATA, value));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::vec::Vec;

    fn writes(dac: &mut Dac) -> Vec<(Option<u8>, [u8; 3])> {
        let mut all = Vec::new();
        dac.flush(|index, color| all.push((index, color)));
        all
    }

    #[test]
    fn only_colours_that_the_card_would_show_differently_are_written() {
        let (mut dac, mut colors) = (Dac::new(), [[0; 3]; 256]);
        dac.set(0, &colors);
        assert_eq!(writes(&mut dac).len(), 256);
        dac.set(0, &colors);
        assert_eq!(writes(&mut dac), []);

        (colors[7], colors[8], colors[9]) = ([255, 0, 4], [8; 3], [3; 3]);
        dac.set(0, &colors);
        dac.set(8, &[[12; 3]]);
        dac.set(255, &[[4; 3]; 2]);
        let expected = [(Some(7), [63, 0, 1]), (None, [3; 3]), (Some(255), [1; 3])];
        assert_eq!(writes(&mut dac), expected);
    }
}
