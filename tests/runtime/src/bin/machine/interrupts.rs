//! Handlers on the BIOS's own timer tick.

use crate::firmware::{close_a20, wait_in_real_mode};
use core::hint::black_box;
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use ia32_dos_rt::irq::{self, Reply};
use ia32_dos_rt::{critical_section, fs::File, idle, io::Error, println, real_mode};

static TICKS: AtomicU32 = AtomicU32::new(0);
static DOS_REFUSED: AtomicBool = AtomicBool::new(false);

fn count() -> Reply {
    // A 386 faults on the byte swap, and has it emulated, even here.
    let swapped = black_box(TICKS.load(Relaxed).swap_bytes());
    TICKS.store(swapped.swap_bytes() + 1, Relaxed);
    DOS_REFUSED.store(File::open("NUL").err() == Some(Error::InHandler), Relaxed);
    Reply::Chain
}

pub fn bios_ticks() -> u16 {
    critical_section::with(|_| real_mode::peek_u16(0x46C))
}

/// Prints the handler's count and the BIOS's, over the same time, for each way of waiting.
pub fn check() {
    let hook = irq::hook(0, count);
    let waits: [fn(); 3] = [idle, || (), || wait_in_real_mode(2)];
    for wait in waits {
        let read = || critical_section::with(|_| (TICKS.load(Relaxed), bios_ticks()));
        let start = read();
        while TICKS.load(Relaxed) < start.0 + 4 {
            wait();
        }
        let end = read();
        println!("{} {}", end.0 - start.0, end.1.wrapping_sub(start.1));
    }
    assert!(DOS_REFUSED.load(Relaxed));

    critical_section::with(|_| {
        let before = TICKS.load(Relaxed);
        // Several ticks' worth.
        (0..1_000_000).for_each(|index| _ = black_box(index));
        // Real mode turns interrupts on, and a disk call may need the BIOS's ticks to end.
        let start = bios_ticks();
        while bios_ticks().wrapping_sub(start) < 3 {
            wait_in_real_mode(1);
        }
        assert_eq!(TICKS.load(Relaxed), before);
    });
    drop(hook);
    let (before, start) = (TICKS.load(Relaxed), bios_ticks());
    while bios_ticks().wrapping_sub(start) < 2 {}
    assert_eq!(TICKS.load(Relaxed), before);
}

/// Goes on, and handles interrupts, with A20 closed behind its back. Every megabyte is in use.
pub fn without_a20() {
    let memory = black_box(alloc::vec![7_u8; 3 << 20]);
    let _hook = irq::hook(0, count);
    close_a20(0);
    close_a20(3);
    let is_whole = memory.iter().step_by(4096).all(|&byte| byte == 7);
    println!("{} {}", is_whole, TICKS.load(Relaxed) > 0);
}
