//! The stacks: the program's, one for each thread and hooked IRQ, and one to report faults on.

use super::dpmi::{self, PAGE};
use core::arch::asm;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use core::{iter, ops::Range};

/// The size of each stack but those of the program and its threads.
pub const SIZE: usize = 16 * 1024;
/// Where the guard ends and the program's stack may grow down to.
const BOTTOM: usize = 0x1_0000;

#[repr(C, align(16))]
pub struct Stack([u8; SIZE]);

/// Any other may be full, and holds the backtrace.
pub static mut FOR_FAULTS: Stack = Stack([0; SIZE]);

/// The bottom and top of the running thread's, or zeros for the main thread.
static OF_THREAD: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; 2];

unsafe extern "C" {
    static __stack_top: u8;
}

/// The bottom of `size` new bytes, in whole pages, above a guard if the host can make one.
pub fn new_stack(size: usize) -> Option<usize> {
    let address = dpmi::allocate_locked(size as u32, true)?;
    Some(super::linear(address).expose_provenance())
}

#[inline]
pub fn thread_stack() -> Range<usize> {
    OF_THREAD[0].load(Relaxed)..OF_THREAD[1].load(Relaxed)
}

#[inline]
pub fn set_thread_stack(stack: Range<usize>) {
    OF_THREAD[0].store(stack.start, Relaxed);
    OF_THREAD[1].store(stack.end, Relaxed);
}

/// The stack that `esp` is in, or has just run out of. It is empty if there is none.
#[inline(never)]
pub fn around(esp: usize) -> Range<usize> {
    let handlers = super::vectors::stack_bottoms().map(|bottom| bottom..bottom + SIZE);
    let own = match thread_stack() {
        Range { start: 0, .. } => BOTTOM..&raw const __stack_top as usize,
        own => own,
    };
    let mut stacks = handlers.chain(iter::once(own));
    let holds = |stack: &Range<usize>| (stack.start - PAGE as usize..stack.end).contains(&esp);
    stacks.find(holds).unwrap_or(0..0)
}

/// Calls `function` at the far end of the program's stack, which is guarded and the least in use.
pub fn run_above_guard(function: extern "C" fn() -> !) -> ! {
    let top = (BOTTOM + SIZE).min(&raw const __stack_top as usize);
    set_thread_stack(0..0);
    // SAFETY: nothing returns to any frame that is on that stack now.
    unsafe {
        asm!(
            "mov esp, ecx", "xor ebp, ebp", "call eax",
            in("ecx") top, in("eax") function,
            options(noreturn),
        );
    }
}
