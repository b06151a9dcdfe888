//! The kernels for DOS. `portable.rs` says what each does.
//!
//! LLVM reserves ESI, so each block that needs it saves it.

use super::{Line, Rows, Walk};
use crate::spans::Span;
use core::arch::{asm, global_asm};
use core::mem::offset_of;

/// Rows up to this wide are copied without `rep`, which takes longer to start than they take.
const SHORT_ROW: usize = 16;

global_asm!(include_str!("x86.s"), SHORT_ROW = const SHORT_ROW);

unsafe extern "C" {
    /// For each width up to [`SHORT_ROW`], then for longer rows by their width modulo 4.
    safe static mode13_copy_rows: [usize; SHORT_ROW + 5];
    /// For widths that 4 divides, for others, and for those below 4.
    safe static mode13_fill_rows: [usize; 3];
    fn mode13_stretch();
    fn mode13_sample();
}

#[repr(C)]
pub struct RectCopier {
    routine: usize,
    from_gap: usize,
    to_gap: usize,
    quads: usize,
}

impl RectCopier {
    #[inline(always)]
    pub fn new(width: usize, from_pitch: usize, to_pitch: usize) -> Self {
        let kind = if width <= SHORT_ROW {
            width
        } else {
            SHORT_ROW + 1 + width % 4
        };
        Self {
            routine: mode13_copy_rows[kind],
            from_gap: from_pitch - width,
            to_gap: to_pitch - width,
            quads: width / 4,
        }
    }

    #[inline(always)]
    pub unsafe fn copy(&self, from: *const u8, to: *mut u8, height: usize) {
        // SAFETY: passed on to the caller.
        unsafe {
            asm!(
                "call [eax]",
                in("eax") self, inout("ecx") from => _, inout("edi") to => _, inout("edx") height => _,
            );
        }
    }
}

#[inline(always)]
pub unsafe fn fill_rect(to: Rows, width: usize, height: usize, color: u8) {
    let kind = if width < 4 {
        2
    } else {
        usize::from(width & 3 != 0)
    };
    // SAFETY: passed on to the caller.
    unsafe {
        asm!(
            "push {pitch}", "call ecx", "pop ecx",
            pitch = in(reg) to.pitch,
            inout("ecx") mode13_fill_rows[kind] => _,
            in("eax") u32::from(color) * 0x0101_0101,
            inout("ebx") width << 16 | height => _,
            inout("edi") to.start => _,
        );
    }
}

#[inline(always)]
pub unsafe fn copy_spans(spans: &[Span], to: Rows, left: usize, right: usize) {
    let spans = spans.as_ptr_range();
    let frame = [to.start as usize, to.pitch, left, right];
    // SAFETY: passed on to the caller.
    unsafe {
        asm!(
            include_str!("copy_spans.s"),
            START = const offset_of!(Span, start), END = const offset_of!(Span, end),
            Y = const offset_of!(Span, y), ROW = const offset_of!(Span, row),
            SIZE = const size_of::<Span>(),
            in("eax") &frame, inout("ebx") spans.start => _,
            inout("ecx") spans.end => _, out("edx") _, out("edi") _,
        );
    }
}

#[inline(always)]
pub unsafe fn line(line: &Line<i32>, to: *mut u8, count: usize, color: u8) {
    // SAFETY: passed on to the caller.
    unsafe {
        asm!(
            ".macro plot",
            "mov [edi], al", "add edi, [ebx + {major}]",
            "add edx, [ebx + {rise}]", "js 9f",
            "sub edx, [ebx + {length}]", "add edi, [ebx + {minor}]",
            "9:",
            ".endm",
            "test cl, 3", "jz 3f",
            "2:", "plot", "dec ecx", "test cl, 3", "jnz 2b",
            "3:", "shr ecx, 2", "jz 5f",
            "4:", "plot", "plot", "plot", "plot", "dec ecx", "jnz 4b",
            "5:",
            ".purgem plot",
            major = const offset_of!(Line<i32>, major), minor = const offset_of!(Line<i32>, minor),
            rise = const offset_of!(Line<i32>, rise), length = const offset_of!(Line<i32>, length),
            in("al") color, in("ebx") line, inout("ecx") count => _,
            inout("edx") line.error => _, inout("edi") to => _,
            options(nostack),
        );
    }
}

#[inline(always)]
pub unsafe fn stretch(from: *const u8, columns: &[u16], to: *mut u8, rows: &[usize; 2]) {
    // SAFETY: passed on to the caller.
    unsafe {
        asm!(
            "call {}", sym mode13_stretch,
            inout("eax") rows => _, inout("ebx") columns.as_ptr() => _,
            inout("ecx") columns.len() => _, inout("edx") from => _, inout("edi") to => _,
        );
    }
}

#[repr(C)]
pub struct Sampler {
    /// The whole pixels of a step, with and without a carry into the next row.
    strides: [i32; 2],
    u_fraction: u32,
    v_fraction: u32,
    pixels: *const u8,
    pitch: usize,
    /// For the routine's own use.
    end: usize,
}

impl Sampler {
    #[inline(always)]
    pub fn new(image: Rows, step: Walk) -> Self {
        let stride = (step.v >> 16) * image.pitch as i32 + (step.u >> 16);
        Self {
            strides: [stride + image.pitch as i32, stride],
            u_fraction: (step.u << 16) as u32,
            v_fraction: (step.v << 16) as u32,
            pixels: image.start,
            pitch: image.pitch,
            end: 0,
        }
    }

    #[inline(always)]
    pub unsafe fn draw(&mut self, at: Walk, to: *mut u8, len: usize) {
        // SAFETY: passed on to the caller.
        unsafe {
            asm!(
                "call {}", sym mode13_sample,
                in("eax") self, inout("ebx") at.v => _, inout("edx") at.u => _,
                inout("ecx") len => _, inout("edi") to => _,
            );
        }
    }
}

#[inline(always)]
pub fn leading<const TRANSPARENT: bool>(pixels: &[u8]) -> usize {
    let mut rest = pixels.len();
    // SAFETY: it reads only the pixels. With none, the first comparison makes them count as alike.
    unsafe {
        asm!(
            ".if {transparent}", "cmp al, al", "repe scasb", "je 2f",
            ".else", "cmp al, 1", "repne scasb", "jne 2f", ".endif",
            "inc ecx",
            "2:",
            transparent = const TRANSPARENT as u8,
            in("al") crate::TRANSPARENT, inout("ecx") rest, inout("edi") pixels.as_ptr() => _,
            options(nostack, readonly, pure),
        );
    }
    pixels.len() - rest
}
