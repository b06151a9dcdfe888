//! The kernels for DOS.

use super::{Rows, Walk, repeat};
use core::arch::asm;

/// Copies `len` bytes, at least one.
#[inline(always)]
pub unsafe fn copy(from: *const u8, to: *mut u8, len: usize) {
    // SAFETY: passed on to the caller. LLVM reserves ESI, so it is borrowed and given back.
    unsafe {
        if len >= 4 {
            let last = from.add(len - 4).cast::<u32>().read_unaligned();
            to.add(len - 4).cast::<u32>().write_unaligned(last);
            asm!(
                "xchg esi, {0}", "rep movsd", "mov esi, {0}",
                inout(reg) from => _, inout("edi") to => _, inout("ecx") len / 4 => _,
                options(nostack),
            );
        } else {
            for at in [0, len / 2, len - 1] {
                to.add(at).write(from.add(at).read());
            }
        }
    }
}

/// Copies `height` rows, at least one.
#[inline(always)]
pub unsafe fn copy_rect(from: Rows, to: Rows, width: usize, height: usize) {
    macro_rules! by_width {
        ($($width:literal)*) => { [$(copy_rows::<$width>),*] };
    }
    // A `rep` takes longer to start than a short row takes to copy.
    static BY_WIDTH: [unsafe fn(*const u8, *mut u8, &[usize; 4]); 20] =
        by_width!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);
    let kind = if width <= 16 { width } else { 16 + width % 4 };
    let kind = if width > 16 && kind == 16 { 0 } else { kind };
    let shape = [height, from.pitch - width, to.pitch - width, width / 4];
    // SAFETY: passed on to the caller.
    unsafe { BY_WIDTH[kind](from.start, to.start, &shape) }
}

/// `KIND` is the width from 1 to 16. Otherwise it is the width modulo 4, of longer rows.
unsafe fn copy_rows<const KIND: usize>(from: *const u8, to: *mut u8, shape: &[usize; 4]) {
    // SAFETY: passed on to the caller. LLVM reserves ESI, so it is saved by hand.
    unsafe {
        asm!(
            ".macro copy_row",
            ".if {kind} >= 1 && {kind} <= 16",
            ".rept {kind} / 4", "movsd", ".endr",
            ".else",
            "mov ecx, [eax + 12]", "rep movsd",
            ".endif",
            ".if {kind} & 2", "movsw", ".endif",
            ".if {kind} & 1", "movsb", ".endif",
            "add esi, [eax + 4]",
            "add edi, [eax + 8]",
            ".endm",
            "xchg esi, edx",
            "test bl, 3", "jz 3f",
            "2:", "copy_row", "dec ebx", "test bl, 3", "jnz 2b",
            "3:", "shr ebx, 2", "jz 5f",
            "4:", "copy_row", "copy_row", "copy_row", "copy_row", "dec ebx", "jnz 4b",
            "5:", "mov esi, edx",
            ".purgem copy_row",
            kind = const KIND,
            in("eax") shape,
            inout("ebx") shape[0] => _,
            inout("edx") from => _,
            inout("edi") to => _,
            out("ecx") _,
            options(nostack),
        );
    }
}

#[inline(always)]
pub unsafe fn fill_rect(to: Rows, width: usize, height: usize, color: u8) {
    let (quad, mut at) = (u32::from(color) * 0x0101_0101, to.start);
    let (quads, gap) = (width / 4, to.pitch - width / 4 * 4);
    // SAFETY: passed on to the caller.
    unsafe {
        let fill_quads = |at: &mut *mut u8| {
            asm!(
                "rep stosd", inout("edi") *at, inout("ecx") quads => _, in("eax") quad,
                options(nostack, preserves_flags),
            );
        };
        match (quads, width % 4) {
            (0, 0) => {}
            (0, _) => repeat(height, || {
                for x in [0, width / 2, width - 1] {
                    at.add(x).write(color);
                }
                at = at.wrapping_add(gap);
            }),
            (_, 0) => repeat(height, || {
                fill_quads(&mut at);
                at = at.wrapping_add(gap);
            }),
            (_, rest) => repeat(height, || {
                fill_quads(&mut at);
                at.add(rest).sub(4).cast::<u32>().write_unaligned(quad);
                at = at.wrapping_add(gap);
            }),
        }
    }
}

/// Copies the pixels at `columns` of a row to consecutive places.
#[inline(always)]
pub unsafe fn gather(from: *const u8, columns: &[u16], to: *mut u8) {
    let (groups, rest) = columns.as_chunks::<8>();
    // SAFETY: passed on to the caller.
    unsafe {
        let copy = |columns: &[u16], to: *mut u8| {
            for (index, &column) in columns.iter().enumerate() {
                to.add(index).write(from.add(column.into()).read());
            }
        };
        for (index, group) in groups.iter().enumerate() {
            copy(group, to.add(index * 8));
        }
        match columns.last_chunk::<8>() {
            Some(last) if rest.len() > 3 => copy(last, to.add(columns.len() - 8)),
            _ => copy(rest, to.add(groups.len() * 8)),
        }
    }
}

/// Draws the pixels along straight walks through an image, but for transparent ones.
#[repr(C)]
pub struct Sampler {
    /// The whole pixels of a step, with and without a carry into the next row.
    strides: [i32; 2],
    u_fraction: u32,
    v_fraction: u32,
    image: Rows,
}

impl Sampler {
    #[inline(always)]
    pub fn new(image: Rows, step: Walk) -> Self {
        let stride = (step.v >> 16) * image.pitch as i32 + (step.u >> 16);
        Self {
            strides: [stride + image.pitch as i32, stride],
            u_fraction: (step.u << 16) as u32,
            v_fraction: (step.v << 16) as u32,
            image,
        }
    }

    /// Walks `len` pixels, at least one. The fractions' carries step the address, with no multiply.
    #[inline(always)]
    pub unsafe fn draw(&self, at: Walk, to: *mut u8, len: usize) {
        let offset = (at.v >> 16) as usize * self.image.pitch + (at.u >> 16) as usize;
        // Enter the eightfold loop at the pixel that leaves whole rounds, as Duff's device does.
        let skipped = len.wrapping_neg() % 8;
        let start = [
            self.image.start.wrapping_add(offset) as usize,
            skipped,
            len.div_ceil(8),
        ];
        // SAFETY: passed on to the caller. LLVM reserves ESI and EBP, so they are saved by hand.
        unsafe {
            asm!(
                "push esi", "push ebp",
                "mov esi, [ecx]", "mov ebp, [ecx + 8]", "mov ecx, [ecx + 4]",
                "jmp [4 * ecx + 3f]",
                ".pushsection .rodata.sampler, \"a\"", ".balign 4", "3:", ".popsection",
                "2:",
                ".irp index, 1, 2, 3, 4, 5, 6, 7, 8",
                "4:",
                ".pushsection .rodata.sampler, \"a\"", ".long 4b", ".popsection",
                "mov cl, [esi]", "test cl, cl", "jz 5f", "mov [edi + \\index], cl",
                "5:",
                "add ebx, [eax + 12]", "sbb ecx, ecx",
                "add edx, [eax + 8]", "adc esi, [eax + 4 * ecx + 4]",
                ".endr",
                "add edi, 8", "dec ebp", "jnz 2b",
                "pop ebp", "pop esi",
                in("eax") self,
                inout("ebx") at.v << 16 => _,
                inout("ecx") &start => _,
                inout("edx") at.u << 16 => _,
                inout("edi") to.wrapping_sub(skipped + 1) => _,
            );
        }
    }
}
