//! Golden pictures and printing, for tests on DOS and on the host alike.

#[doc(inline)]
pub use crate::__test_println as println;
pub use mode13_platform::headless::assert_picture;

/// Prints a line that is shown if the test fails, with the formats of `format!`.
#[doc(hidden)]
#[macro_export]
macro_rules! __test_println {
    () => { $crate::testing::print_line(format_args!("")) };
    ($($format:tt)*) => { $crate::testing::print_line(format_args!($($format)*)) };
}

#[doc(hidden)]
pub fn print_line(line: core::fmt::Arguments) {
    #[cfg(not(target_os = "none"))]
    std::println!("{line}");
    #[cfg(target_os = "none")]
    core::fmt::write(&mut ia32_dos_rt::io::stdout(), format_args!("{line}\n")).ok();
}
