//! Spends known shares of its time in known places, for the profiler to find.

use crate::interrupts::bios_ticks;
use core::hint::black_box;
use ia32_dos_rt::idle;
use ia32_dos_rt::irq::{self, Reply};

/// Each round is 5 parts of `tortoise`, 2 of `hare` and 1 of idling, a part being a BIOS tick.
pub fn run() {
    let _hook = irq::hook(0, || {
        spin(black_box(10_000));
        Reply::Chain
    });
    for _ in 0..4 {
        tortoise();
        hare();
        let start = bios_ticks();
        while bios_ticks() == start {
            idle();
        }
    }
}

#[inline(never)]
fn tortoise() {
    let start = bios_ticks();
    while bios_ticks().wrapping_sub(start) < 5 {
        for step in 0..1000 {
            black_box(step);
        }
    }
}

#[inline(never)]
fn hare() {
    let start = bios_ticks();
    while bios_ticks().wrapping_sub(start) < 2 {
        spin(black_box(1000));
    }
}

/// It calls nothing, and so keeps no frame.
#[inline(never)]
fn spin(steps: u32) {
    for step in 0..steps {
        black_box(step);
    }
}
