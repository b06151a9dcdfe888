//! The VGA: mode 13h, Mode X and text, the palette and vertical retrace.

mod beat;
mod dac;
mod mode;
mod screen;

pub use mode::BLANK_CELL;
pub use mode13_core::Mode;

use crate::rtc;
use core::fmt;
use ia32_dos_rt::port::{inb, outb, outw};
use ia32_dos_rt::real_mode::low_memory;

/// Pixels across in mode 13h.
pub const WIDTH: usize = 320;
/// Pixels down in mode 13h.
pub const HEIGHT: usize = 200;

const MEMORY: u32 = 0xA_0000;
const TEXT_MEMORY: u32 = 0xB_8000;
const SEQUENCER: u16 = 0x3C4;
const MAP_MASK: u8 = 0x02;
const CRTC: u16 = 0x3D4;
const START_ADDRESS_HIGH: u8 = 0x0C;
const DAC_INDEX: u16 = 0x3C8;
const DAC_DATA: u16 = 0x3C9;
const STATUS: u16 = 0x3DA;
const BLANK: u8 = 0x01;
const RETRACE: u8 = 0x08;

/// What a page of Mode X takes of each plane.
const PAGE_SIZE: usize = 320 * 240 / 4;
// Pages then differ in one register only, so the card cannot latch half of a flip.
const _: () = assert!(PAGE_SIZE.is_multiple_of(256));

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

/// The screen in a mode of ours. Dropping it brings back the mode found, cleared.
pub struct Vga {
    mode: Mode,
    hidden_page: usize,
    beat: beat::Beat,
    dac: dac::Dac,
    _screen: screen::Screen,
}

impl Vga {
    /// Sets a mode. The screen starts black.
    ///
    /// # Panics
    /// If the screen is already open.
    #[track_caller]
    pub fn open(mode: Mode) -> Result<Self, NoVga> {
        let screen = screen::Screen::save().ok_or(NoVga)?;
        mode::enter(mode);
        Ok(Self {
            mode,
            hidden_page: 1,
            beat: beat::Beat::new(mode.frame_rate()),
            dac: dac::Dac::new(),
            _screen: screen,
        })
    }

    /// Opens [`Mode::Vga13h`].
    #[track_caller]
    pub fn mode_13h() -> Result<Self, NoVga> {
        Self::open(Mode::Vga13h)
    }

    /// Video memory, row by row. It is slow, most of all to read: draw elsewhere and copy here.
    ///
    /// # Panics
    /// Unless the mode is 13h.
    #[inline]
    pub fn pixels(&mut self) -> &mut [u8; WIDTH * HEIGHT] {
        assert!(self.mode == Mode::Vga13h, "the screen is not in mode 13h");
        // SAFETY: in mode 13h this is plain memory, and the claim makes `self` its one owner.
        unsafe { &mut *low_memory(MEMORY).cast() }
    }

    /// The page of Mode X that is not shown: 0 or 1.
    #[inline]
    pub fn hidden_page(&self) -> usize {
        self.hidden_page
    }

    /// The hidden page's pixels whose x, modulo 4, is `index`: 80 to a row. They are only to write.
    ///
    /// # Panics
    /// Unless the mode is X.
    #[inline]
    pub fn plane(&mut self, index: u8) -> &mut [u8] {
        assert!(self.mode == Mode::X, "the screen is not in Mode X");
        set_register(SEQUENCER, MAP_MASK, 1 << (index % 4));
        let page = low_memory(MEMORY + (self.hidden_page * PAGE_SIZE) as u32);
        // SAFETY: as in `pixels`, and the borrow keeps this plane selected.
        unsafe { core::slice::from_raw_parts_mut(page, PAGE_SIZE) }
    }

    /// Shows the hidden page from the next picture on, and waits for retrace. The other page is
    /// then free to draw on.
    ///
    /// # Panics
    /// Unless the mode is X.
    pub fn flip(&mut self) {
        assert!(self.mode == Mode::X, "the screen is not in Mode X");
        let start = self.hidden_page * PAGE_SIZE;
        set_register(CRTC, START_ADDRESS_HIGH, (start >> 8) as u8);
        self.hidden_page ^= 1;
        // Had the retrace just gone, giving up on it would free a page that is still shown.
        self.wait(self.beat.lateness());
    }

    /// The text cells, row by row: a glyph in the low byte, then four bits each of ink and paper.
    ///
    /// # Panics
    /// Unless the mode is a text mode.
    #[inline]
    pub fn cells(&mut self) -> &mut [u16] {
        assert!(self.mode.is_text(), "the screen is not in a text mode");
        let (columns, rows) = self.mode.size();
        let first = low_memory(TEXT_MEMORY).cast();
        // SAFETY: as in `pixels`.
        unsafe { core::slice::from_raw_parts_mut(first, usize::from(columns * rows)) }
    }

    /// Sets colours from index `first` on, to red, green and blue from 0 to 255. Any past index
    /// 255 are ignored. Text shows the first 16.
    ///
    /// Those that differ reach the card in the next [`wait_for_retrace`](Self::wait_for_retrace)
    /// or [`flip`](Self::flip), when no card shows snow.
    pub fn set_palette(&mut self, first: u8, colors: &[[u8; 3]]) {
        self.dac.set(first, colors);
    }

    /// Waits until the next picture has been drawn, and the beam is on its way back up.
    ///
    /// An interrupt that mixes sound can hide that moment. While an [`Rtc`](crate::rtc::Rtc) runs,
    /// the wait then ends a few milliseconds late, where it would otherwise lose a whole frame.
    pub fn wait_for_retrace(&mut self) {
        self.wait(0);
    }

    /// Gives up only on a retrace that was at least `margin` ticks away.
    fn wait(&mut self, margin: u32) {
        let start = rtc::ticks();
        let patience = self.beat.patience(start.wrapping_add(margin));
        let patience = patience.map_or(u32::MAX, |ticks| ticks + margin);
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
        let now = rtc::ticks();
        self.dac.flush(write_color);
        if seen {
            self.beat.seen(now)
        } else {
            self.beat.missed()
        }
    }
}

#[inline(always)]
fn write_color(index: Option<u8>, color: [u8; 3]) {
    // SAFETY: the DAC reaches no memory.
    unsafe {
        if let Some(index) = index {
            outb(DAC_INDEX, index);
        }
        color.into_iter().for_each(|value| outb(DAC_DATA, value));
    }
}

#[inline]
fn set_register(port: u16, index: u8, value: u8) {
    // SAFETY: the VGA's registers reach no memory but its own.
    unsafe { outw(port, u16::from_le_bytes([index, value])) }
}
