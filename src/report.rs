//! The account of a panic or fault, kept until the screen can show it.

use crate::real_mode::{self, Registers};
use crate::{io, process, sys};
use core::cell::Cell;
use core::fmt::{self, Write};
use core::panic::PanicInfo;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use critical_section::Mutex;

/// About a screenful.
const CAPACITY: usize = 1536;

static TEXT: Mutex<[Cell<u8>; CAPACITY]> = Mutex::new([const { Cell::new(0) }; CAPACITY]);
static LEN: Mutex<Cell<usize>> = Mutex::new(Cell::new(0));

/// Adds to the report, without DOS or the heap. What does not fit is left out.
pub(crate) struct Report;

impl Report {
    /// Adds `label` and eight hex digits, in far less code than `core::fmt` would link in.
    #[cfg(side = "protected")]
    #[inline(never)]
    pub(crate) fn hex(&mut self, label: &str, value: u32) {
        self.text(label);
        for shift in (0..core::hint::black_box(32)).step_by(4).rev() {
            let digit = (value >> shift & 15) as usize;
            self.text("0123456789abcdef".get(digit..=digit).unwrap_or_default());
        }
    }

    #[inline(never)]
    pub(crate) fn text(&mut self, text: &str) {
        critical_section::with(|cs| {
            let len = LEN.borrow(cs);
            io::encode_text(text, |byte| {
                if let Some(slot) = TEXT.borrow(cs).get(len.get()) {
                    slot.set(byte);
                    len.update(|len| len + 1);
                }
            });
        });
    }
}

impl Write for Report {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }
}

/// The panic handler of a program without `std`, and of any program's interrupt handlers.
#[cfg_attr(side = "protected", unsafe(export_name = "__dos_panic"))]
#[cfg_attr(side = "real", panic_handler)]
pub fn panic(info: &PanicInfo) -> ! {
    // Formatting runs the program's own code, which may panic in turn.
    static FORMATTING: AtomicBool = AtomicBool::new(false);
    sys::disable_interrupts();
    if let Some(place) = info.location() {
        let _ = writeln!(Report, "panicked at {place}:");
    }
    if !FORMATTING.load(Relaxed) {
        FORMATTING.store(true, Relaxed);
        let _ = writeln!(Report, "{}", info.message());
    }
    FORMATTING.store(false, Relaxed);
    exit_panicked()
}

/// Adds the backtrace, and exits.
#[inline(always)]
pub(crate) fn exit_panicked() -> ! {
    #[cfg(side = "protected")]
    sys::backtrace::from_here(sys::backtrace::FRAMES);
    process::exit(process::PANICKED)
}

/// Gives `text` the backtrace of a panic that will unwind, and leaves the report as it was.
#[cfg(side = "protected")]
pub(crate) fn take_backtrace(text: &mut dyn FnMut(&str)) {
    let start = critical_section::with(|cs| LEN.borrow(cs).get());
    // Half of them are within `std`.
    sys::backtrace::from_here(2 * sys::backtrace::FRAMES);
    let backtrace: alloc::string::String = critical_section::with(|cs| {
        let added = &TEXT.borrow(cs)[start..LEN.borrow(cs).replace(start)];
        let characters = added.iter().map(|byte| char::from(byte.get()));
        characters.filter(|&character| character != '\r').collect()
    });
    text(&backtrace);
}

pub(crate) fn is_empty() -> bool {
    critical_section::with(|cs| LEN.borrow(cs).get()) == 0
}

/// Prints the report, if there is one, in text mode.
pub(crate) fn print() {
    const BIOS_VIDEO_MODE: u32 = 0x449;
    if is_empty() {
        return;
    }
    if !matches!(real_mode::peek(BIOS_VIDEO_MODE) & 0x7F, 0..=3 | 7) {
        // SAFETY: setting a video mode writes only video memory and the BIOS's own data.
        unsafe { real_mode::int(0x10, &mut Registers::with_ax(0x0003)) };
    }
    let mut stderr = io::stderr();
    for index in 0..critical_section::with(|cs| LEN.borrow(cs).get()) {
        stderr.push(critical_section::with(|cs| {
            TEXT.borrow(cs).get(index).map_or(0, Cell::get)
        }));
    }
}
