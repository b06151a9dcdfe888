use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use ia32_dos_hal::{pit::Pit, rtc::Rtc};
use ia32_dos_rt::{println, real_mode::peek_u16};

static CALLS: AtomicU32 = AtomicU32::new(0);

/// Counts for one second by the RTC, with the PIT at `hz` and then back with the BIOS.
pub fn rates(hz: u32) {
    // Both must start again after they have been stopped.
    drop(Rtc::start());
    let clock = Rtc::start();
    let bios_ticks_in_a_second = || {
        let start = peek_u16(0x46C);
        // Not `idle`: QEMU drops clock ticks while it skips over a halt.
        let end = clock.ticks() + 1024;
        while clock.ticks() < end {}
        peek_u16(0x46C).wrapping_sub(start)
    };
    println!("bios before: {}", bios_ticks_in_a_second());
    drop(Pit::start(hz));
    let timer = Pit::start_with(hz, || CALLS.store(CALLS.load(Relaxed) + 1, Relaxed));
    let during = bios_ticks_in_a_second();
    let (ticks, calls) = (timer.ticks(), CALLS.load(Relaxed));
    drop(timer);
    println!(
        "timer: {}\ncalls: {}\nbios during: {}",
        ticks, calls, during
    );
    println!("bios after: {}", bios_ticks_in_a_second());
}

/// Reads the stopwatch without pause for half a second.
pub fn stopwatch(hz: u32) {
    let (clock, timer) = (Rtc::start(), Pit::start(hz));
    crate::sleep(&clock, 2);
    let (end, first) = (clock.ticks() + 512, timer.clocks());
    let (mut last, mut longest) = (first, 0);
    while clock.ticks() < end {
        let now = timer.clocks();
        longest = longest.max(now.wrapping_sub(last));
        last = now;
    }
    println!("clocks: {}\nlongest step: {}", last - first, longest);
}
