//! What the `test` crates of the DOS targets need. Other programs link none of it.

use crate::real_mode::{peek, segment_start};
use crate::{io, process, sys};
use core::fmt::Write;

#[unsafe(no_mangle)]
fn __dos_test_print(text: &str) {
    let _ = io::stdout().write_str(text);
}

/// The number, if the command line is `@` and a number.
#[unsafe(no_mangle)]
fn __dos_test_number() -> Option<usize> {
    let tail = segment_start(sys::resident().psp) + 0x80;
    let mut text = (1..=u32::from(peek(tail))).map(|index| peek(tail + index));
    text.find(|&byte| byte != b' ')
        .filter(|&byte| byte == b'@')?;
    let digits = text.take_while(u8::is_ascii_digit).take(9);
    let digits = digits.map(|digit| usize::from(digit - b'0'));
    digits.reduce(|number, digit| number * 10 + digit)
}

#[unsafe(no_mangle)]
fn __dos_test_exit(code: u8) -> ! {
    process::exit(code)
}
