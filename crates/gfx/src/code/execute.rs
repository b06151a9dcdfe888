//! Runs the code on the processor. On DOS, all memory is executable.

use super::{Cells, PITCH};
use core::arch::asm;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static MEMORY_USED: AtomicUsize = AtomicUsize::new(0);

pub fn memory_used() -> usize {
    MEMORY_USED.load(Relaxed)
}

/// Only the main path allocates, so nothing comes between the load and the store.
pub fn update_memory_used(change: impl FnOnce(usize) -> usize) {
    MEMORY_USED.store(change(memory_used()), Relaxed);
}

#[inline(always)]
pub unsafe fn run(code: *const u8, target: *mut u8) {
    // SAFETY: the code only stores near `target`, which the caller answers for.
    unsafe { asm!("call {}", in(reg) code, in("edi") target, options(preserves_flags)) }
}

#[inline(always)]
pub unsafe fn run_inked(code: *const u8, target: *mut u8, ink: u32) {
    // SAFETY: as for `run`.
    unsafe { asm!("call {}", in(reg) code, in("edi") target, in("eax") ink) }
}

#[inline(always)]
pub unsafe fn run_blended(code: *const u8, target: *mut u8, table: &[[u8; 256]; 256]) {
    // SAFETY: as for `run`; the code also reads the table, and changes AL.
    unsafe {
        asm!("call {}", in(reg) code, in("edi") target, in("ebx") table, inout("eax") 0 => _);
    }
}

/// Runs each cell's routine, and returns whether any was missing. There is at least one cell.
#[inline(always)]
pub unsafe fn run_grid(cells: &Cells, target: *mut u8) -> bool {
    let mut frame = [
        cells.routines.len(),
        cells.width,
        cells.columns,
        (cells.stride - cells.columns) * size_of::<u16>(),
        cells.height * PITCH - cells.columns * cells.width,
        cells.rows,
        cells.routines.as_ptr() as usize,
    ];
    let missing: usize;
    // SAFETY: as for `run`, for each cell. LLVM reserves ESI and EBP, so they are saved by hand.
    unsafe {
        asm!(
            ".macro cell index",
            "movzx eax, word ptr [ebx + 2 * \\index]", "cmp eax, [ecx]", "jae 9f",
            "call [ebp + 4 * eax]",
            "9:", "add edi, [ecx + 4]",
            ".endm",
            "push esi", "push ebp", "xor esi, esi", "mov ebp, [ecx + 24]",
            "2:", "mov edx, [ecx + 8]", "sub edx, 8", "jb 4f",
            "3:", ".irp index, 0, 1, 2, 3, 4, 5, 6, 7", "cell \\index", ".endr",
            "add ebx, 16", "sub edx, 8", "jae 3b",
            "4:", "add edx, 8", "jz 6f",
            "5:", "cell 0", "add ebx, 2", "dec edx", "jnz 5b",
            "6:", "add ebx, [ecx + 12]", "add edi, [ecx + 16]", "dec dword ptr [ecx + 20]", "jnz 2b",
            "mov eax, esi", "pop ebp", "pop esi",
            ".purgem cell",
            out("eax") missing, inout("ebx") cells.keys => _, in("ecx") &mut frame,
            out("edx") _, inout("edi") target => _,
        );
    }
    missing != 0
}
