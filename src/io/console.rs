//! Keeps printed text off the screen while a program draws on it.

use super::Result;
use crate::dos::{self, Dos};
use crate::{Undo, at_exit};
use core::cell::Cell;
use critical_section::Mutex;

/// About a screenful. The latest text is kept.
const CAPACITY: usize = 2000;
const DEVICE: u16 = 0x80;
const SCREEN: u16 = 0x02;
#[cfg(side = "protected")]
const NUL: u16 = 0x04;

static HELD: Mutex<[Cell<u8>; CAPACITY]> = Mutex::new([const { Cell::new(0) }; CAPACITY]);
/// Of all that has been held, kept or not.
static COUNT: Mutex<Cell<usize>> = Mutex::new(Cell::new(0));
/// A pointer, so that a program which never takes the screen links none of this.
static mut HOLD: Option<fn(u16, &[u8]) -> bool> = None;

/// Holds back what is printed to the screen, until the result is dropped or the program ends.
///
/// A video driver calls it before it records its own undo. Output that goes to a file, or to the
/// terminal of `cargo dos run`, is not held.
pub fn hold_screen_output() -> Undo {
    let undo = at_exit(|_| release(), 0);
    // SAFETY: a write and a read are one instruction each.
    unsafe { HOLD = Some(hold) };
    undo
}

/// Writes up to one buffer's worth to a standard stream or a log.
#[inline]
pub(crate) fn write_to(handle: u16, bytes: &[u8]) -> Result<usize> {
    // SAFETY: as in `hold_screen_output`.
    match unsafe { HOLD }.is_some_and(|hold| hold(handle, bytes)) {
        true => Ok(bytes.len()),
        false => dos::write(handle, bytes),
    }
}

#[cfg(side = "protected")]
pub(crate) fn is_terminal(handle: u16) -> bool {
    kind(handle) & (DEVICE | NUL) == DEVICE
}

#[cfg(side = "protected")]
pub(crate) fn is_nul(handle: u16) -> bool {
    kind(handle) & (DEVICE | NUL) == DEVICE | NUL
}

pub(crate) fn is_screen(handle: u16) -> bool {
    kind(handle) & (DEVICE | SCREEN) == DEVICE | SCREEN
}

fn kind(handle: u16) -> u16 {
    let ask = |mut dos: Dos| {
        dos.call(0x4400, handle, 0)
            .map(|_| dos.registers.edx as u16)
    };
    Dos::new().and_then(ask).unwrap_or(0)
}

fn hold(handle: u16, bytes: &[u8]) -> bool {
    let is_screen = is_screen(handle);
    for &byte in bytes.iter().filter(|_| is_screen) {
        critical_section::with(|cs| {
            let count = COUNT.borrow(cs).get();
            HELD.borrow(cs)[count % CAPACITY].set(byte);
            COUNT.borrow(cs).set(count.wrapping_add(1));
        });
    }
    is_screen
}

fn release() {
    // SAFETY: as in `hold_screen_output`.
    unsafe { HOLD = None };
    let count = critical_section::with(|cs| COUNT.borrow(cs).take());
    // DOS cannot redirect this one.
    let mut screen = super::stderr();
    for index in count.saturating_sub(CAPACITY)..count {
        screen.push(critical_section::with(|cs| {
            HELD.borrow(cs)[index % CAPACITY].get()
        }));
    }
}
