//! The stacks: the program's, one for each hooked IRQ, and one to report faults on.

use super::dpmi::PAGE;
use core::arch::asm;
use core::{iter, ops::Range};

/// The size of each stack but the program's.
pub const SIZE: usize = 16 * 1024;
/// Where the guard ends and the program's stack may grow down to.
const BOTTOM: usize = 0x1_0000;

#[repr(C, align(16))]
pub struct Stack([u8; SIZE]);

/// Any other may be full, and holds the backtrace.
pub static mut FOR_FAULTS: Stack = Stack([0; SIZE]);

unsafe extern "C" {
    static __stack_top: u8;
}

/// The stack that `esp` is in, or has just run out of. It is empty if there is none.
#[inline(never)]
pub fn around(esp: usize) -> Range<usize> {
    let handlers = super::vectors::stack_bottoms().map(|bottom| bottom..bottom + SIZE);
    let mut stacks = handlers.chain(iter::once(BOTTOM..&raw const __stack_top as usize));
    let holds = |stack: &Range<usize>| (stack.start - PAGE as usize..stack.end).contains(&esp);
    stacks.find(holds).unwrap_or(0..0)
}

/// Calls `function` at the far end of the program's stack, which is guarded and the least in use.
pub fn run_above_guard(function: extern "C" fn() -> !) -> ! {
    let top = (BOTTOM + SIZE).min(&raw const __stack_top as usize);
    // SAFETY: nothing returns to any frame that is on that stack now.
    unsafe {
        asm!(
            "mov esp, ecx", "xor ebp, ebp", "call eax",
            in("ecx") top, in("eax") function,
            options(noreturn),
        );
    }
}
