//! The loops for DOS.

use super::{PLANAR_WIDTH, Run};
use core::arch::asm;

/// How many words at the start of both are the same.
#[inline(always)]
pub fn equal_prefix<T: super::Word>(a: &[T], b: &[T]) -> usize {
    const { assert!(size_of::<T>() == 4) };
    let len = a.len().min(b.len());
    let left: usize;
    // SAFETY: it reads `len` words of each. LLVM reserves ESI, so it is borrowed and given back.
    unsafe {
        asm!(
            "xchg esi, {0}", "cmp ecx, ecx", "repe cmpsd", "mov esi, {0}",
            "je 2f", "inc ecx", "2:",
            inout(reg) a.as_ptr() => _, inout("edi") b.as_ptr() => _, inout("ecx") len => left,
            options(nostack, readonly),
        );
    }
    len - left
}

/// Copies `count` times four bytes.
#[inline(always)]
pub unsafe fn copy_columns(from: *const u8, to: *mut u8, count: usize) {
    // SAFETY: passed on to the caller. ESI is borrowed as above.
    unsafe {
        asm!(
            "xchg esi, {0}", "rep movsd", "mov esi, {0}",
            inout(reg) from => _, inout("edi") to => _, inout("ecx") count => _,
            options(nostack, preserves_flags),
        );
    }
}

/// Copies every fourth byte of `height` rows of the screen, at least one, to rows of a plane.
///
/// Four bytes go in each store, because a store to video memory costs the same whatever its size.
pub unsafe fn gather_plane<const COLUMNS: usize>(from: *const u8, to: *mut u8, height: usize) {
    // SAFETY: passed on to the caller.
    unsafe {
        asm!(
            "2:",
            ".set gathered, 0",
            ".rept {columns} / 4",
            "mov al, [edx + 4 * gathered + 8]", "mov ah, [edx + 4 * gathered + 12]", "shl eax, 16",
            "mov al, [edx + 4 * gathered]", "mov ah, [edx + 4 * gathered + 4]",
            "mov [edi + gathered], eax",
            ".set gathered, gathered + 4",
            ".endr",
            ".if {columns} & 2",
            "mov al, [edx + 4 * gathered]", "mov ah, [edx + 4 * gathered + 4]",
            "mov [edi + gathered], ax",
            ".endif",
            ".if {columns} & 1",
            "mov al, [edx + 4 * {columns} - 4]", "mov [edi + {columns} - 1], al",
            ".endif",
            "add edx, {pitch}", "add edi, {pitch} / 4", "dec ecx", "jnz 2b",
            columns = const COLUMNS,
            pitch = const PLANAR_WIDTH,
            inout("edx") from => _, inout("edi") to => _, inout("ecx") height => _, out("eax") _,
            options(nostack),
        );
    }
}

#[inline(always)]
pub unsafe fn compare(from: &[u8], to: &mut [u8], runs: &mut [Run]) -> (usize, usize) {
    let (first, end, words): (_, *mut Run, _);
    first = runs.as_mut_ptr();
    // SAFETY: the caller has seen to it that an equal word ends every run, and that there is room
    // for them. LLVM reserves ESI and EBP, so they are saved.
    unsafe {
        asm!(
            "push esi", "push ebp", "push 0",
            "mov esi, eax", "mov ebp, eax", "sub ebp, edi", "jmp 3f",
            "2:",
            "lea edx, [edi - 4]", "mov eax, ecx", "repne cmpsd", "sub eax, ecx",
            "mov [ebx], edx", "mov [ebx + 4], eax", "add ebx, 8", "add [esp], eax",
            "xchg eax, ecx", "mov edi, edx", "lea esi, [edx + ebp]", "rep movsd", "lea ecx, [eax + 1]",
            "3:",
            "repe cmpsd", "jne 2b",
            "pop eax", "pop ebp", "pop esi",
            inout("eax") from.as_ptr().expose_provenance() => words, inout("edi") to.as_mut_ptr() => _,
            inout("ecx") to.len() / 4 => _, inout("ebx") first => end, out("edx") _,
        );
        (end.offset_from_unsigned(first), words)
    }
}

#[inline(always)]
pub unsafe fn send(runs: &[Run], from: &[u8], to: &mut [u8], mut words: usize) -> (usize, usize) {
    let mut next = runs.as_ptr();
    // SAFETY: passed on to the caller. ESI is saved as above.
    unsafe {
        asm!(
            "push esi", "jmp 3f",
            "2:",
            "mov esi, [ebx]", "add ebx, 8", "lea edi, [esi + eax]", "rep movsd",
            "3:",
            "mov ecx, [ebx + 4]", "sub edx, ecx", "ja 2b",
            "add edx, ecx", "pop esi",
            in("eax") to.as_mut_ptr().wrapping_sub(from.as_ptr().expose_provenance()),
            inout("ebx") next, inout("edx") words, out("ecx") _, out("edi") _,
        );
        (next.offset_from_unsigned(runs.as_ptr()), words)
    }
}

pub unsafe fn gather_groups(addresses: &[u16], from: *const u8, to: *mut u8) {
    // SAFETY: passed on to the caller. ESI is saved as above.
    unsafe {
        asm!(
            ".macro gather index",
            "movzx edx, word ptr [ebx + 2 * \\index]",
            "mov al, [esi + 4 * edx + 8]", "mov ah, [esi + 4 * edx + 12]", "shl eax, 16",
            "mov al, [esi + 4 * edx]", "mov ah, [esi + 4 * edx + 4]", "mov [edi + edx], eax",
            ".endm",
            "push esi", "mov esi, eax", "jmp 3f",
            "2:", "gather 0", "add ebx, 2", "dec ecx",
            "3:", "test cl, 3", "jnz 2b",
            "shr ecx, 2", "jz 5f",
            "4:", "gather 0", "gather 1", "gather 2", "gather 3", "add ebx, 8", "dec ecx", "jnz 4b",
            "5:", "pop esi",
            ".purgem gather",
            inout("eax") from => _, in("edi") to, out("edx") _,
            inout("ebx") addresses.as_ptr() => _, inout("ecx") addresses.len() => _,
        );
    }
}

#[inline(never)]
pub unsafe fn count_misses(
    offsets: &[usize],
    pixels: *const u8,
    page: *const u8,
    [start, mask]: [usize; 2],
    most: usize,
) -> usize {
    let offsets = offsets.as_ptr_range();
    let (frame, mut left) = ([start, mask, offsets.end.addr()], most as isize);
    // SAFETY: passed on to the caller. ESI and EBP are saved as above.
    unsafe {
        asm!(
            "push esi", "push ebp", "mov esi, eax", "mov ebp, ecx",
            "2:",
            ".irp next, 0, 4, 8, 12",
            "mov ecx, [ebx + \\next]", "mov eax, [esi + ecx]", "add ecx, [ebp]", "and ecx, [ebp + 4]",
            "xor eax, [edi + ecx]", "neg eax", "sbb edx, 0",
            ".endr",
            "jle 3f",
            "add ebx, 16", "cmp ebx, [ebp + 8]", "jb 2b",
            "3:",
            "pop ebp", "pop esi",
            inout("eax") pixels => _, in("edi") page, inout("ecx") &frame => _,
            inout("ebx") offsets.start => _, inout("edx") left,
            options(readonly),
        );
    }
    most - left.max(0) as usize
}
