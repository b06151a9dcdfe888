use crate::sleep;
use ia32_dos_hal::keyboard::{Action, Key, Keyboard, Keys};
use ia32_dos_hal::mouse::{Button, Mouse, MouseState};
use ia32_dos_hal::{rtc::Rtc, vga::Vga};
use ia32_dos_rt::port::{inb, outb};
use ia32_dos_rt::real_mode::{peek, peek_u16};
use ia32_dos_rt::{critical_section, ctrl_c, idle, print, println};

/// Has the 8042 deliver a byte as if the keyboard had sent it.
pub fn inject(byte: u8) {
    deliver(0xD2, byte);
}

fn deliver(command: u8, byte: u8) {
    // SAFETY: commands D2h and D3h only fill the controller's output buffer.
    critical_section::with(|_| unsafe {
        for (port, value) in [(0x64, command), (0x60, byte)] {
            while inb(0x64) & 0x02 != 0 {}
            outb(port, value);
        }
    });
}

fn type_bytes(clock: &Rtc, bytes: impl IntoIterator<Item = u8>) {
    for byte in bytes {
        inject(byte);
        sleep(clock, 3);
    }
}

fn print_events(keys: &Keys) {
    for event in keys.events() {
        let sign = match event.action {
            Action::Press => '+',
            Action::Repeat => '*',
            Action::Release => '-',
        };
        print!("{}{} ", sign, event.key.name());
    }
}

/// Prints what is typed, up to Escape. Repeats depend on the host's speed, and are left out.
pub fn keys() {
    let mut keyboard = Keyboard::open();
    println!("ready");
    while !keyboard.keys().released(Key::Escape) {
        for event in keyboard.poll().events() {
            match event.action {
                Action::Press => print!("+{} ", event.key.name()),
                Action::Release => print!("-{} ", event.key.name()),
                Action::Repeat => {}
            }
        }
        idle();
    }
}

/// Types hexadecimal bytes within one frame, and prints that frame and the next.
pub fn one_frame(bytes: &[&str]) {
    ctrl_c::catch();
    let clock = Rtc::start();
    let mut keyboard = Keyboard::open();
    type_bytes(
        &clock,
        bytes.iter().map(|it| u8::from_str_radix(it, 16).unwrap()),
    );
    for _ in 0..2 {
        let keys = keyboard.poll();
        print_events(keys);
        for test in [Keys::down, Keys::pressed, Keys::released] {
            print!("|");
            for key in Key::ALL.iter().filter(|&&key| test(keys, key)) {
                print!(" {}", key.name());
            }
        }
        println!();
    }
    println!("break: {}", u8::from(ctrl_c::requested()));
}

/// The BIOS sees modifiers go down, and only the driver sees them come up.
pub fn stuck_modifiers() {
    let clock = Rtc::start();
    let held = || u32::from_le_bytes([peek(0x417) & 0xF, peek(0x418), peek(0x496) & 0xF, 0]);
    let waiting = || u8::from(peek_u16(0x41A) != peek_u16(0x41C));
    type_bytes(&clock, [0x1E, 0x9E, 0x2A, 0x1D, 0xE0, 0x38]);
    let before = (held(), waiting());
    let keyboard = Keyboard::open();
    type_bytes(&clock, [0xAA, 0x9D, 0xE0, 0xB8]);
    drop(keyboard);
    println!("held before: {}\nwaiting before: {}", before.0, before.1);
    println!("held after: {}\nwaiting after: {}", held(), waiting());
}

/// Polls the mouse once for each press of Space, up to Escape.
pub fn mouse() {
    let Some(mut mouse) = Mouse::open() else {
        return println!("no mouse");
    };
    let clock = Rtc::start();
    let mut keyboard = Keyboard::open();
    let mut vga = Vga::mode_13h().unwrap();
    vga.pixels().fill(15);
    mouse.set_area(320, 200);
    while !keyboard.poll().pressed(Key::Escape) {
        if keyboard.keys().pressed(Key::Space) {
            // The emulator spaces out the mouse's events.
            sleep(&clock, 100);
            print_mouse(mouse.poll());
        }
        idle();
    }
}

/// Sends a real driver the packets of a PS/2 mouse: a move right and up, then a left click.
pub fn mouse_packets() {
    let clock = Rtc::start();
    let mut mouse = Mouse::open().unwrap();
    for packets in [&[[0x08, 4, 4]; 2], &[[0x09, 0, 0], [0x08, 0, 0]]] {
        for &byte in packets.as_flattened() {
            deliver(0xD3, byte);
            sleep(&clock, 3);
        }
        print_mouse(mouse.poll());
    }
}

fn print_mouse(state: &MouseState) {
    println!(
        "{} {} {} {}",
        state.x, state.y, state.motion.0, state.motion.1
    );
    for button in Button::ALL {
        let flag = |set, letter| if set { letter } else { '.' };
        print!("{}", flag(state.down(button), 'D'));
        print!("{}", flag(state.pressed(button), 'P'));
        print!("{} ", flag(state.released(button), 'R'));
    }
    println!("polled");
}
