//! The VGA: mode 13h, the palette and vertical retrace.

mod beat;
mod mode;

use crate::rtc;
use core::fmt;
use ia32_dos_rt::port::{inb, outb};
use ia32_dos_rt::real_mode::low_memory;

/// Pixels across in mode 13h.
pub const WIDTH: usize = 320;
/// Pixels down in mode 13h.
pub const HEIGHT: usize = 200;

const MEMORY: u32 = 0xA_0000;
const DAC_INDEX: u16 = 0x3C8;
const DAC_DATA: u16 = 0x3C9;
const STATUS: u16 = 0x3DA;
const BLANK: u8 = 0x01;
const RETRACE: u8 = 0x08;

/// More than a frame on the fastest bus, and under a second on the slowest.
const MAX_STATUS_READS: u32 = 500_000;
/// More than the blank at the end of a line lasts on the fastest bus.
const VERTICAL_BLANK_READS: u32 = 512;

/// The video adapter is older than VGA.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoVga;

impl fmt::Display for NoVga {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("this program needs a VGA card")
    }
}

impl core::error::Error for NoVga {}

/// The screen in graphics mode. Dropping it brings back the mode found, cleared.
pub struct Vga {
    beat: beat::Beat,
    _screen: mode::Screen,
}

impl Vga {
    /// Shows 320x200 pixels of 256 colours, 70 times a second. They start black.
    ///
    /// # Panics
    /// If the screen is already open.
    #[track_caller]
    pub fn mode_13h() -> Result<Self, NoVga> {
        let screen = mode::Screen::open(0x13).ok_or(NoVga)?;
        Ok(Self {
            beat: beat::Beat::default(),
            _screen: screen,
        })
    }

    /// Video memory, row by row. It is slow, most of all to read: draw elsewhere and copy here.
    pub fn pixels(&mut self) -> &mut [u8; WIDTH * HEIGHT] {
        // SAFETY: in mode 13h this is plain memory, and the claim makes `self` its one owner.
        unsafe { &mut *low_memory(MEMORY).cast() }
    }

    /// Sets colours from index `first` on, to red, green and blue from 0 to 255. Any past index
    /// 255 are ignored.
    ///
    /// Some cards show snow unless this follows [`wait_for_retrace`](Self::wait_for_retrace).
    pub fn set_palette(&mut self, first: u8, colors: &[[u8; 3]]) {
        let colors = &colors[..colors.len().min(256 - usize::from(first))];
        // SAFETY: the DAC reaches no memory.
        unsafe {
            outb(DAC_INDEX, first);
            for value in colors.as_flattened() {
                outb(DAC_DATA, value >> 2);
            }
        }
    }

    /// Waits until the next picture has been drawn, and the beam is on its way back up.
    ///
    /// An interrupt that mixes sound can hide that moment. While an [`Rtc`](crate::rtc::Rtc) runs,
    /// the wait then ends a few milliseconds late, where it would otherwise lose a whole frame.
    pub fn wait_for_retrace(&mut self) {
        let start = rtc::ticks();
        let patience = self.beat.patience(start).unwrap_or(u32::MAX);
        let mut statuses = (0..MAX_STATUS_READS)
            .take_while(|_| rtc::ticks().wrapping_sub(start) < patience)
            // SAFETY: reading the status reaches no memory.
            .map(|_| unsafe { inb(STATUS) });
        statuses.find(|status| status & (BLANK | RETRACE) == 0);
        // Retrace lasts 64 µs, which any interrupt can hide. The blank around it lasts 1.5 ms.
        let mut blank_reads = 0;
        let seen = statuses.any(|status| {
            blank_reads = if status & BLANK != 0 {
                blank_reads + 1
            } else {
                0
            };
            status & RETRACE != 0 || blank_reads == VERTICAL_BLANK_READS
        });
        if seen {
            self.beat.seen(rtc::ticks())
        } else {
            self.beat.missed()
        }
    }
}
