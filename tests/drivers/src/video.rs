use ia32_dos_hal::vga::{Mode, Vga, WIDTH};
use ia32_dos_hal::{keyboard::Keyboard, rtc::Rtc};
use ia32_dos_rt::println;
use ia32_dos_rt::real_mode::{self, Registers, peek, peek_u16};

/// Shows every colour, and times 35 frames.
pub fn picture(until_key: bool) {
    let clock = Rtc::start();
    let mut keyboard = Keyboard::open();
    let mut vga = Vga::mode_13h().unwrap();
    let colors: [_; 256] = core::array::from_fn(|i| [i as u8, !(i as u8), (i * 4) as u8]);
    vga.set_palette(0, &colors[..100]);
    // Too many, of which the last must not wrap around.
    vga.set_palette(100, &[&colors[100..], &[[255; 3]; 9]].concat());
    for (y, row) in vga.pixels().chunks_mut(WIDTH).enumerate() {
        for (x, pixel) in row.iter_mut().enumerate() {
            *pixel = (x + 3 * y) as u8;
        }
    }
    settle(&mut vga);
    let start = clock.ticks();
    (0..35).for_each(|_| vga.wait_for_retrace());
    let ticks = clock.ticks() - start;
    while until_key && !keyboard.poll().any_pressed() {}
    drop(vga);
    println!("ticks: {}", ticks);
}

/// Times 70 frames while the card's interrupt takes milliseconds.
pub fn frames_with_sound(effort: u32) {
    with_sound(Mode::Vga13h, Vga::wait_for_retrace, effort);
}

/// Times 70 flips of Mode X, likewise.
pub fn flips_with_sound(effort: u32) {
    with_sound(Mode::X, Vga::flip, effort);
}

fn with_sound(mode: Mode, frame: fn(&mut Vga), effort: u32) {
    let clock = Rtc::start();
    let mut vga = Vga::open(mode).unwrap();
    let _playback = crate::sound::start(effort);
    settle(&mut vga);
    let start = clock.ticks();
    (0..70).for_each(|_| frame(&mut vga));
    println!("ticks: {}", clock.ticks() - start);
}

/// An emulator restarts the picture a little after the mode is set.
fn settle(vga: &mut Vga) {
    (0..8).for_each(|_| vga.wait_for_retrace());
}

/// Goes to each mode and back from a text mode of so many rows.
pub fn rows(rows: u32) {
    let (scan_lines, font) = match rows {
        28 => (0x1202, 0x1111),
        43 => (0x1201, 0x1112),
        _ => (0x1202, 0x1112),
    };
    bios(scan_lines, 0x30);
    bios(0x0003, 0);
    bios(font, 0);
    let screen = || (peek(0x449), peek(0x484) + 1, peek_u16(0x460));
    let before = screen();
    let afters = [Mode::Vga13h, Mode::X, Mode::Text80x25, Mode::Text80x50].map(|mode| {
        drop(Vga::open(mode).unwrap());
        screen()
    });
    bios(0x1202, 0x30);
    bios(0x0003, 0);
    assert_eq!(afters, [before; 4]);
    println!("rows: {}", before.1);
}

fn bios(ax: u16, ebx: u32) {
    let mut registers = Registers {
        ebx,
        ..Registers::with_ax(ax)
    };
    // SAFETY: setting a mode or a font takes no buffer.
    unsafe { real_mode::int(0x10, &mut registers) };
}
