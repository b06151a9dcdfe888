//! The three lock lights.

use super::{DATA, Modifiers};
use crate::wait;
use core::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use ia32_dos_rt::port::{inb, outb};

const STATUS: u16 = 0x64;
const INPUT_FULL: u8 = 0x02;
const SET_LIGHTS: u8 = 0xED;
/// A keyboard answers within 20 ms.
const PATIENCE_MICROS: u32 = 20_000;

static SHOWN: AtomicU8 = AtomicU8::new(0);
static ACKNOWLEDGED: AtomicBool = AtomicBool::new(false);

/// Notes what the BIOS has lit.
pub(super) fn assume(locks: Modifiers) {
    SHOWN.store(locks.lights(), Relaxed);
}

/// Changes the lights if they differ. The interrupt handler must be there to hear the answers.
#[inline]
pub(super) fn show(locks: Modifiers) {
    if SHOWN.load(Relaxed) != locks.lights() {
        assume(locks);
        // The second byte goes even if the first got no answer, since a keyboard that did hear it
        // sends no keys until then.
        send(SET_LIGHTS);
        send(locks.lights());
    }
}

/// Called by the interrupt handler.
pub(super) fn acknowledge() {
    ACKNOWLEDGED.store(true, Relaxed);
}

fn send(byte: u8) {
    ACKNOWLEDGED.store(false, Relaxed);
    // SAFETY: reading the status changes nothing.
    if wait::until(PATIENCE_MICROS, || unsafe { inb(STATUS) } & INPUT_FULL == 0) {
        // SAFETY: the byte goes to the keyboard, which reaches no memory.
        unsafe { outb(DATA, byte) };
        wait::until(PATIENCE_MICROS, || ACKNOWLEDGED.load(Relaxed));
    }
}
