//! Small real-mode routines that stand in for a BIOS or a driver.

use crate::interrupts::bios_ticks;
use ia32_dos_rt::real_mode::{self, Registers, peek};
use ia32_dos_rt::{Undo, at_exit, idle, port, println};

/// The BIOS sets these 16 bytes aside for programs.
const ADDRESS: u32 = 0x4F0;
const SPARE_VECTOR: u8 = 0x61;

fn place(address: u32, bytes: &[u8]) {
    for (at, &byte) in (address..).zip(bytes) {
        // SAFETY: callers write only to that area, and to a vector that they then restore.
        unsafe { real_mode::poke(at, byte) };
    }
}

/// Makes `routine` the real-mode handler of a vector, until the result is dropped.
fn install<const VECTOR: u8>(routine: &[u8]) -> Undo {
    let earlier = [0, 1, 2, 3].map(|index| peek(u32::from(VECTOR) * 4 + index));
    let restore = |earlier: u32| place(u32::from(VECTOR) * 4, &earlier.to_le_bytes());
    let undo = at_exit(restore, u32::from_le_bytes(earlier));
    place(ADDRESS, routine);
    place(u32::from(VECTOR) * 4, &ADDRESS.to_le_bytes());
    undo
}

fn call(routine: &[u8], ecx: u32) {
    let _installed = install::<SPARE_VECTOR>(routine);
    let mut registers = Registers {
        ecx,
        ..Registers::default()
    };
    // SAFETY: none of the routines below writes to memory.
    unsafe { real_mode::int(SPARE_VECTOR, &mut registers) };
}

/// Stays in real mode for that many interrupts, as a slow disk call does.
pub fn wait_in_real_mode(interrupts: u8) {
    // sti; again: hlt; loop again; iret
    call(&[0xFB, 0xF4, 0xE2, 0xFD, 0xCF], interrupts.into());
}

/// Closes A20 as a BIOS's block move does, and then waits for that many interrupts.
pub fn close_a20(interrupts: u8) {
    // in al, 92h; and al, 0FCh; out 92h, al; sti; jcxz end; again: hlt; loop again; end: iret
    let routine = [
        0xE4, 0x92, 0x24, 0xFC, 0xE6, 0x92, 0xFB, 0xE3, 0x03, 0xF4, 0xE2, 0xFD, 0xCF,
    ];
    call(&routine, interrupts.into());
}

/// Has QEMU's IB700 watchdog raise an NMI during each way of waiting, and prints real mode's count.
pub fn count_nmis() {
    const COUNT: u32 = ADDRESS + 6;
    const START_WATCHDOG: u16 = 0x443;
    const TWO_SECONDS: u8 = 0x0E;
    // inc byte cs:[COUNT]; iret; COUNT: 0
    let _installed = install::<2>(&[0x2E, 0xFE, 0x06, 0xF6, 0x04, 0xCF, 0]);
    let waits: [fn(); 2] = [|| (), idle];
    for wait in waits {
        // SAFETY: the watchdog only raises an NMI.
        unsafe { port::outb(START_WATCHDOG, TWO_SECONDS) };
        let start = bios_ticks();
        while bios_ticks().wrapping_sub(start) < 40 {
            wait();
        }
        println!("{}", peek(COUNT));
    }
}
