//! Exercises one driver, chosen by the first argument, and prints what it measured.
#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

mod input;
mod load;
mod sound;
mod timers;
mod video;

use alloc::{string::String, vec::Vec};
use ia32_dos_hal::rtc::Rtc;
use ia32_dos_rt::{entry, env, idle};

entry!(main);

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    let number = |text: &str| text.parse::<u32>().unwrap();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["picture"] => video::picture(false),
        ["picture", "wait"] => video::picture(true),
        ["frames", effort] => video::frames_with_sound(number(effort)),
        ["flips", effort] => video::flips_with_sound(number(effort)),
        ["rows", rows] => video::rows(number(rows)),
        ["timers", hz] => timers::rates(number(hz)),
        ["stopwatch", hz] => timers::stopwatch(number(hz)),
        ["drift", trouble] => timers::drift(trouble),
        ["held"] => timers::held(),
        ["keys"] => input::keys(),
        ["frame", ref bytes @ ..] => input::one_frame(bytes),
        ["stuck"] => input::stuck_modifiers(),
        ["mouse"] => input::mouse(),
        ["packets"] => input::mouse_packets(),
        ["tone", ref settings @ ..] => sound::tone(&settings.join(" ")),
        ["buffer"] => sound::buffer(),
        ["conversion"] => sound::conversion(),
        ["slow"] => sound::slow_source(),
        ["hog", micros] => sound::hog(number(micros)),
        ["fm-hog", micros, rest] => sound::fm_hog(number(micros), number(rest)),
        ["disk"] => load::long_read(),
        ["load"] => load::checksum(),
        _ => panic!("unknown arguments"),
    }
}

/// Lets so many 1024ths of a second pass.
fn sleep(clock: &Rtc, ticks: u32) {
    let start = clock.ticks();
    while clock.ticks() - start < ticks {
        idle();
    }
}
