//! Polling each input device. A device that the machine lacks gets no line.

use benchmarks::cases::Bench;
use core::hint::black_box;
use ia32_dos_hal::gameport::{Calibration, Joystick};
use ia32_dos_hal::keyboard::{Key, Keyboard, Keys};
use ia32_dos_hal::{mouse::Mouse, rtc::Rtc};

const POLLS: u32 = 100;
/// A frame of mode 13h, in ticks of the real-time clock.
const FRAME_TICKS: u32 = 15;
const FRAMES: u32 = 8;

pub fn more(bench: &mut Bench) {
    let mut keyboard = Keyboard::open();
    let mut keys = Keys::new();
    repeat(bench, "keyboard poll", || {
        keys.clone_from(black_box(keyboard.poll()))
    });
    drop(keyboard);
    repeat(bench, "key typed", || {
        keys.record(black_box(Key::A), true);
        black_box(keys.typed().next());
        keys.next_frame();
    });
    if let Some(mut mouse) = Mouse::open() {
        repeat(bench, "mouse poll", || _ = black_box(mouse.poll()));
    }
    if let Some(mut stick) = Joystick::open(Calibration::default()) {
        let clock = Rtc::start();
        let frames = (0..FRAMES).map(|_| {
            let start = clock.ticks();
            while clock.ticks() - start < FRAME_TICKS {
                ia32_dos_rt::idle();
            }
            bench.watch.time(|| _ = black_box(stick.poll()))
        });
        let cycles = frames.sum::<u32>() / FRAMES;
        bench.note("joystick poll", cycles, 0);
    }
}

fn repeat(bench: &mut Bench, name: &str, mut poll: impl FnMut()) {
    let cycles = bench.time(POLLS, |_| (0..POLLS).for_each(|_| poll()));
    bench.note(name, cycles, 0);
}
