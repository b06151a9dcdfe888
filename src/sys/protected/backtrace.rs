//! Follows the chain of frame pointers, which every function that calls another keeps.

use super::stack;
use crate::report::Report;
use core::{arch::asm, hint::black_box, ptr};

/// Two lines of them.
pub const FRAMES: usize = 14;
const MAX_LOOSE_WORDS: usize = 7;
/// How far above the stack pointer a function that calls none may have saved EBP.
const MAX_LEAF_FRAME: usize = 512;

unsafe extern "C" {
    static __image_start: u8;
    static __text_end: u8;
}

/// Adds the callers of this function to the report.
#[inline(never)]
pub fn from_here(frames: usize) {
    let (ebp, esp);
    // SAFETY: it only reads registers.
    unsafe { asm!("mov eax, ebp", "mov ecx, esp", out("eax") ebp, out("ecx") esp) };
    from(ebp, esp, false, frames);
}

/// Adds the return addresses on a stack to the report, innermost first.
#[inline(never)]
pub fn from(ebp: usize, esp: usize, is_fault: bool, frames: usize) {
    let stack = stack::around(esp);
    let (esp, top) = (esp.max(stack.start), stack.end);
    let read = |address: usize| {
        let is_on_stack = address >= esp && address < top && address.is_multiple_of(4);
        // SAFETY: the address is within a stack.
        is_on_stack.then(|| unsafe { ptr::with_exposed_provenance::<usize>(address).read() })
    };
    let code = &raw const __image_start as usize..&raw const __text_end as usize;
    let caller = |frame: usize| read(frame.wrapping_add(4)).filter(|to| code.contains(to));

    let (mut frame, mut saved_at) = (ebp, esp);
    while caller(frame).is_none() && saved_at < esp + MAX_LEAF_FRAME {
        frame = read(saved_at).unwrap_or(0);
        saved_at += 4;
    }
    if is_fault {
        // One of these may lead to the caller of a function that keeps no frame.
        Report.text("stack:");
        let end = frame.clamp(esp, esp + MAX_LEAF_FRAME);
        let (mut word, mut left) = (esp, MAX_LOOSE_WORDS);
        while word < end && left > 0 {
            if let Some(address) = caller(word.wrapping_sub(4)) {
                Report.hex(" ", address as u32);
                left -= 1;
            }
            word += 4;
        }
        Report.text("\n");
    }
    Report.text("backtrace:");
    for count in 0..frames {
        let Some(address) = caller(frame) else { break };
        let starts_line = count > 0 && count % 7 == 0;
        Report.hex(
            if starts_line { "\n           " } else { " " },
            address as u32,
        );
        frame = read(frame).filter(|&outer| outer > frame).unwrap_or(0);
    }
    // The linker fills it in.
    Report.text(black_box("\nbuild id ########\n"));
}
