//! What `std` calls. Its side is `crates/cargo-dos/std/dos/runtime.rs`, and the two must match.
//!
//! A program without `std` links none of this.

/// Defines functions under the names by which `std` knows them.
macro_rules! export {
    ($($(#[$meta:meta])* $(unsafe $(@$unsafe:tt)?)? fn $name:ident($($arguments:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        $(#[$meta])*
        #[unsafe(export_name = concat!("__dos_", stringify!($name)))]
        $(unsafe $($unsafe)?)? fn $name($($arguments)*) $(-> $result)? $body
    )*};
}

pub mod child;
mod files;
mod paths;
mod random;

use crate::heap::ALLOCATOR;
use crate::io::{self, Error, TextWriter};
use crate::time::{self, DateTime};
use crate::{dos, env, process, report, sys, thread};
use core::alloc::{GlobalAlloc, Layout};
use core::{fmt::Write, time::Duration};

/// The error is a DOS error number.
type Result<T = ()> = core::result::Result<T, u16>;
type Text<'a> = &'a mut dyn FnMut(&str);

/// Those that DOS has no number for take the one that Windows gave them.
const ERRORS: [(Error, u16); 13] = [
    (Error::NotFound, 2),
    (Error::TooManyOpenFiles, 4),
    (Error::AccessDenied, 5),
    (Error::OutOfMemory, 8),
    (Error::WriteProtected, 19),
    (Error::NotReady, 21),
    (Error::BadDisk, 23),
    (Error::DiskFull, 39),
    (Error::InHandler, 50),
    (Error::AlreadyExists, 80),
    (Error::OutOfRange, 87),
    (Error::Interrupted, 95),
    (Error::InvalidName, 123),
];

#[inline(never)]
fn number(error: Error) -> u16 {
    match error {
        Error::Other(number) => number,
        _ => (ERRORS.iter().find(|(own, _)| *own == error)).map_or(0, |&(_, number)| number),
    }
}

/// Runs `call`, and gives its error as a number.
fn numbered<T>(call: impl FnOnce() -> io::Result<T>) -> Result<T> {
    call().map_err(number)
}

export! {
    /// # Safety
    /// As for [`GlobalAlloc`], like the next two.
    unsafe fn alloc(layout: Layout) -> *mut u8 {
        // SAFETY: passed on to the caller.
        unsafe { ALLOCATOR.alloc(layout) }
    }

    unsafe fn dealloc(block: *mut u8, layout: Layout) {
        // SAFETY: passed on to the caller.
        unsafe { ALLOCATOR.dealloc(block, layout) }
    }

    unsafe fn realloc(block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: passed on to the caller.
        unsafe { ALLOCATOR.realloc(block, layout, size) }
    }

    fn exit(code: u8) -> ! {
        process::exit(code)
    }

    fn abort() -> ! {
        sys::disable_interrupts();
        if report::is_empty() {
            report::Report.text("aborted\n");
        }
        report::exit_panicked()
    }

    fn report(text: &str) {
        report::Report.text(text);
    }

    fn backtrace(text: Text) {
        report::take_backtrace(text);
    }

    fn in_handler() -> bool {
        sys::in_handler()
    }

    fn error_text(code: u16, text: Text) {
        let known = ERRORS.iter().find(|&&(_, number)| number == code);
        text(known.map_or("DOS refused", |(error, _)| error.describe()));
    }

    fn args(arg: Text) {
        env::args().for_each(|text| arg(&text));
    }

    fn vars(var: &mut dyn FnMut(&str, &str)) {
        env::vars().for_each(|(name, value)| var(&name, &value));
    }

    fn process_id() -> u16 {
        sys::resident().psp
    }

    fn uptime() -> Duration {
        time::uptime()
    }

    /// Milliseconds since 1970.
    fn local_time() -> u64 {
        let now = DateTime::now().expect("an interrupt handler asked DOS for the time");
        now.seconds_since_1970() * 1000 + u64::from(now.hundredths) * 10
    }

    fn is_terminal(handle: u16) -> bool {
        io::is_terminal(handle)
    }

    fn print(handle: u16, text: &str) {
        let _ = TextWriter::new(handle).write_str(text);
    }

    fn read_line(line: Text) -> Result {
        numbered(io::read_line).map(|text| text.iter().for_each(|text| line(text)))
    }

    /// Reading is where a thread that loads something gives the others their turns.
    fn read(handle: u16, into: &mut [u8]) -> Result<usize> {
        thread::yield_now();
        // Some FreeDOS kernels never come to its end.
        if handle == 0 && io::is_nul(handle) {
            return Ok(0);
        }
        numbered(|| dos::read(handle, into))
    }

    fn write(handle: u16, bytes: &[u8]) -> Result<usize> {
        numbered(|| io::write_to(handle, bytes))
    }

    /// # Safety
    /// `start` must be safe to call with `argument`, on another thread.
    unsafe fn spawn(stack_size: usize, start: unsafe fn(*mut ()), argument: *mut ()) -> bool {
        // SAFETY: passed on to the caller.
        unsafe { thread::spawn(stack_size, start, argument) }
    }

    fn yield_now() {
        thread::yield_now();
    }

    fn wait(is_over: &dyn Fn() -> bool, limit: Option<Duration>) -> bool {
        thread::wait(is_over, limit)
    }

    fn thread_data() -> *mut *mut () {
        assert!(!sys::in_handler(), "an interrupt handler used a thread-local");
        thread::DATA.as_ptr()
    }
}
