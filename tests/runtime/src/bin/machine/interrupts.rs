//! Handlers on the BIOS's own timer tick.

use core::hint::black_box;
use core::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use ia32_dos_rt::irq::{self, Reply};
use ia32_dos_rt::real_mode::{self, Registers};
use ia32_dos_rt::{critical_section, fs::File, idle, io::Error, println};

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

/// Stays in real mode for that many timer ticks, as a slow disk call does.
pub fn wait_in_real_mode(ticks: u8) {
    // sti; again: hlt; loop again; iret
    const ROUTINE: [u8; 5] = [0xFB, 0xF4, 0xE2, 0xFD, 0xCF];
    const VECTOR: u8 = 0x61;
    // The BIOS sets this area aside for programs.
    const ADDRESS: u32 = 0x4F0;
    let place = |address: u32, bytes: &[u8]| {
        // SAFETY: nothing else uses that area or that vector.
        (address..)
            .zip(bytes)
            .for_each(|(at, &byte)| unsafe { real_mode::poke(at, byte) });
    };
    let vector_address = u32::from(VECTOR) * 4;
    let earlier = [0, 1, 2, 3].map(|index| real_mode::peek(vector_address + index));
    let _restore = ia32_dos_rt::at_exit(
        |earlier| {
            for (at, byte) in (u32::from(VECTOR) * 4..).zip(earlier.to_le_bytes()) {
                // SAFETY: this is what the vector held.
                unsafe { real_mode::poke(at, byte) };
            }
        },
        u32::from_le_bytes(earlier),
    );
    place(ADDRESS, &ROUTINE);
    place(vector_address, &ADDRESS.to_le_bytes());
    let mut registers = Registers {
        ecx: ticks.into(),
        ..Registers::default()
    };
    // SAFETY: the routine only waits.
    unsafe { real_mode::int(VECTOR, &mut registers) };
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
        assert_eq!(TICKS.load(Relaxed), before);
    });
    drop(hook);
    let (before, start) = (TICKS.load(Relaxed), bios_ticks());
    while bios_ticks().wrapping_sub(start) < 2 {}
    assert_eq!(TICKS.load(Relaxed), before);
}
