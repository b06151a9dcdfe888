//! Measuring how fast video memory is, and finding how far mode 13h can scroll in it.

use super::registers::{self, MEMORY, MEMORY_MODE, SEQUENCER, UNCHAINED};
use crate::pit::Lap;
use core::hint::black_box;
use critical_section::CriticalSection;
use ia32_dos_rt::real_mode::low_memory;

/// The bytes that are timed.
pub const SAMPLE: usize = 4096;
const WINDOW: usize = 0x1_0000;
const MARK: u8 = 0x5A;

/// How long writing four bytes takes.
pub struct Speed {
    pub video_nanos: u32,
    ram_nanos: u32,
}

impl Speed {
    /// Writes zeros to `video`.
    pub fn of(video: &mut [u8]) -> Self {
        let (zeros, mut ram) = ([0_u32; SAMPLE / 4], [0_u32; SAMPLE / 4]);
        let time = |to: *mut u8| {
            let once = |_: CriticalSection| {
                let lap = Lap::start();
                // SAFETY: both hold a sample. Unlike filling, copying is never done in a special way.
                unsafe { black_box(to).copy_from(black_box(zeros.as_ptr().cast()), SAMPLE) };
                lap.micros()
            };
            let micros = critical_section::with(once).min(critical_section::with(once));
            micros * 1000 / (SAMPLE as u32 / 4)
        };
        Self {
            video_nanos: time(video[..SAMPLE].as_mut_ptr()),
            ram_nanos: time(ram.as_mut_ptr().cast()),
        }
    }

    /// Whether comparing pays, for a screen of so many pixels. It takes about as long as two copies.
    pub fn is_slow(&self, pixels: usize) -> bool {
        const QUARTER_FRAME_NANOS: u32 = 3_500_000;
        self.video_nanos > 4 * self.ram_nanos
            && self.video_nanos > QUARTER_FRAME_NANOS / (pixels as u32 / 4)
    }

    /// Whether it is like an ISA card in a machine of that time. What is slow beside a far faster
    /// processor only imitates a VGA, and may not pan.
    pub fn is_isa(&self) -> bool {
        (600..=256 * self.ram_nanos).contains(&self.video_nanos)
    }
}

/// The memory in which mode 13h's picture may start, and whether that wraps. All of it is mapped.
///
/// Nothing tells what the card shows past 64 KB, so that is used only where the processor and the
/// layout of the planes agree on it. IBM's layout spreads 64 KB over all of a VGA's memory, and wraps.
/// Tseng's packs it, and goes on.
pub fn scrolling_memory() -> (usize, bool) {
    const CHAINED: u8 = 0x0E;
    critical_section::with(|_| {
        let (is_spread, is_packed) = with_mark(4, || {
            registers::set(SEQUENCER, MEMORY_MODE, UNCHAINED);
            let found = (read(4) == MARK, read(1) == MARK);
            registers::set(SEQUENCER, MEMORY_MODE, CHAINED);
            found
        });
        // A memory manager may have put RAM in any page of the next 32 KB.
        let is_the_cards = |offset| {
            with_mark(offset, || {
                map_128_kb(false);
                let is_hidden = read(offset) != MARK;
                map_128_kb(true);
                is_hidden && read(offset) == MARK
            })
        };
        map_128_kb(true);
        let repeats = read(WINDOW) == 0 && with_mark(0, || read(WINDOW) == MARK);
        let mut pages = (0..8).map(|page| WINDOW + page * 4096);
        if is_packed && !is_spread && !repeats && pages.all(is_the_cards) {
            return (2 * WINDOW, false);
        }
        map_128_kb(false);
        (WINDOW, is_spread && !is_packed && repeats)
    })
}

fn map_128_kb(is_mapped: bool) {
    const GRAPHICS: u16 = 0x3CE;
    registers::set(GRAPHICS, 0x06, if is_mapped { 0x01 } else { 0x05 });
}

fn read(offset: usize) -> u8 {
    // SAFETY: the first megabyte is mapped.
    unsafe { low_memory(MEMORY).add(offset).read_volatile() }
}

/// Changes a byte for as long as `look` runs. Interrupts must be off.
fn with_mark<R>(offset: usize, look: impl FnOnce() -> R) -> R {
    // SAFETY: it is put back before any code that might own it can run.
    let write = |byte| unsafe { low_memory(MEMORY).add(offset).write_volatile(byte) };
    let found = read(offset);
    write(MARK);
    let result = look();
    write(found);
    result
}
