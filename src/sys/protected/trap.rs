//! Stopping the program that a handler interrupted, so that it ends outside the interrupt.
//!
//! A DPMI host must see each hardware interrupt return, and does not tell where it returns to. So
//! the way out of the handler, in `asm/handlers.s`, saves the program's code and fills it with
//! breakpoints. The program's next instruction is one, and its handler puts the code back.

use super::dpmi;
use crate::process;
use core::sync::atomic::{AtomicPtr, AtomicU8, Ordering::Relaxed};

/// The assembly counts on from this once the trap is set.
pub const WANTED: u8 = 1;

pub static STATE: AtomicU8 = AtomicU8::new(0);
/// Room for a copy of the code, or null.
pub static SAVED_CODE: AtomicPtr<u8> = AtomicPtr::new(core::ptr::null_mut());

unsafe extern "C" {
    static __trap_dwords: u8;
}

/// Sets the room aside, which a handler could not. The stub's own host has no need of it.
pub fn prepare() {
    let size = (&raw const __trap_dwords as u32 * 4).next_multiple_of(dpmi::PAGE);
    if let Some(address) = dpmi::allocate_locked(size, false) {
        SAVED_CODE.store(super::linear(address), Relaxed);
    }
}

/// Has the program exit as soon as the running handler returns. Returns whether it will.
#[inline]
pub fn exit_on_return() -> bool {
    let has_room = !SAVED_CODE.load(Relaxed).is_null();
    STATE.store(if has_room { WANTED } else { 0 }, Relaxed);
    has_room
}

/// Called with the code back in place.
pub extern "C" fn sprung() -> ! {
    STATE.store(0, Relaxed);
    process::exit(0)
}
