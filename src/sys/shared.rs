//! What the two DOS targets have in common.

use super::{Resident, TRANSFER_SIZE, own_memory, own_segment};
use core::arch::{asm, global_asm};

global_asm!(include_str!("../asm/mem.s"), options(att_syntax));

unsafe extern "C" {
    /// The function that `entry!` defines.
    pub safe fn __dos_main() -> u8;

    // Offsets in the program's real-mode segment.
    static __dos_resident: u8;
    static __dos_transfer: u8;
    static __dos_unhook: u8;
}

#[inline]
pub fn resident() -> &'static Resident {
    // SAFETY: the assembly lays this out as `Resident`, and after start-up changes only the atomics.
    unsafe { &*own_memory(&raw const __dos_resident).cast() }
}

#[inline]
pub fn transfer_buffer() -> *mut [u8; TRANSFER_SIZE] {
    own_memory(&raw const __dos_transfer).cast()
}

/// The transfer buffer's segment and offset.
#[inline]
pub fn transfer_address() -> (u16, u32) {
    (own_segment(), &raw const __dos_transfer as u32)
}

#[inline]
pub fn terminate(code: u8) -> ! {
    // SAFETY: that routine only restores a vector, and INT 21h/4Ch means exit to every host.
    unsafe {
        super::call_own(&raw const __dos_unhook as u16);
        asm!("int 0x21", in("ax") 0x4C00 | u16::from(code), options(noreturn));
    }
}

/// Clears the processor's interrupt flag, and returns what it was.
#[inline]
pub fn clear_interrupt_flag() -> bool {
    let flags: u32;
    // SAFETY: it only holds interrupts back.
    unsafe { asm!("pushfd", "pop {}", "cli", out(reg) flags) };
    flags & 0x200 != 0
}

#[inline]
pub fn set_interrupt_flag() {
    // SAFETY: callers use it only to end a stretch that they began, or to leave for good.
    unsafe { asm!("sti", options(nostack)) };
}

struct InterruptsOff;
critical_section::set_impl!(InterruptsOff);

// SAFETY: there is one core, so with interrupts off nothing else runs.
unsafe impl critical_section::Impl for InterruptsOff {
    #[inline]
    unsafe fn acquire() -> bool {
        super::disable_interrupts()
    }

    #[inline]
    unsafe fn release(were_enabled: bool) {
        if were_enabled {
            super::enable_interrupts();
        }
    }
}
