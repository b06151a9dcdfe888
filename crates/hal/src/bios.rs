//! The first megabyte, where the BIOS keeps its variables, and calls into it.

use ia32_dos_rt::real_mode::{self, Registers, low_memory};

/// A variable at a fixed address in the BIOS data area.
#[derive(Clone, Copy)]
pub(crate) struct Variable<T>(u32, core::marker::PhantomData<T>);

pub(crate) const SHIFT_FLAGS: Variable<u8> = Variable::at(0x417);
pub(crate) const HELD_KEYS: Variable<u8> = Variable::at(0x418);
pub(crate) const KEY_BUFFER_HEAD: Variable<u16> = Variable::at(0x41A);
pub(crate) const KEY_BUFFER_TAIL: Variable<u16> = Variable::at(0x41C);
pub(crate) const CURSOR_SHAPE: Variable<u16> = Variable::at(0x460);
/// The low half of the count of timer ticks.
pub(crate) const TICKS: Variable<u16> = Variable::at(0x46C);
pub(crate) const CHARACTER_HEIGHT: Variable<u8> = Variable::at(0x485);
pub(crate) const VIDEO_FLAGS: Variable<u8> = Variable::at(0x489);
pub(crate) const KEYBOARD_MODE: Variable<u8> = Variable::at(0x496);
/// Bit 0 is set while the BIOS uses the real-time clock for a wait.
pub(crate) const WAIT_FLAG: Variable<u8> = Variable::at(0x4A0);
/// The microseconds that are left of that wait.
pub(crate) const WAIT_LEFT: Variable<u32> = Variable::at(0x49C);

impl<T> Variable<T> {
    const fn at(address: u32) -> Self {
        Self(address, core::marker::PhantomData)
    }

    pub fn get(self) -> T {
        // SAFETY: only the constants above exist, and each is an aligned integer that is mapped.
        unsafe { low_memory(self.0).cast::<T>().read_volatile() }
    }

    pub fn set(self, value: T) {
        // SAFETY: as in `get`, and no Rust object lives there.
        unsafe { low_memory(self.0).cast::<T>().write_volatile(value) }
    }
}

/// Calls a real-mode service with AX, BX, CX and DX, and returns the same four.
///
/// # Safety
/// The function that AX selects must not write to memory that Rust owns.
pub(crate) unsafe fn call(vector: u8, [ax, bx, cx, dx]: [u16; 4]) -> [u16; 4] {
    let mut registers = Registers {
        eax: ax.into(),
        ebx: bx.into(),
        ecx: cx.into(),
        edx: dx.into(),
        ..Registers::default()
    };
    // SAFETY: the caller's promise.
    unsafe { real_mode::int(vector, &mut registers) };
    [registers.eax, registers.ebx, registers.ecx, registers.edx].map(|it| it as u16)
}
