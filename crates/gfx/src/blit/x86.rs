//! The commonest draw, of a whole image that has its code, in assembly.
//!
//! As Rust it had to be inlined to be fast, which took a hundred bytes at each call and up to a
//! third longer, by which registers the caller had free.

use crate::code::layout as code;
use crate::surface::{Edges, layout as surface};
use crate::{Image, Point, Surface};
use core::arch::{asm, naked_asm};
use core::mem::offset_of;

#[inline(always)]
pub fn draw<const OPAQUE: bool>(surface: &mut Surface, image: &Image, at: Point) {
    // SAFETY: these are the registers that `draw_whole` takes and changes.
    unsafe {
        asm!(
            "call {}", sym draw_whole::<OPAQUE>,
            in("ecx") surface, in("edx") image,
            inout("eax") at.x => _, inout("edi") at.y => _, out("ebx") _,
        );
    }
}

/// ECX: the surface. EDX: the image. EAX, EDI: its place. If the image is within the clip and has
/// code for this surface, this notes the change and runs that code.
#[unsafe(naked)]
unsafe extern "C" fn draw_whole<const OPAQUE: bool>() {
    naked_asm!(
        "cmp eax, [ecx + {left}]", "jl 3f",
        "cmp edi, [ecx + {top}]", "jl 3f",
        "mov ebx, [ecx + {right}]", "sub ebx, [edx + {width}]", "cmp eax, ebx", "jg 3f",
        "mov ebx, [ecx + {bottom}]", "sub ebx, [edx + {height}]", "cmp edi, ebx", "jg 3f",
        "4:", "mov ebx, [edx + {code}]", "mov ebx, [ebx + {pitch}]", "cmp ebx, [ecx + {columns}]", "jne 5f",
        "imul edi, ebx", "add edi, eax",
        "mov eax, [ecx + {count}]", "cmp eax, [ecx + {capacity}]", "jae 2f",
        "inc dword ptr [ecx + {count}]", "mov ebx, [ecx + {changes}]", "mov [ebx + 8 * eax], edi",
        "push dword ptr [edx + {size}]", "pop dword ptr [ebx + 8 * eax + 4]",
        "2:", "add edi, [ecx + {pixels}]", "mov ebx, [edx + {code}]", "jmp [ebx + {routine}]",
        "5:", "push eax", "push ecx", "push edx", "call {bring_forward}", "test al, al",
        "pop edx", "pop ecx", "pop eax", "jnz 4b",
        "3:", "push ecx", "push edx", "push edi", "push eax", "call {draw_cut}", "pop edx", "pop ecx",
        "ret",
        left = const offset_of!(Surface, clip) + offset_of!(Edges, left),
        top = const offset_of!(Surface, clip) + offset_of!(Edges, top),
        right = const offset_of!(Surface, clip) + offset_of!(Edges, right),
        bottom = const offset_of!(Surface, clip) + offset_of!(Edges, bottom),
        columns = const surface::WIDTH, pixels = const surface::PIXELS,
        changes = const surface::CHANGES, capacity = const surface::CHANGES_LEN,
        count = const surface::CHANGE_COUNT,
        width = const offset_of!(Image, width), height = const offset_of!(Image, height),
        size = const offset_of!(Image, size),
        code = const code::FIRST + if OPAQUE { offset_of!(Image, opaque) } else { offset_of!(Image, masked) },
        pitch = const code::PITCH, routine = const code::ROUTINE,
        bring_forward = sym bring_forward::<OPAQUE>, draw_cut = sym draw_cut::<OPAQUE>,
    )
}

/// Makes the image's code for this surface the first in its slot, if there is any.
extern "fastcall" fn bring_forward<const OPAQUE: bool>(surface: &Surface, image: &Image) -> bool {
    image.plain_slot(OPAQUE).0.find(surface.width()).is_some()
}

extern "fastcall" fn draw_cut<const OPAQUE: bool>(
    surface: &mut Surface,
    image: &Image,
    x: i32,
    y: i32,
) {
    surface.draw_cut::<OPAQUE>(image, Point::new(x, y));
}
