//! Keeps handlers out of a critical section that calls DOS or the BIOS, which turn interrupts on.

use super::{Line, Reply, TIMER, pic, state};
use crate::{real_mode::Registers, sys};
use core::sync::atomic::{AtomicU16, Ordering::Relaxed};
use critical_section::CriticalSection;

/// A pointer, so that a program which hooks nothing links none of this.
static mut HOLD: Option<unsafe fn(u8, &mut Registers)> = None;
static TIMER_MULTIPLE: AtomicU16 = AtomicU16::new(1);

/// Says that the timer now runs `multiple` times as fast as the BIOS set it.
///
/// While a critical section calls DOS, IRQ 0 bypasses its handler, because a disk call may need the
/// BIOS's ticks. One in `multiple` is then passed on, so that the DOS clock keeps its pace.
pub fn set_timer_multiple(multiple: u16) {
    TIMER_MULTIPLE.store(multiple, Relaxed);
}

pub(super) fn enable(_: CriticalSection) {
    // SAFETY: interrupts are off, and a read is one instruction.
    unsafe { HOLD = Some(call_with_handlers_held) };
}

/// # Safety
/// As for [`real_mode::int`](crate::real_mode::int).
#[inline]
pub(crate) unsafe fn call_real_mode(vector: u8, registers: &mut Registers) {
    // SAFETY: passed on to the caller.
    unsafe {
        match HOLD {
            Some(hold) if !sys::are_interrupts_on() => hold(vector, registers),
            _ => sys::int(vector, registers),
        }
    }
}

/// # Safety
/// Likewise, and interrupts must be off.
unsafe fn call_with_handlers_held(vector: u8, registers: &mut Registers) {
    // SAFETY: interrupts are off, and during the call no handler can change a line.
    let cs = unsafe { CriticalSection::new() };
    let mut held = [None; 16];
    for (line, held) in (0..).zip(&mut held) {
        let found = state(cs, line).get();
        if found.handler.is_some() {
            // A masked request waits. An emulated card may ignore the mask, and meets the stand-in.
            let was_masked = line != TIMER && pic::set_masked(line, true);
            let stand_in: fn() -> Reply = if line == TIMER {
                pass_on
            } else {
                || Reply::Done
            };
            let handler = Some(stand_in);
            state(cs, line).set(Line { handler, ..found });
            *held = Some((found, was_masked));
        }
    }
    // SAFETY: passed on to the caller.
    unsafe { sys::int(vector, registers) };
    sys::disable_interrupts();
    for (line, held) in (0..).zip(held) {
        if let Some((found, was_masked)) = held {
            state(cs, line).set(found);
            if line != TIMER {
                pic::set_masked(line, was_masked);
            }
        }
    }
}

fn pass_on() -> Reply {
    static SKIPPED: AtomicU16 = AtomicU16::new(0);
    let skipped = SKIPPED.load(Relaxed) + 1;
    let is_due = skipped >= TIMER_MULTIPLE.load(Relaxed);
    SKIPPED.store(if is_due { 0 } else { skipped }, Relaxed);
    if is_due { Reply::Chain } else { Reply::Done }
}
