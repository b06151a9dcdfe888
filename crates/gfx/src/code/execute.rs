//! Runs the code on the processor. On DOS, all memory is executable.

use super::{Cells, Letter, cache::Cache};
use core::{arch::asm, cell::Cell};

#[inline(always)]
pub fn with_cache<R>(action: impl FnOnce(&Cache) -> R) -> R {
    struct Shared(Cache);
    // SAFETY: there is one thread, and interrupt handlers neither draw nor allocate.
    unsafe impl Sync for Shared {}
    static CACHE: Shared = Shared(Cache::new());
    action(&CACHE.0)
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
pub unsafe fn run_with_table(code: *const u8, target: *mut u8, table: *const u8) {
    // SAFETY: as for `run`; the code also reads the table, and changes AX.
    unsafe {
        asm!("call {}", in(reg) code, in("edi") target, in("ebx") table, inout("eax") 0 => _);
    }
}

#[inline(always)]
pub unsafe fn run_guarded(guard: *const u8, code: *const u8, target: *mut u8, kept: *mut u8) {
    // SAFETY: as for `run`; the guard also reads and writes below `kept`.
    unsafe { asm!("call {}", in(reg) guard, in("edx") code, in("edi") target, in("ebx") kept) }
}

/// Draws the letter of each byte, and moves `target` by its advance. It stops at the first whose
/// advance is more than is left of `room`, which it draws too. Returns how many it moved past, and
/// where the next goes. There is at least one byte, and there are 256 letters.
#[inline(always)]
pub unsafe fn run_text(
    letters: &[Cell<Letter>],
    text: &[u8],
    mut target: *mut u8,
    room: u32,
    ink: u32,
) -> (usize, *mut u8) {
    let mut from_end = text.len().wrapping_neg();
    // SAFETY: as for `run`, for each letter. LLVM reserves ESI and EBP, so they are saved by hand.
    unsafe {
        asm!(
            "push esi", "push ebp", "mov esi, ecx", "mov ebp, eax", "mov eax, [ebp + 4]", "mov ebp, [ebp]",
            "2:", "movzx ecx, byte ptr [esi + edx]", "call [ebx + 8 * ecx]",
            "sub ebp, [ebx + 8 * ecx + 4]", "jb 3f",
            "add edi, [ebx + 8 * ecx + 4]", "inc edx", "jnz 2b",
            "3:", "pop ebp", "pop esi",
            inout("eax") &[room, ink] => _, in("ebx") letters.as_ptr(),
            inout("ecx") text.as_ptr_range().end => _, inout("edx") from_end, inout("edi") target,
        );
    }
    (text.len().wrapping_add(from_end), target)
}

/// Runs each cell's routine, and returns whether any was missing. There is at least one cell.
#[inline(always)]
pub unsafe fn run_grid(cells: &Cells, target: *mut u8) -> bool {
    let mut frame = [
        cells.routines.len(),
        cells.width,
        cells.columns,
        (cells.stride - cells.columns) * size_of::<u16>(),
        cells.height * cells.pitch - cells.columns * cells.width,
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
