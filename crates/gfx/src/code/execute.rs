//! Runs the code on the processor. On DOS, all memory is executable.

use core::arch::asm;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static MEMORY_USED: AtomicUsize = AtomicUsize::new(0);

pub fn memory_used() -> usize {
    MEMORY_USED.load(Relaxed)
}

/// Only the main path allocates, so nothing comes between the load and the store.
pub fn update_memory_used(change: impl FnOnce(usize) -> usize) {
    MEMORY_USED.store(change(memory_used()), Relaxed);
}

#[inline(always)]
pub unsafe fn run(code: *const u8, target: *mut u8) {
    // SAFETY: the code only stores near `target`, which the caller answers for.
    unsafe { asm!("call {}", in(reg) code, in("edi") target, options(preserves_flags)) }
}

#[inline(always)]
pub unsafe fn run_inked(code: *const u8, target: *mut u8, ink: u32) {
    // SAFETY: as for `run`.
    unsafe { asm!("call {}", in(reg) code, in("edi") target, in("eax") ink) }
}

#[inline(always)]
pub unsafe fn run_blended(code: *const u8, target: *mut u8, table: &[[u8; 256]; 256]) {
    // SAFETY: as for `run`; the code also reads the table, and changes AL.
    unsafe {
        asm!("call {}", in(reg) code, in("edi") target, in("ebx") table, inout("eax") 0 => _);
    }
}
