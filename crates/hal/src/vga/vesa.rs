//! Modes of the VESA BIOS: by the linear buffer of version 2.0, or else by the banks of 1.2.

use super::error::Error;
use crate::{bios, pit::Lap};
use core::sync::atomic::{AtomicPtr, AtomicU32, Ordering::Relaxed};
use core::{ptr, slice};
use ia32_dos_rt::memory::{DosBuffer, map_device};
use ia32_dos_rt::real_mode::{self, Registers, low_memory, peek_u16, segment_start};
use mode13_core::{Mode, video::VideoMemory};

const SUCCESS: u16 = 0x004F;
const CARD_INFO: u16 = 0x4F00;
const MODE_INFO: u16 = 0x4F01;
const SET_MODE: u16 = 0x4F02;
const SET_WINDOW: u16 = 0x4F05;
const DISPLAY_START: u16 = 0x4F07;
const USE_LINEAR: u16 = 0x4000;

const INFO_SIZE: usize = 512;
const MAX_MODES: u32 = 1024;
/// Two pages of the largest mode, with the longest rows that cards use.
const MAX_MAPPED: usize = 2 * 2048 * 768;

/// The hidden page of a VESA mode, or the only one.
pub struct VesaPage {
    mode: Mode,
    number: u16,
    pitch: usize,
    page_count: usize,
    /// Whether [`show`](Self::show) returns only at the retrace, as it does in many an old BIOS.
    pub(super) waits: bool,
    page_start: usize,
    linear: Option<Linear>,
    banks: Option<Banks>,
    /// What is in reach: where that is, and which bytes of video memory it holds.
    window: *mut u8,
    window_start: usize,
    window_len: usize,
}

#[derive(Clone, Copy)]
struct Linear {
    address: u32,
    len: usize,
    pitch: usize,
}

#[derive(Clone, Copy)]
struct Banks {
    /// 0 for window A and 1 for B.
    window: u16,
    address: u32,
    len: usize,
    step: usize,
}

/// What the BIOS said of the card or of a mode.
struct Info(DosBuffer);

impl Info {
    fn ask(function: u16, number: u16) -> Option<Self> {
        let mut buffer = DosBuffer::new(INFO_SIZE).ok()?;
        buffer[..4].copy_from_slice(b"VBE2");
        let mut registers = Registers {
            ecx: number.into(),
            es: buffer.segment(),
            ..Registers::with_ax(function)
        };
        // SAFETY: both functions write at most the buffer at ES:0.
        unsafe { real_mode::int(0x10, &mut registers) };
        (registers.eax as u16 == SUCCESS).then_some(Self(buffer))
    }

    fn word(&self, at: usize) -> u16 {
        u16::from_le_bytes([self.0[at], self.0[at + 1]])
    }

    fn banks(&self) -> Option<Banks> {
        const NO_BANKS: u16 = 0x40;
        const EXISTS_TO_WRITE: u8 = 0b101;
        let window = (0..2).find(|at| self.0[2 + at] & EXISTS_TO_WRITE == EXISTS_TO_WRITE)?;
        let [step, len] = [4, 6].map(|at| usize::from(self.word(at)) * 1024);
        let address = segment_start(self.word(8 + 2 * window));
        let is_sound = (1..=len).contains(&step) && address >= 0xA_0000;
        let is_sound = is_sound && address as usize + len <= 0xC_0000;
        (self.word(0) & NO_BANKS == 0 && is_sound).then_some(Banks {
            window: window as u16,
            address,
            len,
            step,
        })
    }
}

impl VesaPage {
    /// Changes nothing.
    pub(super) fn find(mode: Mode) -> Result<Self, Error> {
        const SUPPORTED_GRAPHICS: u16 = 0x11;
        const HAS_LINEAR: u16 = 0x80;
        const PACKED_PIXELS: u8 = 4;
        let card = Info::ask(CARD_INFO, 0);
        let card = card.filter(|card| card.0.starts_with(b"VESA") && card.word(4) >= 0x102);
        let card = card.ok_or(Error::NoVesa(mode))?;
        let (version, memory) = (card.word(4), usize::from(card.word(18)) << 16);
        let list = segment_start(card.word(16)) + u32::from(card.word(14));
        let numbers = (0..MAX_MODES).map(|index| peek_u16(list + 2 * index));
        let mut numbers = numbers.take_while(|&number| number != u16::MAX);
        let (width, height) = mode.size();
        let describe = |number| {
            let info = Info::ask(MODE_INFO, number)?;
            let pitch = usize::from(info.word(16));
            let linear = Linear {
                address: u32::from(info.word(42)) << 16 | u32::from(info.word(40)),
                len: memory.min(MAX_MAPPED),
                pitch: match info.word(50) {
                    own if version >= 0x300 && own >= width => own.into(),
                    _ => pitch,
                },
            };
            let page_len = pitch.max(linear.pitch) * usize::from(height);
            let has_linear = version >= 0x200 && info.word(0) & HAS_LINEAR != 0;
            let fits = info.word(0) & SUPPORTED_GRAPHICS == SUPPORTED_GRAPHICS
                && (info.word(18), info.word(20)) == (width, height)
                && (info.0[25], info.0[27]) == (8, PACKED_PIXELS)
                && pitch >= width.into()
                && page_len <= linear.len;
            fits.then(|| Self {
                mode,
                number,
                pitch,
                page_count: (linear.len / page_len).min(2),
                waits: false,
                page_start: 0,
                linear: (has_linear && linear.address != 0).then_some(linear),
                banks: info.banks(),
                window: ptr::null_mut(),
                window_start: 0,
                window_len: 0,
            })
        };
        numbers.find_map(describe).ok_or(Error::NoMode(mode))
    }

    /// Sets the mode, with page 0 showing.
    pub(super) fn enter(&mut self) -> Result<(), Error> {
        let linear = self.linear.and_then(|linear| Some((linear, map(linear)?)));
        match linear.filter(|_| call([SET_MODE, self.number | USE_LINEAR, 0, 0]).is_some()) {
            Some((linear, window)) => {
                (self.window, self.window_len) = (window, linear.len);
                (self.pitch, self.banks) = (linear.pitch, None);
            }
            None => {
                let banks = self.banks.ok_or(Error::NoMode(self.mode))?;
                call([SET_MODE, self.number, 0, 0]).ok_or(Error::NoMode(self.mode))?;
                (self.window, self.window_len) = (low_memory(banks.address), 0);
            }
        }
        // Some accept a start that they cannot show, or lack the function.
        let flips = self.page_count == 2
            && self.show(1).is_some()
            && call([DISPLAY_START, 1, 0, 0]).is_some_and(|[.., row]| row == self.mode.size().1);
        if self.page_count == 2 {
            let is_slow = |_| {
                let lap = Lap::start();
                self.show(0);
                lap.micros() > 4000
            };
            self.waits = (0..3).all(is_slow);
        }
        self.page_count = if flips { 2 } else { 1 };
        Ok(())
    }

    pub(super) fn page_count(&self) -> usize {
        self.page_count
    }

    /// Has the card show a page from the next retrace on.
    pub(super) fn show(&self, page: usize) -> Option<()> {
        call([DISPLAY_START, 0, 0, page as u16 * self.mode.size().1]).map(drop)
    }

    pub(super) fn select(&mut self, page: usize) {
        self.page_start = page * self.pitch * usize::from(self.mode.size().1);
    }

    /// Whether all of video memory is in reach at once.
    pub fn is_linear(&self) -> bool {
        self.banks.is_none()
    }
}

impl VideoMemory for VesaPage {
    fn pitch(&self) -> usize {
        self.pitch
    }

    /// # Panics
    /// If `offset` is past the page.
    fn window(&mut self, offset: usize) -> &mut [u8] {
        let page_len = self.pitch * usize::from(self.mode.size().1);
        assert!(offset < page_len, "that is past the page");
        let at = self.page_start + offset;
        if let Some(banks) = self.banks
            && at.wrapping_sub(self.window_start) >= self.window_len
        {
            let bank = at / banks.step;
            call([SET_WINDOW, banks.window, 0, bank as u16]);
            (self.window_start, self.window_len) = (bank * banks.step, banks.len);
        }
        let skipped = at - self.window_start;
        let len = (self.window_len - skipped).min(page_len - offset);
        // SAFETY: this is within the window, which is the card's, and the borrow keeps it in place.
        unsafe { slice::from_raw_parts_mut(self.window.add(skipped), len) }
    }
}

/// A mapping cannot be given back, so it is kept for the next mode.
fn map(linear: Linear) -> Option<*mut u8> {
    static ADDRESS: AtomicU32 = AtomicU32::new(0);
    static MAPPED: AtomicPtr<u8> = AtomicPtr::new(ptr::null_mut());
    if ADDRESS.load(Relaxed) != linear.address {
        // SAFETY: there is one screen at a time, and the last one's mode is being left.
        MAPPED.store(unsafe { map_device(linear.address, linear.len) }?, Relaxed);
        ADDRESS.store(linear.address, Relaxed);
    }
    Some(MAPPED.load(Relaxed))
}

fn call(registers: [u16; 4]) -> Option<[u16; 4]> {
    // SAFETY: no function that is called so takes a buffer.
    Some(unsafe { bios::call(0x10, registers) }).filter(|[status, ..]| *status == SUCCESS)
}
