//! How a program starts and ends.

use crate::{ctrl_c, io, sys, undo};
use core::fmt::{Display, Write};
use core::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

/// The exit code after a panic.
pub const PANICKED: u8 = 101;
/// The exit code after Ctrl+C or Ctrl+Break.
pub const INTERRUPTED: u8 = 130;
/// The exit code with which a game under `cargo dos watch` asks to be started again.
pub const START_AGAIN: u8 = 250;
/// The exit code after a processor fault.
pub const FAULTED: u8 = 255;

static CODE: AtomicU8 = AtomicU8::new(0);
static ASKED_TO_EXIT: AtomicBool = AtomicBool::new(false);
static CLEANING_UP: AtomicBool = AtomicBool::new(false);

/// Names the `main` of a program without `std`, which may return anything that implements [`Termination`].
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        #[cfg(target_os = "none")]
        #[cfg_attr(not(test), unsafe(no_mangle))]
        // The linker script falls back on this name, if no test harness brings a `main`.
        #[cfg_attr(test, unsafe(export_name = "__dos_own_main"))]
        extern "C" fn __dos_main() -> u8 {
            $crate::process::Termination::report($main())
        }

        // A test harness brings its own.
        #[cfg(all(target_os = "none", not(test)))]
        $crate::__panic_handler!();
    };
}

#[doc(hidden)]
#[cfg(all(side = "protected", not(has_std)))]
#[macro_export]
macro_rules! __panic_handler {
    () => {
        #[panic_handler]
        fn __dos_panic_handler(info: &::core::panic::PanicInfo) -> ! {
            $crate::report::panic(info)
        }
    };
}

#[doc(hidden)]
#[cfg(not(all(side = "protected", not(has_std))))]
#[macro_export]
macro_rules! __panic_handler {
    () => {};
}

#[cfg(has_std)]
pub use std::process::ExitCode;

/// An exit code for `main` to return. With `std` it is the standard library's.
#[cfg(not(has_std))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExitCode(u8);

#[cfg(not(has_std))]
impl ExitCode {
    /// Exit code 0.
    pub const SUCCESS: Self = Self(0);
    /// Exit code 1.
    pub const FAILURE: Self = Self(1);
}

#[cfg(not(has_std))]
impl From<u8> for ExitCode {
    fn from(code: u8) -> Self {
        Self(code)
    }
}

/// What `main` may return.
pub trait Termination {
    /// Prints any error, and returns the exit code.
    fn report(self) -> u8;
}

impl Termination for () {
    fn report(self) -> u8 {
        0
    }
}

#[cfg(not(side = "host"))]
impl Termination for ExitCode {
    fn report(self) -> u8 {
        // The standard library's does not give its number.
        #[cfg(has_std)]
        return (0..=u8::MAX).find(|&code| self == code.into()).unwrap_or(1);
        #[cfg(not(has_std))]
        self.0
    }
}

impl<T: Termination, E: Display> Termination for Result<T, E> {
    fn report(self) -> u8 {
        self.map_or_else(
            |error| {
                // Restoring the video mode afterwards would wipe the message.
                undo::run_all();
                let _ = writeln!(io::stderr(), "Error: {error}");
                1
            },
            T::report,
        )
    }
}

/// How the program got into protected mode.
#[cfg(not(side = "real"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, ufmt::derive::uDebug)]
pub enum WayIn {
    /// By itself, with no memory manager there.
    Raw,
    /// By itself, with memory from an XMS driver such as HIMEM.
    Xms,
    /// Through a memory manager such as EMM386.
    Vcpi,
    /// Through a DPMI host such as Windows.
    Dpmi,
}

/// How the program got into protected mode. It behaves the same whichever it was.
#[cfg(not(side = "real"))]
pub fn way_in() -> WayIn {
    sys::way_in()
}

/// Runs the [`at_exit`](crate::at_exit) actions and returns to DOS. Nothing is dropped.
///
/// An interrupt handler may call it: if DOS or the BIOS is busy, the program ends when they return.
/// If the cleanup fails, or calls this again, the highest code wins.
pub fn exit(code: u8) -> ! {
    sys::disable_interrupts();
    ask_to_exit(code);
    sys::finish_with(clean_up)
}

/// Interrupts must be off.
#[inline]
pub(crate) fn ask_to_exit(code: u8) {
    CODE.store(code.max(CODE.load(Relaxed)), Relaxed);
    ASKED_TO_EXIT.store(true, Relaxed);
}

/// Carries out an exit that had to wait, or that the user asks for with Ctrl+C.
#[inline]
pub(crate) fn exit_if_due() {
    if !CLEANING_UP.load(Relaxed) {
        let is_interrupted = is_interrupted();
        if is_interrupted || ASKED_TO_EXIT.load(Relaxed) {
            exit(if is_interrupted { INTERRUPTED } else { 0 });
        }
    }
}

#[inline]
pub(crate) fn is_interrupted() -> bool {
    ctrl_c::is_overdue() && !ASKED_TO_EXIT.load(Relaxed)
}

#[cfg(side = "protected")]
pub(crate) fn is_cleaning_up() -> bool {
    CLEANING_UP.load(Relaxed)
}

extern "C" fn clean_up() -> ! {
    CLEANING_UP.store(true, Relaxed);
    sys::enable_interrupts();
    undo::run_all();
    #[cfg(not(side = "host"))]
    crate::report::print();
    sys::terminate(CODE.load(Relaxed))
}
