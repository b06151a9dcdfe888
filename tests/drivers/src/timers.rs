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
        crate::sleep(&clock, 1024);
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
