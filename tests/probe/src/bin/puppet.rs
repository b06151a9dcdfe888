//! Does the one thing that its argument names, so that the harness and the probe can be tested.
#![cfg_attr(target_os = "none", no_std, no_main)]

use ia32_dos_rt::{
    ExitCode, env, eprintln, fs, port, println,
    real_mode::{self, Registers, peek, peek_u16},
};

ia32_dos_rt::entry!(main);

const ALT_Q: u16 = 0x1000;

fn main() -> ExitCode {
    let mut args = env::args().skip(1);
    match args.next().as_deref().unwrap_or_default() {
        "echo" => {
            args.for_each(|arg| println!("[{}]", arg.as_str()));
            eprintln!("done");
            return ExitCode::from(42);
        }
        "move" => {
            let bytes = fs::read("DATA\\OLD.TXT").unwrap();
            fs::write("NEW.TXT", &bytes).unwrap();
            fs::remove_file("DATA\\OLD.TXT").unwrap();
        }
        "show" => show(),
        "beep" => beep(),
        "vector" => poke(0x66 * 4, !peek(0x66 * 4)),
        "shift" => poke(0x417, 1),
        "mask" => send(&[(0x21, read(0x21) ^ 0x10)]),
        "rate" => send(&[(0x43, 0x36), (0x40, 0), (0x40, 0x80)]),
        "rtc" => send(&[(0x70, 0x0a), (0x71, 0x2f)]),
        "video" => _ = call(0x10, 0x13),
        "palette" => send(&[(0x3c8, 1), (0x3c9, 9), (0x3c9, 9), (0x3c9, 9)]),
        "a20" => send(&[(0x92, read(0x92) & !1 ^ 2)]),
        "dma" => play_for_ever(),
        "resident" => stay_resident(),
        _ => return ExitCode::FAILURE,
    }
    ExitCode::SUCCESS
}

/// Shows a white dot on red, and prints each key and click until Alt+Q.
fn show() {
    call(0x10, 0x13);
    (0..64_000).for_each(|offset| poke(0xa_0000 + offset, 4));
    poke(0xa_0000 + 20 * 320 + 10, 15);
    call(0x33, 0);
    println!("ready");
    loop {
        // Each press of the left button is counted, however short.
        let presses = call(0x33, 5);
        if presses.ebx as u16 != 0 {
            println!("click {} {}", presses.ecx as u16 / 2, presses.edx as u16);
        }
        if peek_u16(0x41a) != peek_u16(0x41c) {
            let key = call(0x16, 0).eax as u16;
            println!("key {:04x}", key);
            if key == ALT_Q {
                break;
            }
        }
    }
    call(0x10, 3);
}

/// Half a second of 440 Hz.
fn beep() {
    let [low, high] = 2712_u16.to_le_bytes();
    let quiet = read(0x61);
    send(&[(0x43, 0xb6), (0x42, low), (0x42, high), (0x61, quiet | 3)]);
    let start = peek(0x46c);
    while peek(0x46c).wrapping_sub(start) < 10 {}
    send(&[(0x61, quiet)]);
}

/// Has the Sound Blaster play the first 64 KB of memory over and over.
fn play_for_ever() {
    send(&[
        (0x0a, 5),
        (0x0c, 0),
        (0x0b, 0x59),
        (0x83, 0),
        (2, 0),
        (2, 0),
    ]);
    send(&[(3, 0xff), (3, 0xff), (0x0a, 1)]);
    for byte in [0xd1, 0x40, 0x9c, 0x48, 0xff, 0xff, 0x1c] {
        while read(0x22c) & 0x80 != 0 {}
        send(&[(0x22c, byte)]);
    }
}

fn stay_resident() {
    let mut registers = Registers::with_ax(0x3100);
    registers.edx = 0x1000;
    // SAFETY: the program ends here.
    unsafe { real_mode::int(0x21, &mut registers) };
}

fn call(vector: u8, ax: u16) -> Registers {
    let mut registers = Registers::with_ax(ax);
    // SAFETY: no call here touches this program's memory.
    unsafe { real_mode::int(vector, &mut registers) };
    registers
}

fn poke(address: u32, value: u8) {
    // SAFETY: no address here is in this program's memory.
    unsafe { real_mode::poke(address, value) }
}

fn read(port: u16) -> u8 {
    // SAFETY: no read here starts a transfer.
    unsafe { port::inb(port) }
}

fn send(writes: &[(u16, u8)]) {
    for &(port, value) in writes {
        // SAFETY: the only transfer that these start reads memory.
        unsafe { port::outb(port, value) };
    }
}
