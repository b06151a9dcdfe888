//! The presenter's innermost loops on DOS.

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
            pitch = const super::PITCH,
            inout("edx") from => _, inout("edi") to => _, inout("ecx") height => _, out("eax") _,
            options(nostack),
        );
    }
}
