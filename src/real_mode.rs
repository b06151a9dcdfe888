//! Calls to DOS, the BIOS and resident drivers, and the first megabyte that they live in.

use crate::{process, sys};

/// The registers going into a real-mode interrupt and coming out, laid out as DPMI has them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "each field is the register of that name")]
pub struct Registers {
    pub edi: u32,
    pub esi: u32,
    pub ebp: u32,
    #[doc(hidden)]
    pub unused_esp: u32,
    pub ebx: u32,
    pub edx: u32,
    pub ecx: u32,
    pub eax: u32,
    pub flags: u16,
    pub es: u16,
    pub ds: u16,
    pub fs: u16,
    pub gs: u16,
    /// IP, CS, SP and SS. Zero asks the host for a stack.
    #[doc(hidden)]
    pub for_host: [u16; 4],
}

impl Registers {
    /// All zero but AX, which selects the function of most interrupts.
    #[inline]
    pub fn with_ax(ax: u16) -> Self {
        Self {
            eax: ax.into(),
            ..Self::default()
        }
    }

    /// The carry flag, with which DOS and the BIOS report failure.
    #[inline]
    pub fn carry(&self) -> bool {
        self.flags & 1 != 0
    }
}

/// Runs the real-mode handler of interrupt `vector`.
///
/// Most handlers enable interrupts. In a critical section, the program's own IRQ handlers still
/// wait until that ends.
///
/// # Safety
/// The handler must exist and may write only memory that is set aside for it. DOS must not be
/// called from an interrupt handler.
#[inline(never)]
pub unsafe fn int(vector: u8, registers: &mut Registers) {
    #[cfg(not(side = "real"))]
    use crate::irq::call_real_mode;
    #[cfg(side = "real")]
    use sys::int as call_real_mode;
    // SAFETY: passed on to the caller.
    unsafe { call_real_mode(vector, registers) };
    process::exit_if_due();
}

/// A pointer to linear `address` in the first megabyte, such as `0xA0000` for video memory.
#[cfg(not(side = "real"))]
#[inline]
pub fn low_memory(address: u32) -> *mut u8 {
    sys::linear(address)
}

/// The byte at linear `address`, which wraps at one megabyte.
#[inline]
pub fn peek(address: u32) -> u8 {
    sys::peek(address & 0xF_FFFF)
}

/// The little-endian word at linear `address`, read a byte at a time.
#[inline]
pub fn peek_u16(address: u32) -> u16 {
    u16::from_le_bytes([peek(address), peek(address + 1)])
}

/// Stores a byte at linear `address`, which wraps at one megabyte.
///
/// # Safety
/// Whatever owns that byte must be able to take the change.
#[inline]
pub unsafe fn poke(address: u32, value: u8) {
    // SAFETY: passed on to the caller.
    unsafe { sys::poke(address & 0xF_FFFF, value) }
}

/// The linear address at which a real-mode segment starts.
#[inline]
pub const fn segment_start(segment: u16) -> u32 {
    (segment as u32) << 4
}
