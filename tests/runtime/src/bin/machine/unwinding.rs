//! Sees, as a DPMI host would, whether a program ends inside a hardware interrupt.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use ia32_dos_rt::process::{self, WayIn};

/// Interrupts that have begun and not returned.
static DEPTH: AtomicU32 = AtomicU32::new(0);

/// Empty if every interrupt has returned.
pub fn complaint() -> &'static str {
    match DEPTH.load(Relaxed) {
        0 => "",
        _ => " inside an interrupt",
    }
}

/// Under a DPMI host, wraps the runtime's handler of IRQ 0 or 1. Unhooking that removes this too.
pub fn watch(line: u8) {
    if process::way_in() == WayIn::Dpmi {
        wrap(line);
    }
}

// Among the runtime's entry points, which it leaves in place while it unwinds.
#[cfg(target_os = "none")]
core::arch::global_asm!(
    ".section .text.entry, \"ax\"",
    ".irp line, 0, 1",
    ".balign 64",
    "wrapper\\line:",
    "push %ds; mov %cs:own_data, %ds; incl {depth}; pop %ds",
    "pushfl; lcalll *%cs:wrapped + 8 * \\line",
    "push %ds; mov %cs:own_data, %ds; decl {depth}; pop %ds",
    "sti; iretl",
    ".endr",
    ".data",
    ".global wrapper0, wrapped, own_data",
    "wrapped: .skip 16",
    "own_data: .skip 4",
    ".text",
    depth = sym DEPTH,
    options(att_syntax),
);

#[cfg(target_os = "none")]
fn wrap(line: u8) {
    // SAFETY: the wrapper calls the handler that was there. Every host here has IRQ 0 at vector 8.
    ia32_dos_rt::critical_section::with(|_| unsafe {
        core::arch::asm!(
            "mov %ds, own_data",
            "mov $0x0204, %ax; int $0x31",
            "mov %edx, wrapped(, %edi, 8); mov %cx, wrapped + 4(, %edi, 8)",
            "shl $6, %edi; lea wrapper0(%edi), %edx; mov %cs, %ecx",
            "mov $0x0205, %ax; int $0x31",
            in("bl") 8 + line, inout("edi") u32::from(line) => _,
            out("eax") _, out("ecx") _, out("edx") _,
            options(att_syntax),
        );
    });
}

#[cfg(not(target_os = "none"))]
fn wrap(_: u8) {}
