//! Prints what a program must leave as it found it, one `name: value` a line.
//!
//! Two runs on an undisturbed machine print the same, so nothing here may depend on the time.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod devices;
mod memory;

use ia32_dos_rt::{
    println,
    real_mode::{self, Registers, peek, peek_u16},
};

ia32_dos_rt::entry!(main);

fn main() {
    for vector in 0..256 {
        let (offset, segment) = (peek_u16(vector * 4), peek_u16(vector * 4 + 2));
        println!("vector {:02x}: {:04x}:{:04x}", vector, segment, offset);
    }
    #[cfg(target_os = "none")]
    {
        unsafe extern "C" {
            static __dos_earlier_break: u32;
        }
        // SAFETY: the runtime saved it, before `main`, when it took that vector for itself.
        let earlier = unsafe { __dos_earlier_break };
        println!("vector 1b before the probe: {:08x}", earlier);
    }
    // The low bits are Shift, Ctrl and Alt; the high ones are the locks.
    let flags = (peek(0x417), peek(0x418), peek(0x496) & 0x0f);
    println!(
        "keyboard flags: {:02x} {:02x} {:02x}",
        flags.0, flags.1, flags.2
    );
    devices::report();
    memory::report();
}

/// Calls an interrupt that only answers a question.
fn ask(vector: u8, ax: u16) -> Registers {
    let mut registers = Registers::with_ax(ax);
    // SAFETY: each caller names a handler that exists and that answers in registers.
    unsafe { real_mode::int(vector, &mut registers) };
    registers
}
