//! Points IRQ vectors at the entry points in `asm/handlers.s`. Interrupts must be off.

use super::dpmi::{self, FarAddress};
use super::{THUNK_SIZE, stack};
use core::arch::asm;
use core::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

/// Written at the bottom of a handler's stack, since some hosts cannot put a guard below it.
const CANARY: u32 = 0x5AFE_57AC;

/// Zero until the line is first hooked.
pub static STACK_BOTTOMS: [AtomicUsize; 16] = [const { AtomicUsize::new(0) }; 16];
/// Zero also while the line's handler runs.
pub static STACK_TOPS: [AtomicUsize; 16] = [const { AtomicUsize::new(0) }; 16];
/// The offset and selector that each vector had.
pub static EARLIER: [[AtomicU32; 2]; 16] = [const { [const { AtomicU32::new(0) }; 2] }; 16];

unsafe extern "C" {
    static __dos_irq_thunks: u8;
    fn __dos_irq_return();
}

pub fn take_vector(line: u8) {
    let index = usize::from(line & 15);
    if STACK_BOTTOMS[index].load(Relaxed) == 0 {
        let Some(bottom) = stack::new_stack(stack::SIZE) else {
            panic!("no memory for an interrupt handler's stack");
        };
        // SAFETY: the memory is new, and starts on a page.
        unsafe { core::ptr::with_exposed_provenance_mut::<u32>(bottom).write(CANARY) };
        STACK_BOTTOMS[index].store(bottom, Relaxed);
        STACK_TOPS[index].store(bottom + stack::SIZE, Relaxed);
    }
    let vector = dpmi::irq_vector(line);
    if let Some(earlier) = dpmi::interrupt_handler(vector) {
        EARLIER[index][0].store(earlier.offset, Relaxed);
        EARLIER[index][1].store(earlier.selector, Relaxed);
    }
    let thunk = &raw const __dos_irq_thunks as u32 + u32::from(line) * THUNK_SIZE;
    // SAFETY: the thunk is a handler, and now has its stack and an address to chain to.
    unsafe { dpmi::set_interrupt_handler(vector, FarAddress::own(thunk)) };
}

pub fn restore_vector(line: u8) {
    let [offset, selector] = &EARLIER[usize::from(line & 15)];
    let earlier = FarAddress {
        offset: offset.load(Relaxed),
        selector: selector.load(Relaxed),
    };
    // SAFETY: this is the handler that `take_vector` found.
    unsafe { dpmi::set_interrupt_handler(dpmi::irq_vector(line), earlier) };
}

/// Chains from within a handler, and comes back.
pub fn call_earlier_handler(line: u8) {
    let earlier = &EARLIER[usize::from(line & 15)];
    // SAFETY: this is the handler that `take_vector` found, and a handler changes no register.
    unsafe { asm!("pushfl", "lcalll *({})", in(reg) earlier, options(att_syntax)) };
}

#[inline]
pub fn check_handler_stack(line: u8) {
    let bottom = core::ptr::with_exposed_provenance::<u32>(stack_bottom(line));
    // SAFETY: the line's handler is running, so its stack exists.
    let is_intact = unsafe { bottom.read_volatile() } == CANARY;
    assert!(is_intact, "an interrupt handler overflowed its stack");
}

pub fn stack_bottoms() -> impl Iterator<Item = usize> {
    // Unrolled, it would add half a kilobyte to every program.
    let lines = 0..core::hint::black_box(16);
    lines.map(stack_bottom).filter(|&bottom| bottom != 0)
}

#[inline]
fn stack_bottom(line: u8) -> usize {
    STACK_BOTTOMS[usize::from(line & 15)].load(Relaxed)
}

/// Returns to what the running handler of `line` interrupted, dropping the handler's frames.
pub fn return_from_handler(line: u8) -> ! {
    // SAFETY: the top of the line's stack holds all that the thunk needs to return.
    unsafe {
        asm!(
            "mov esp, ecx", "xor eax, eax", "jmp {}",
            sym __dos_irq_return, in("ecx") stack_bottom(line) + stack::SIZE - 16,
            options(noreturn),
        );
    }
}
