//! The calls to the host, through INT 31h.

use crate::real_mode::Registers;
use core::arch::asm;

pub const SIMULATE_INTERRUPT: u16 = 0x0300;
pub const CALL_HANDLER: u16 = 0x0302;

pub const PAGE: u32 = 4096;

/// A protected-mode handler's address.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FarAddress {
    pub offset: u32,
    pub selector: u32,
}

impl FarAddress {
    pub fn own(offset: u32) -> Self {
        let selector;
        // SAFETY: it only reads a register.
        unsafe { asm!("mov {}, cs", out(reg) selector, options(pure, nomem, nostack)) };
        Self { offset, selector }
    }
}

#[derive(Default)]
struct Arguments {
    bx_cx: u32,
    si_di: u32,
    edx: u32,
}

/// Returns the registers as the host left them, unless it reports failure.
#[inline(never)]
unsafe fn call(function: u16, mut registers: Arguments) -> Option<Arguments> {
    let mut ax = function;
    // SAFETY: the caller answers for the function. LLVM reserves ESI, so it is saved by hand.
    unsafe {
        asm!(
            "push esi",
            "mov ebx, ecx", "shr ebx, 16",
            "mov esi, edi", "shr esi, 16",
            "int 0x31",
            "setc al",
            "shl ecx, 16", "shrd ecx, ebx, 16",
            "shl edi, 16", "shrd edi, esi, 16",
            "pop esi",
            inout("ax") ax,
            out("ebx") _,
            inout("ecx") registers.bx_cx,
            inout("edi") registers.si_di,
            inout("edx") registers.edx,
        );
    }
    (ax & 1 == 0).then_some(registers)
}

#[inline]
pub unsafe fn call_real_mode(function: u16, vector: u8, registers: &mut Registers) {
    // SAFETY: the caller answers for the handler, and ES:EDI leads to the registers.
    unsafe {
        asm!(
            "int 0x31",
            inout("ax") function => _,
            in("bx") u16::from(vector),
            in("cx") 0_u16,
            in("edi") registers,
        );
    }
}

#[inline]
pub fn flags() -> u32 {
    let flags;
    // SAFETY: it only reads a register.
    unsafe { asm!("pushfd", "pop {}", out(reg) flags) };
    flags
}

/// Whether the I/O privilege level lets CLI and STI through, which is far faster than asking.
pub fn may_change_flag() -> bool {
    flags() >> 12 & 3 >= FarAddress::own(0).selector & 3
}

/// Not for the stub's own host, which leaves the real flag to the program.
#[inline]
pub fn swap_interrupt_flag(enabled: bool) -> bool {
    let mut ax = 0x0900 | u16::from(enabled);
    // SAFETY: it only sets the flag, which callers answer for.
    unsafe { asm!("int 0x31", inout("ax") ax) };
    ax & 1 != 0
}

/// Likewise.
#[inline]
pub fn interrupt_flag() -> bool {
    let mut ax = 0x0902_u16;
    // SAFETY: it only reports the flag.
    unsafe { asm!("int 0x31", inout("ax") ax) };
    ax & 1 != 0
}

/// Only for the stub's own host: waits for an interrupt, and lets it be handled.
pub fn halt() {
    // SAFETY: callers had interrupts on.
    unsafe { call(0xFF00, Arguments::default()) };
}

/// Keeps a range of linear addresses in memory.
pub fn lock(address: u32, size: u32) -> bool {
    let arguments = Arguments {
        bx_cx: address,
        si_di: size,
        edx: 0,
    };
    // SAFETY: locking changes no memory.
    unsafe { call(0x0600, arguments) }.is_some()
}

/// Returns the linear address of a device's memory, which starts at a page.
pub fn map_device(physical: u32, size: u32) -> Option<u32> {
    let arguments = Arguments {
        bx_cx: physical,
        si_di: size,
        edx: 0,
    };
    // SAFETY: mapping changes no memory.
    unsafe { call(0x0800, arguments) }.map(|out| out.bx_cx)
}

/// Returns the linear address. With `guarded`, the host is asked to make the page below it fault.
pub fn allocate_locked(size: u32, guarded: bool) -> Option<u32> {
    let guard = if guarded { PAGE } else { 0 };
    // A resident host may keep the page tables that it built for a request that it then refused.
    if size as usize > most_memory_left().min(isize::MAX as usize) {
        return None;
    }
    let arguments = Arguments {
        bx_cx: size + guard,
        ..Arguments::default()
    };
    // SAFETY: allocating changes no memory.
    let block = unsafe { call(0x0501, arguments) }?;
    if lock(block.bx_cx + guard, size) {
        if guarded {
            unmap_first_page(block.si_di);
        }
        return Some(block.bx_cx + guard);
    }
    // SAFETY: nothing uses the block, whose handle is still in SI:DI.
    unsafe { call(0x0502, block) };
    None
}

fn unmap_first_page(handle: u32) {
    // SAFETY: nothing uses the page. LLVM reserves ESI, so it is saved by hand.
    unsafe {
        asm!(
            "xchg esi, edi", "int 0x31", "mov esi, edi",
            inout("ax") 0x0507_u16 => _, inout("edi") handle => _,
            in("ebx") 0, inout("ecx") 1 => _, in("edx") &0_u16,
        );
    }
}

/// The largest block that may be had.
pub fn most_memory_left() -> usize {
    let mut information = [usize::MAX; 12];
    // SAFETY: the host fills in 48 bytes, or if it does not know the function, none.
    unsafe { asm!("int 0x31", inout("ax") 0x0500_u16 => _, in("edi") &raw mut information) };
    information[0]
}

pub fn irq_vector(line: u8) -> u8 {
    // SAFETY: it only reports the version, with the controllers' first vectors in DH and DL.
    let bases = unsafe { call(0x0400, Arguments::default()) }.map_or(0x0870, |out| out.edx);
    (if line < 8 { bases >> 8 } else { bases }) as u8 + (line & 7)
}

pub fn interrupt_handler(vector: u8) -> Option<FarAddress> {
    let arguments = Arguments {
        bx_cx: u32::from(vector) << 16,
        ..Arguments::default()
    };
    // SAFETY: it only reads the vector.
    unsafe { call(0x0204, arguments) }.map(|out| FarAddress {
        offset: out.edx,
        selector: out.bx_cx & 0xFFFF,
    })
}

pub unsafe fn set_interrupt_handler(vector: u8, handler: FarAddress) {
    // SAFETY: the caller answers for the handler.
    unsafe { set_handler(0x0205, vector, handler) }
}

pub unsafe fn set_fault_handler(vector: u8, handler: FarAddress) {
    // SAFETY: the caller answers for the handler.
    unsafe { set_handler(0x0203, vector, handler) }
}

unsafe fn set_handler(function: u16, vector: u8, handler: FarAddress) {
    let arguments = Arguments {
        bx_cx: u32::from(vector) << 16 | handler.selector & 0xFFFF,
        si_di: 0,
        edx: handler.offset,
    };
    // SAFETY: the caller answers for the handler.
    unsafe { call(function, arguments) };
}
