use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use ia32_dos_hal::sound_blaster::{Settings, SoundBlaster, Source};
use ia32_dos_hal::speaker::{Speaker, Tone};
use ia32_dos_hal::{pit::Pit, rtc::Rtc};
use ia32_dos_rt::real_mode::{self, Registers, peek_u16};
use ia32_dos_rt::{critical_section, port, print, println};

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
    let timer = Pit::start_with(hz, count_call);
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

/// Times 55 ticks of the BIOS, and a rest on the speaker, while something troubles the clock.
pub fn drift(trouble: &str) {
    let clock = Rtc::start();
    let mut speaker = Speaker::open(&clock);
    let _playback = (trouble == "sound").then(|| crate::sound::start(0));
    let _timer = (trouble == "timer").then(|| Pit::start(700));
    let bios_ticks = || critical_section::with(|_| peek_u16(0x46C));
    let first = bios_ticks().wrapping_add(1);
    while bios_ticks() != first {}
    let start = clock.ticks();
    speaker.play(&[Tone::rest(1000), Tone::rest(1000)]);
    let (mut rest, mut last, mut longest_step) = (0, start, 0);
    for tick in 1..=55 {
        match (trouble, tick) {
            ("blackouts", ..55) => critical_section::with(|_| read_ports(20_000)),
            ("wait", ..55) => bios_wait(),
            ("stopped", 10 | 30) => stop_periodic_interrupt(),
            _ => {}
        }
        while bios_ticks().wrapping_sub(first) < tick {
            let now = clock.ticks();
            (last, longest_step) = (now, longest_step.max(now.wrapping_sub(last)));
            if speaker.is_playing() {
                rest = now - start;
            }
        }
    }
    println!("ticks: {}\nrest: {}", clock.ticks() - start, rest);
    println!("longest step: {}", longest_step);
}

/// Takes about a microsecond for each.
fn read_ports(count: u32) {
    // SAFETY: reading the speaker's switches changes nothing.
    (0..count).for_each(|_| _ = unsafe { port::inb(0x61) });
}

/// As an AT's BIOS lets a floppy's head settle.
fn bios_wait() {
    let mut registers = Registers {
        edx: 15_000,
        ..Registers::with_ax(0x8600)
    };
    // SAFETY: it only waits.
    unsafe { real_mode::int(0x15, &mut registers) };
}

/// As a BIOS does at the end of a wait.
fn stop_periodic_interrupt() {
    // SAFETY: the clock's registers reach no memory.
    critical_section::with(|_| unsafe {
        port::outb(0x70, 0x0B);
        port::outb(0x71, 0x02);
    });
}

/// Calls DOS for a quarter of a second with the card's source lent out, and counts handlers' runs.
pub fn held() {
    struct Counter;
    impl Source for Counter {
        fn fill(&mut self, frames: &mut [[i16; 2]]) -> bool {
            count_call();
            frames.fill([0; 2]);
            false
        }
    }
    let card = SoundBlaster::open(Settings::from_environment().unwrap()).unwrap();
    let mut playback = card.play(22_050, |_| Counter).unwrap();
    let clock = Rtc::start();
    let timer = Pit::start_with(1000, count_call);
    let runs = || CALLS.load(Relaxed) + clock.ticks() + timer.ticks();
    let (during, blocks) = playback.with(|_| {
        let (before, start) = (runs(), peek_u16(0x46C));
        for _ in 0..200 {
            read_ports(1200);
            print!(" ");
        }
        println!("\nbios: {}", peek_u16(0x46C).wrapping_sub(start));
        (runs() - before, CALLS.load(Relaxed))
    });
    drop(timer);
    crate::sleep(&clock, 200);
    let after = CALLS.load(Relaxed) - blocks;
    println!("during: {}\nafter: {}", during, after);
}

fn count_call() {
    CALLS.store(CALLS.load(Relaxed) + 1, Relaxed);
}
