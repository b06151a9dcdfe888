//! The `test` crate of a target without `std`, where Rust's own cannot be built.
#![no_std]
#![feature(lang_items, linkage, never_type, staged_api)]
#![allow(internal_features, unexpected_cfgs)]
#![unstable(feature = "test", issue = "none")]

extern crate alloc;

mod runner;

use alloc::{format, string::String};
use core::fmt::Debug;

pub use {TestFn::*, TestName::*};

pub enum TestName {
    StaticTestName(&'static str),
}

impl TestName {
    fn as_slice(&self) -> &str {
        let StaticTestName(name) = self;
        name
    }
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
        self.map_err(|error| format!("Error: {error:?}\n"))?
            .verdict()
    }
}

pub fn assert_test_result(result: impl Verdict) -> Result<(), String> {
    result.verdict()
}

// The linker wrapper tells a test program by this symbol.
#[inline(never)]
pub fn test_main_static(tests: &[&TestDescAndFn]) {
    let Some(test) = runner::chosen(tests) else {
        return runner::print("Run these tests with `cargo test`.\n");
    };
    let StaticTestFn(test) = test.testfn;
    if let Err(message) = test() {
        runner::print(&message);
        runner::exit(runner::FAILED);
    }
}

/// The `main` that the compiler writes calls this.
#[lang = "start"]
fn start<T>(main: fn() -> T, _: isize, _: *const *const u8, _: u8) -> isize {
    main();
    0
}

// In real mode, which never has `std`, the runtime is its own handler.
#[cfg(not(dos_real))]
#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    // SAFETY: the runtime defines it, with the same type.
    unsafe extern "Rust" {
        safe fn __dos_panic(info: &core::panic::PanicInfo) -> !;
    }
    __dos_panic(info)
}
