//! The `test` crate of the DOS targets: what `#[test]` and `rustc --test` expand to.
//!
//! A test program lists its tests, or runs the one whose number is its argument. `cargo-dos` does
//! the rest from the host, so a test that panics, faults or hangs takes no other with it.
#![no_std]
#![feature(lang_items, linkage, never_type, staged_api)]
#![allow(internal_features, unexpected_cfgs)]
#![unstable(feature = "test", issue = "none")]

extern crate alloc;
#[cfg(dos_std)]
extern crate std;

use alloc::{format, string::String};
use core::{fmt::Debug, ptr};

pub use {TestFn::*, TestName::*};

/// Marks a test program, and starts its list. `src/testing/list.rs` reads what follows.
const HEADING: &str = include_str!("heading.txt");

// SAFETY: the runtime defines these, with the same types.
unsafe extern "Rust" {
    safe fn __dos_test_print(text: &str);
    safe fn __dos_test_number() -> Option<usize>;
    safe fn __dos_test_exit(code: u8) -> !;
}

pub enum TestName {
    StaticTestName(&'static str),
}

pub enum TestFn {
    StaticTestFn(fn() -> Result<(), String>),
}

pub enum TestType {
    UnitTest,
    IntegrationTest,
    Unknown,
}

pub enum ShouldPanic {
    No,
    Yes,
    YesWithMessage(&'static str),
}

pub struct TestDesc {
    pub name: TestName,
    pub ignore: bool,
    pub ignore_message: Option<&'static str>,
    pub source_file: &'static str,
    pub start_line: usize,
    pub start_col: usize,
    pub end_line: usize,
    pub end_col: usize,
    pub should_panic: ShouldPanic,
    pub compile_fail: bool,
    pub no_run: bool,
    pub test_type: TestType,
}

pub struct TestDescAndFn {
    pub desc: TestDesc,
    pub testfn: TestFn,
}

/// What a test may return.
#[diagnostic::on_unimplemented(message = "a test on DOS returns `()` or a `Result`")]
pub trait Verdict {
    fn verdict(self) -> Result<(), String>;
}

impl Verdict for () {
    fn verdict(self) -> Result<(), String> {
        Ok(())
    }
}

impl Verdict for ! {
    fn verdict(self) -> Result<(), String> {
        self
    }
}

impl<T: Verdict, E: Debug> Verdict for Result<T, E> {
    fn verdict(self) -> Result<(), String> {
        self.map_err(|error| format!("Error: {error:?}\n"))?.verdict()
    }
}

pub fn assert_test_result(result: impl Verdict) -> Result<(), String> {
    result.verdict()
}

// The linker wrapper tells a test program by this symbol.
#[inline(never)]
pub fn test_main_static(tests: &[&TestDescAndFn]) {
    let Some(number) = __dos_test_number() else {
        __dos_test_print(HEADING);
        return tests.iter().for_each(|test| list(&test.desc));
    };
    let StaticTestFn(test) = tests[number].testfn;
    if let Err(message) = test() {
        __dos_test_print(&message);
        __dos_test_exit(1);
    }
}

/// Prints the name, the reason to ignore and the panic to expect, each as hex or `-`. Plain text
/// would lose what code page 437 lacks.
fn list(test: &TestDesc) {
    let StaticTestName(name) = test.name;
    let reason = test.ignore.then(|| test.ignore_message.unwrap_or(""));
    let panic = match test.should_panic {
        ShouldPanic::No => None,
        ShouldPanic::Yes => Some(""),
        ShouldPanic::YesWithMessage(message) => Some(message),
    };
    let hex = |text: &str| text.bytes().map(|it| format!("{it:02x}")).collect();
    let fields = [Some(name), reason, panic].map(|it| it.map_or(String::from("-"), hex));
    __dos_test_print(&(fields.join(" ") + "\n"));
}

/// The `main` that the compiler writes calls this.
#[cfg(not(dos_std))]
#[lang = "start"]
fn start<T>(main: fn() -> T, _: isize, _: *const *const u8, _: u8) -> isize {
    main();
    0
}

// In real mode, which never has `std`, the runtime is its own handler.
#[cfg(not(any(dos_std, dos_real)))]
#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    // SAFETY: the runtime defines it, with the same type.
    unsafe extern "Rust" {
        safe fn __dos_panic(info: &core::panic::PanicInfo) -> !;
    }
    __dos_panic(info)
}

#[unsafe(no_mangle)]
extern "C" fn __dos_main() -> u8 {
    unsafe extern "C" {
        #[linkage = "extern_weak"]
        safe static main: Option<extern "C" fn(i32, *const *const u8) -> i32>;
    }
    let Some(tests) = main else {
        __dos_test_print(HEADING);
        __dos_test_print("no_main\n");
        return 0;
    };
    tests(0, ptr::null()) as u8
}
