//! Real mode, with code, data, heap and stack in one segment.

use super::shared::{__dos_main, clear_interrupt_flag, set_interrupt_flag};
use crate::{process, real_mode::Registers, undo};
use core::arch::{asm, global_asm};
use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub const TRANSFER_SIZE: usize = 2048;

global_asm!(
    ".set ORIGIN, 0",
    include_str!("../asm/macros.s"),
    ".section .text.start, \"ax\"",
    include_str!("../asm/resident.s"),
    include_str!("../asm/real_stack.s"),
    include_str!("../asm/real_start.s"),
    ".section .bss.transfer, \"aw\", @nobits",
    ".global __dos_transfer",
    "__dos_transfer: .skip {TRANSFER_SIZE}",
    ".text",
    TRANSFER_SIZE = const TRANSFER_SIZE,
    run = sym run,
    undo_all = sym undo_all,
    exit_faulted = sym exit_faulted,
    options(att_syntax),
);

unsafe extern "C" {
    fn __dos_call(handler: u32, registers: *mut Registers);

    static __heap_start: u8;
    static __heap_end: u8;
}

extern "C" fn run() -> ! {
    process::exit(__dos_main())
}

extern "C" fn undo_all() {
    undo::run_all();
}

extern "C" fn exit_faulted() -> ! {
    process::exit(process::FAULTED)
}

#[inline]
pub fn own_segment() -> u16 {
    let segment;
    // SAFETY: it only reads a register.
    unsafe { asm!("mov {:x}, cs", out(reg) segment, options(pure, nomem, nostack)) };
    segment
}

#[inline]
pub fn own_memory(offset: *const u8) -> *mut u8 {
    offset.cast_mut()
}

#[inline]
pub unsafe fn int(vector: u8, registers: &mut Registers) {
    critical_section::with(|_| {
        let handler;
        // SAFETY: the vector table is there to read, and the caller answers for the handler.
        unsafe {
            asm!(
                "push 0", "pop fs", "mov {0}, fs:[4 * {0}]",
                inout(reg) u32::from(vector) => handler,
            );
            __dos_call(handler, registers);
        }
    });
}

/// Calls the routine at `offset` in this segment as an interrupt handler.
#[inline]
pub unsafe fn call_own(offset: u16) {
    // SAFETY: the caller answers for the routine, which may change AX, DX and DS.
    unsafe {
        asm!(
            "push ds", "pushf", "push cs", "call ax", "pop ds",
            inout("ax") offset => _, out("dx") _,
        );
    }
}

#[inline]
pub fn peek(address: u32) -> u8 {
    let value;
    // SAFETY: all of the first megabyte can be read, and compiled code has no use for FS.
    unsafe {
        asm!(
            "mov fs, {:x}", "mov {}, fs:[{}]",
            in(reg) address >> 4, out(reg_byte) value, in(reg) address & 15,
            options(nostack),
        );
    }
    value
}

#[inline]
pub unsafe fn poke(address: u32, value: u8) {
    // SAFETY: the caller answers for the byte, and compiled code has no use for FS.
    unsafe {
        asm!(
            "mov fs, {:x}", "mov fs:[{}], {}",
            in(reg) address >> 4, in(reg) address & 15, in(reg_byte) value,
            options(nostack),
        );
    }
}

#[inline]
pub fn disable_interrupts() -> bool {
    clear_interrupt_flag()
}

#[inline]
pub fn enable_interrupts() {
    set_interrupt_flag();
}

#[inline]
pub fn in_handler() -> bool {
    false
}

pub fn idle() {
    if disable_interrupts() {
        // SAFETY: interrupts were on, and the next one ends the wait.
        unsafe { asm!("sti", "hlt", options(nostack)) };
    }
}

/// All that lies between the data and the stack, once.
pub fn more_memory(_size: usize) -> Option<NonNull<[u8]>> {
    static GIVEN: AtomicBool = AtomicBool::new(false);
    let (start, end) = (&raw const __heap_start, &raw const __heap_end);
    let pool = ptr::slice_from_raw_parts_mut(start.cast_mut(), end as usize - start as usize);
    let given = GIVEN.load(Relaxed);
    GIVEN.store(true, Relaxed);
    NonNull::new(pool).filter(|_| !given)
}

pub fn most_memory_left() -> usize {
    0
}

#[inline]
pub fn finish_with(clean_up: extern "C" fn() -> !) -> ! {
    clean_up()
}
