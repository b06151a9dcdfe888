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

pub fn compare(from: &[u8], to: &mut [u8], runs: &mut [Run]) -> (usize, usize) {
    let len = from.len().min(to.len()) / 4;
    assert!(runs.len() >= len.div_ceil(2));
    let (first, end, words): (_, *mut Run, _);
    first = runs.as_mut_ptr();
    // SAFETY: it reads `len` words of one and writes those of the other. A run takes at least two,
    // but for the last. LLVM reserves ESI and EBP, so they are saved.
    unsafe {
        asm!(
            "push esi", "push ebp", "push 0",
            "mov esi, eax", "mov ebp, eax", "sub ebp, edi", "cmp eax, eax",
            "2:",
            "repe cmpsd", "je 3f",
            "lea edx, [edi - 4]", "mov eax, ecx",
            "repne cmpsd", "sub eax, ecx",
            "mov [ebx], edx", "mov [ebx + 4], eax", "add ebx, 8", "add [esp], eax",
            // With the word that ended the run, so that both pointers end up where they were.
            "xchg eax, ecx", "inc ecx", "mov edi, edx", "lea esi, [edx + ebp]", "rep movsd",
            "or ecx, eax", "jnz 2b",
            // No word ended the last run, or else it can do with one more.
            "inc dword ptr [ebx - 4]", "inc dword ptr [esp]",
            "3:",
            "pop eax", "pop ebp", "pop esi",
            inout("eax") from.as_ptr() as usize => words, inout("edi") to.as_mut_ptr() => _,
            inout("ecx") len => _, inout("ebx") first => end, out("edx") _,
        );
        (end.offset_from_unsigned(first), words)
    }
}

#[inline(always)]
pub unsafe fn send(
    runs: &[Run],
    from: &[u8],
    to: &mut [u8],
    top: usize,
    limit: u16,
    mut words: usize,
) -> (usize, usize) {
    let mut next = runs.as_ptr();
    // SAFETY: passed on to the caller. ESI and EBP are saved as above.
    unsafe {
        asm!(
            "push esi", "push ebp", "push eax", "push ecx", "mov ebp, edi",
            "jmp 3f",
            "2:",
            "add ebx, 8", "lea edi, [esi + ebp]", "rep movsd",
            "3:",
            "mov esi, [ebx]", "mov eax, esi", "sub eax, [esp + 4]", "cmp ax, [esp]", "jae 4f",
            "mov ecx, [ebx + 4]", "sub edx, ecx", "ja 2b",
            "add edx, ecx",
            "4:",
            "add esp, 8", "pop ebp", "pop esi",
            inout("edi") to.as_mut_ptr().wrapping_sub(from.as_ptr().expose_provenance()) => _,
            inout("eax") top => _, inout("ecx") u32::from(limit) => _,
            inout("ebx") next, inout("edx") words,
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
