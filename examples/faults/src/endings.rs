//! The ways to end. None drops the drivers: only their undo records run.

use alloc::vec::Vec;
use core::hint::black_box;
use ia32_dos_rt::process;

/// Rust turns a division by zero into a panic, and cannot express the other faults at all.
macro_rules! fault {
    ($($instruction:literal),*) => {
        || {
            // SAFETY: the last instruction faults before it changes anything, and never returns.
            #[cfg(target_os = "none")]
            unsafe {
                core::arch::asm!($($instruction),*, out("eax") _, out("edx") _);
            }
        }
    };
}

pub const ALL: [(&str, fn()); 9] = [
    ("exit", || process::exit(0)),
    ("panic", || panic!("as asked")),
    ("oom", || {
        drop(black_box(Vec::<u8>::with_capacity(2_000_000_000)))
    }),
    ("divide", fault!("xor eax, eax", "div eax")),
    ("opcode", fault!("ud2")),
    ("stack", || recurse(0)),
    ("null", fault!("xor eax, eax", "mov eax, [eax]")),
    ("protection", fault!("mov eax, 0xFFF8", "mov es, ax")),
    ("hang", hang),
];

/// Until Ctrl+C or Ctrl+Break.
fn hang() {
    loop {
        ia32_dos_rt::idle();
    }
}

fn recurse(depth: u32) {
    let frame = [depth; 16];
    if black_box(&frame)[0] != u32::MAX {
        recurse(depth + 1);
    }
    black_box(&frame);
}
