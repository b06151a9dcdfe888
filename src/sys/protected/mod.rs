//! Protected mode, under a DPMI host or the stub's own small one.

pub mod backtrace;
mod dpmi;
mod fault;
mod lending;
mod stack;
mod trap;
mod vectors;

pub use crate::irq::in_handler;
pub use dpmi::{FarAddress, lock, map_device, most_memory_left, set_fault_handler};
pub use lending::lend_memory;
pub use stack::{new_stack, set_thread_stack, thread_stack};
pub use trap::exit_on_return;
pub use vectors::{call_earlier_handler, check_handler_stack, restore_vector, take_vector};

use super::shared::{__dos_main, clear_interrupt_flag, set_interrupt_flag, transfer_address};
use crate::real_mode::{self, Registers, segment_start};
use crate::{float::fpu, irq, process, process::WayIn};
use core::arch::global_asm;
use core::ptr::{self, NonNull};
use core::sync::atomic::{
    AtomicBool, AtomicPtr, AtomicU8, AtomicU16, AtomicU32, Ordering::Relaxed,
};

pub const TRANSFER_SIZE: usize = 16 * 1024;
/// The distance between the entry points of consecutive IRQs or faults.
const THUNK_SIZE: u32 = 4;

global_asm!(
    ".set TRANSFER_SIZE, {TRANSFER_SIZE}",
    ".section .stub, \"ax\"",
    ".code16",
    include_str!("../../asm/macros.s"),
    include_str!("../../asm/stub/layout.s"),
    include_str!("../../asm/stub/start.s"),
    include_str!("../../asm/resident.s"),
    include_str!("../../asm/stub/services.s"),
    include_str!("../../asm/stub/pages.s"),
    include_str!("../../asm/stub/interrupts.s"),
    include_str!("../../asm/stub/page_fault.s"),
    include_str!("../../asm/stub/switch.s"),
    include_str!("../../asm/stub/setup.s"),
    include_str!("../../asm/stub/a20.s"),
    include_str!("../../asm/stub/loader.s"),
    include_str!("../../asm/stub/data.s"),
    ".code32",
    include_str!("../../asm/handlers.s"),
    include_str!("../../asm/sampler.s"),
    TRANSFER_SIZE = const TRANSFER_SIZE,
    THUNK_SIZE = const THUNK_SIZE,
    STACK_SIZE = const stack::SIZE,
    FAULT_DWORDS = const size_of::<fault::Frame>() / 4,
    FAULT = sym fault::FRAME,
    FAULT_STACK = sym stack::FOR_FAULTS,
    STACK_TOPS = sym vectors::STACK_TOPS,
    STACK_BOTTOMS = sym vectors::STACK_BOTTOMS,
    EARLIER = sym vectors::EARLIER,
    TRAP = sym trap::STATE,
    TRAP_WANTED = const trap::WANTED,
    SAVED_CODE = sym trap::SAVED_CODE,
    start = sym start,
    dispatch = sym irq::dispatch,
    on_fault = sym fault::report,
    on_trap = sym trap::sprung,
    options(att_syntax),
);

/// The linear address of the program's offset 0.
static BASE: AtomicU32 = AtomicU32::new(0);
static STUB_SEGMENT: AtomicU16 = AtomicU16::new(0);
/// Where that segment starts. Each call to DOS needs it several times.
static STUB: AtomicPtr<u8> = AtomicPtr::new(ptr::null_mut());
static WAY_IN: AtomicU8 = AtomicU8::new(0);
/// Whether the host keeps the interrupt flag from the program, and one of its own in its place.
static FLAG_IS_VIRTUAL: AtomicBool = AtomicBool::new(false);
/// How many calls to real mode have not yet returned.
static REAL_CALLS: AtomicU8 = AtomicU8::new(0);

extern "C" fn start(base: u32, stub_segment: u16, way_in: u8) -> ! {
    BASE.store(base, Relaxed);
    STUB_SEGMENT.store(stub_segment, Relaxed);
    STUB.store(linear(segment_start(stub_segment)), Relaxed);
    WAY_IN.store(way_in, Relaxed);
    FLAG_IS_VIRTUAL.store(!dpmi::may_change_flag(), Relaxed);
    // Handlers read the stub's variables. A host that cannot lock them does not page them either.
    lock(segment_start(stub_segment), transfer_address().1);
    fault::install();
    if self::way_in() == WayIn::Dpmi {
        trap::prepare();
    }
    irq::watch_keyboard();
    process::exit(__dos_main())
}

#[inline]
pub fn way_in() -> WayIn {
    match WAY_IN.load(Relaxed) {
        0 => WayIn::Raw,
        1 => WayIn::Xms,
        2 => WayIn::Vcpi,
        _ => WayIn::Dpmi,
    }
}

/// The segments span 4 GB, so an address below the base is reached by wrapping around.
#[inline]
pub fn linear(address: u32) -> *mut u8 {
    ptr::with_exposed_provenance_mut(address.wrapping_sub(BASE.load(Relaxed)) as usize)
}

#[inline]
pub fn own_segment() -> u16 {
    STUB_SEGMENT.load(Relaxed)
}

#[inline]
pub fn own_memory(offset: *const u8) -> *mut u8 {
    STUB.load(Relaxed).wrapping_add(offset.addr())
}

#[inline]
pub fn peek(address: u32) -> u8 {
    // SAFETY: every host maps the first megabyte.
    unsafe { linear(address).read_volatile() }
}

#[inline]
pub unsafe fn poke(address: u32, value: u8) {
    // SAFETY: every host maps the first megabyte, and the caller answers for the byte.
    unsafe { linear(address).write_volatile(value) }
}

#[inline]
pub unsafe fn int(vector: u8, registers: &mut Registers) {
    // A handler that interrupts this leaves the count as it found it.
    let outer = REAL_CALLS.load(Relaxed);
    REAL_CALLS.store(outer + 1, Relaxed);
    registers.for_host = [0; 4];
    fpu::distrust();
    // SAFETY: passed on to the caller.
    unsafe { dpmi::call_real_mode(dpmi::SIMULATE_INTERRUPT, vector, registers) };
    REAL_CALLS.store(outer, Relaxed);
    fpu::distrust();
}

#[inline]
pub fn in_real_call() -> bool {
    REAL_CALLS.load(Relaxed) != 0
}

/// Calls the stub's routine at `offset` as an interrupt handler.
pub unsafe fn call_own(offset: u16) {
    let mut registers = Registers {
        for_host: [offset, own_segment(), 0, 0],
        ..Registers::default()
    };
    // SAFETY: the caller answers for the routine.
    unsafe { dpmi::call_real_mode(dpmi::CALL_HANDLER, 0, &mut registers) };
}

#[inline]
pub fn are_interrupts_on() -> bool {
    if FLAG_IS_VIRTUAL.load(Relaxed) {
        dpmi::interrupt_flag()
    } else {
        dpmi::flags() & 0x200 != 0
    }
}

/// Returns whether interrupts were on.
#[inline]
pub fn disable_interrupts() -> bool {
    if FLAG_IS_VIRTUAL.load(Relaxed) {
        dpmi::swap_interrupt_flag(false)
    } else {
        clear_interrupt_flag()
    }
}

#[inline]
pub fn enable_interrupts() {
    if FLAG_IS_VIRTUAL.load(Relaxed) {
        dpmi::swap_interrupt_flag(true);
    } else {
        set_interrupt_flag();
    }
}

pub fn idle() {
    if in_handler() || !disable_interrupts() {
        return;
    }
    if way_in() != WayIn::Dpmi {
        dpmi::halt();
        enable_interrupts();
        process::exit_if_due();
    } else {
        enable_interrupts();
        // SAFETY: giving up the time slice changes no memory.
        unsafe { real_mode::int(0x2F, &mut Registers::with_ax(0x1680)) };
    }
}

/// `size` more bytes, in whole pages, locked so that handlers may touch them.
pub fn more_memory(size: usize) -> Option<NonNull<[u8]>> {
    let address = dpmi::allocate_locked(size as u32, false)?;
    NonNull::new(ptr::slice_from_raw_parts_mut(linear(address), size))
}

/// Leaves whatever is running, with interrupts off, and calls `clean_up` on a sound stack.
pub fn finish_with(clean_up: extern "C" fn() -> !) -> ! {
    // DOS is not re-entrant, so let the call that was interrupted end. Its caller exits.
    if in_handler()
        && (in_real_call() || exit_on_return())
        && let Some(line) = irq::abandon_handler()
    {
        vectors::return_from_handler(line);
    }
    irq::shut_down();
    stack::run_above_guard(clean_up)
}
