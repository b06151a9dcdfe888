//! The stacks: the program's, one for each hooked IRQ, and one to end on.

use core::arch::asm;
use core::ops::Range;

/// The size of each stack but the program's.
pub const SIZE: usize = 16 * 1024;
/// Where the guard ends and the program's stack may grow down to.
pub const BOTTOM: usize = 0x1_0000;

#[repr(C, align(16))]
pub struct Stack([u8; SIZE]);

/// For fault reports and the cleanup, when any other may be full or in use.
pub static mut LAST: Stack = Stack([0; SIZE]);

unsafe extern "C" {
    static __stack_top: u8;
}

/// The addresses of the stack that holds `address`.
pub fn containing(address: usize) -> Option<Range<usize>> {
    let program = BOTTOM..&raw const __stack_top as usize;
    let bottoms = super::vectors::stack_bottoms().chain([&raw const LAST as usize]);
    let mut stacks = bottoms.map(|bottom| bottom..bottom + SIZE).chain([program]);
    stacks.find(|stack| stack.contains(&address))
}

pub fn run_on_last(function: extern "C" fn() -> !) -> ! {
    // SAFETY: nothing returns to the stack that is left, even if it was this one.
    unsafe {
        asm!(
            "lea esp, [{stack} + {SIZE}]", "xor ebp, ebp", "call eax",
            stack = sym LAST, SIZE = const SIZE, in("eax") function,
            options(noreturn),
        );
    }
}
