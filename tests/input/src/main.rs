//! Exercises one input device, chosen by the first argument, and prints what it saw.
#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

use alloc::{string::String, vec::Vec};
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use ia32_dos_hal::gameport::{Calibration, JoyButton, Joystick};
use ia32_dos_hal::keyboard::{Key, Keyboard, Layout, dos_layout};
use ia32_dos_hal::vga::{Mode, Vga};
use ia32_dos_hal::{mouse::Mouse, pit::Pit, rtc::Rtc};
use ia32_dos_rt::port::outb;
use ia32_dos_rt::real_mode::{self, Registers, peek, poke};
use ia32_dos_rt::{critical_section, entry, env, idle, memory::DosBuffer, print, println};

entry!(main);

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["type", layout] => typing(Layout::from_code(layout).unwrap()),
        ["layout"] => println!("{}", dos_layout().code()),
        ["ahead"] => typed_ahead(),
        ["keyb", code] => with_keyb(code),
        ["corners"] => corners(),
        ["click"] => click(),
        ["stick"] => stick(),
        ["steady", hz, effort] => steady(hz.parse().unwrap(), effort.parse().unwrap()),
        _ => panic!("unknown arguments"),
    }
}

/// Prints what is typed up to Escape, and the longest poll.
fn typing(layout: Layout) {
    let clock = Rtc::start();
    let mut keyboard = Keyboard::open();
    keyboard.set_layout(layout);
    let (mut text, mut longest) = (String::new(), 0);
    while !keyboard.keys().released(Key::Escape) {
        let start = clock.ticks();
        text.extend(keyboard.poll().typed());
        longest = longest.max(clock.ticks() - start);
        idle();
    }
    println!("{}\n{}", text.as_str(), longest);
}

/// Fills the BIOS's buffer, asks for the layout, and prints it with what the buffer then holds.
fn typed_ahead() {
    let keyboard_service = |ax, ecx| {
        let mut registers = Registers {
            ecx,
            ..Registers::with_ax(ax)
        };
        // SAFETY: these functions touch only the BIOS's own buffer.
        unsafe { real_mode::int(0x16, &mut registers) };
        registers
    };
    (b'a'..=b'o').for_each(|letter| _ = keyboard_service(0x0500, 0x1E00 | u32::from(letter)));
    print!("{} ", dos_layout().code());
    while keyboard_service(0x0100, 0).flags & 0x40 == 0 {
        print!("{}", char::from(keyboard_service(0, 0).eax as u8));
    }
    println!("");
}

/// Stands in for MS-DOS's KEYB, which the emulators lack, by answering its installation check.
fn with_keyb(code: &str) {
    const VECTOR: u32 = 0x2F * 4;
    // push cs; pop es; mov di, 8; mov al, 0FFh; iret
    const ANSWER: [u8; 8] = [0x0E, 0x07, 0xBF, 8, 0, 0xB0, 0xFF, 0xCF];
    let mut resident = DosBuffer::new(32).unwrap();
    resident[..8].copy_from_slice(&ANSWER);
    resident[8 + 0x16..].copy_from_slice(code.as_bytes());
    let set_vector = |bytes: [u8; 4]| {
        for (address, byte) in (VECTOR..).zip(bytes) {
            // SAFETY: both handlers are in memory while the vector points to them.
            unsafe { poke(address, byte) };
        }
    };
    let found = [0, 1, 2, 3].map(|offset| peek(VECTOR + offset));
    critical_section::with(|_| set_vector((u32::from(resident.segment()) << 16).to_le_bytes()));
    let layout = dos_layout();
    critical_section::with(|_| set_vector(found));
    println!("{}", layout.code());
}

/// Prints where the driver stops the pointer in each mode, in its own units, and where `Mouse` does.
fn corners() {
    let mut mouse = Mouse::open().unwrap();
    for mode in [Mode::Vga13h, Mode::X, Mode::Text80x25, Mode::Text80x50] {
        let _vga = Vga::open(mode).unwrap();
        let (width, height) = mode.size();
        mouse.set_area(width, height);
        let mut set = Registers {
            ecx: 5000,
            edx: 5000,
            ..Registers::with_ax(4)
        };
        let mut get = Registers::with_ax(3);
        for registers in [&mut set, &mut get] {
            // SAFETY: neither function takes a buffer.
            unsafe { real_mode::int(0x33, registers) };
        }
        mouse.move_to(5000, 5000);
        let state = mouse.poll();
        println!(
            "{} {} {} {}",
            get.ecx as u16, get.edx as u16, state.x, state.y
        );
    }
}

/// Sends a real driver a click and then a move, in one frame. Prints where each left the pointer.
fn click() {
    let clock = Rtc::start();
    let mut mouse = Mouse::open().unwrap();
    for byte in [[0x09, 0, 0], [0x08, 0, 0], [0x08, 4, 0], [0x08, 4, 0]].concat() {
        // SAFETY: command D3h only fills the controller's output buffer, as the mouse would.
        critical_section::with(|_| unsafe {
            outb(0x64, 0xD3);
            outb(0x60, byte);
        });
        let start = clock.ticks();
        while clock.ticks() - start < 3 {
            idle();
        }
    }
    let state = mouse.poll();
    println!("{} {}", state.pressed_at.0, state.x);
}

/// Prints each press and release of the joystick with its tilt, up to Escape.
fn stick() {
    let _clock = Rtc::start();
    let mut keyboard = Keyboard::open();
    let mut stick = Joystick::open(Calibration::default()).unwrap();
    println!("ready");
    let names = ["A", "B", "C", "D", "Left", "Right", "Up", "Down"];
    while !keyboard.poll().released(Key::Escape) {
        let state = stick.poll();
        for (button, name) in [JoyButton::FIRE, JoyButton::DIRECTIONS]
            .concat()
            .into_iter()
            .zip(names)
        {
            if state.pressed(button) || state.released(button) {
                print!("{}", if state.pressed(button) { '+' } else { '-' });
                println!("{} {} {}", name, state.x, state.y);
            }
        }
        idle();
    }
}

/// Reads a stick at rest for half a second, under a timer whose handler is busy, unless `hz` is 0.
fn steady(hz: u32, effort: u32) {
    static EFFORT: AtomicU32 = AtomicU32::new(0);
    EFFORT.store(effort, Relaxed);
    let work = || (0..EFFORT.load(Relaxed)).for_each(|it| _ = core::hint::black_box(it));
    let _timer = (hz > 0).then(|| Pit::start_with(hz, work));
    let clock = Rtc::start();
    let Some(mut stick) = Joystick::open(Calibration::default()) else {
        return println!("none after {} ticks", clock.ticks());
    };
    let (mut shortest, mut longest, mut tilt) = (u16::MAX, 0, 0);
    while clock.ticks() < 512 {
        let state = *stick.poll();
        tilt |= state.x | state.y;
        for pulse in stick.pulses() {
            (shortest, longest) = (shortest.min(pulse), longest.max(pulse));
        }
    }
    println!("{} {} {}", shortest, longest, tilt);
}
