//! `std` beside the drivers. The first argument says what to do.

mod speed;

use ia32_dos_hal::{pit::Pit, rtc::Rtc, vga::Vga};
use ia32_dos_rt::{idle, irq, real_mode::peek};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{cell::Cell, env, thread, time::Duration, time::Instant};

fn main() {
    match env::args().nth(1).unwrap_or_default().as_str() {
        "clock" => clock(),
        "atomics" => atomics(),
        "picture" => picture(),
        "speed" => speed::print(),
        _ => {
            thread_local!(static OWN: Cell<u8> = const { Cell::new(0) });
            let _hook = irq::hook(0, || {
                OWN.set(1);
                irq::Reply::Chain
            });
            thread::sleep(Duration::from_secs(1));
        }
    }
}

/// Times 256 of the clock's ticks at each rate of the timer, while another thread works.
fn clock() {
    let clock = Rtc::start();
    let worker = thread::spawn(|| (0..9).for_each(|_| thread::sleep(Duration::from_millis(20))));
    for hz in [None, Some(100), Some(4000)] {
        let _timer = hz.map(Pit::start);
        let end = clock.ticks() + 256;
        let start = Instant::now();
        let (mut last, mut longest) = (start, Duration::ZERO);
        while clock.ticks() < end {
            idle();
            let now = Instant::now();
            (last, longest) = (now, longest.max(now - last));
        }
        println!("{} {}", start.elapsed().as_millis(), longest.as_millis());
    }
    assert!(worker.is_finished());
}

/// Adds to one number from the program and from a handler, and prints how many additions were lost.
fn atomics() {
    static SUM: AtomicU64 = AtomicU64::new(u32::MAX as u64 - 10_000);
    let start = SUM.load(Relaxed);
    let timer = Pit::start_with(5000, || _ = SUM.fetch_add(1 << 40, Relaxed));
    for _ in 0..50_000 {
        SUM.fetch_add(1, Relaxed);
    }
    let read = || (u64::from(timer.ticks()), SUM.load(Relaxed) - start);
    let (ticks, sum) = ia32_dos_rt::critical_section::with(|_| read());
    assert!(ticks > 20);
    println!("{}", ((ticks << 40) + 50_000).abs_diff(sum));
}

/// Prints in a graphics mode, and exits with 0 if that drew nothing and the text shows afterwards.
fn picture() {
    let mut vga = Vga::mode_13h().unwrap();
    println!("printed");
    let is_blank = vga.pixels().iter().all(|&pixel| pixel == 0);
    drop(vga);
    let shown = (0..7).map(|column| peek(0xB8000 + 2 * column));
    std::process::exit(i32::from(!is_blank) + 2 * i32::from(!shown.eq(*b"printed")));
}
