//! What the runtime exports, from `src/std_support` in `ia32-dos-rt`. The two must match.
//!
//! Nothing that owns memory crosses, since a program may have an allocator of its own.

use crate::alloc::Layout;
use crate::time::Duration;

/// The error is a DOS error number.
pub type Result<T = ()> = core::result::Result<T, u16>;
pub type Text<'a> = &'a mut dyn FnMut(&str);

#[repr(C)]
#[derive(Debug)]
pub struct File {
    pub handle: u16,
    is_dirty: bool,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Entry {
    /// Seconds since 1970, in local time.
    pub modified: u64,
    pub size: u32,
    pub attributes: u16,
}

macro_rules! import {
    ($($safety:ident fn $name:ident($($argument:tt)*) $(-> $result:ty)?;)*) => {
        unsafe extern "Rust" {
            $(
                #[link_name = concat!("__dos_", stringify!($name))]
                pub $safety fn $name($($argument)*) $(-> $result)?;
            )*
        }
    };
}

import! {
    unsafe fn alloc(layout: Layout) -> *mut u8;
    unsafe fn dealloc(block: *mut u8, layout: Layout);
    unsafe fn realloc(block: *mut u8, layout: Layout, size: usize) -> *mut u8;

    safe fn exit(code: u8) -> !;
    safe fn abort() -> !;
    safe fn report(text: &str);
    safe fn backtrace(text: Text<'_>);
    safe fn in_handler() -> bool;
    safe fn panic(info: &core::panic::PanicInfo<'_>) -> !;
    safe fn error_text(code: u16, text: Text<'_>);

    safe fn args(arg: Text<'_>);
    safe fn vars(var: &mut dyn FnMut(&str, &str));
    safe fn process_id() -> u16;
    safe fn run(path: &str, tail: &str, vars: &str, handles: [u16; 3]) -> Result<u8>;

    safe fn uptime() -> Duration;
    safe fn local_time() -> u64;

    safe fn is_terminal(handle: u16) -> bool;
    safe fn print(handle: u16, text: &str);
    safe fn read_line(line: Text<'_>) -> Result;
    safe fn read(handle: u16, into: &mut [u8]) -> Result<usize>;
    safe fn write(handle: u16, bytes: &[u8]) -> Result<usize>;

    safe fn open(path: &str, can_write: bool) -> Result<File>;
    safe fn create(path: &str, must_be_new: bool) -> Result<File>;
    safe fn duplicate(file: &File) -> Result<File>;
    safe fn close(file: File);
    unsafe fn read_file(file: &File, most: usize, keep: &mut dyn FnMut(&[u8])) -> Result;
    safe fn write_file(file: &mut File, bytes: &[u8], has_moved: bool) -> Result<usize>;
    safe fn commit(file: &mut File) -> Result;
    safe fn seek(file: &mut File, from: u8, offset: i64) -> Result<u64>;
    safe fn set_len(file: &mut File, len: u64) -> Result;
    safe fn file_entry(file: &mut File) -> Result<Entry>;
    safe fn set_modified(file: &mut File, time: u64) -> Result;

    safe fn attributes(path: &str) -> Result<u16>;
    safe fn set_attributes(path: &str, attributes: u16) -> Result;
    safe fn find(folder: &str, name: Option<&str>, found: &mut dyn FnMut(&str, Entry)) -> Result;
    safe fn remove_file(path: &str) -> Result;
    safe fn rename(from: &str, to: &str) -> Result;
    safe fn create_dir(path: &str) -> Result;
    safe fn remove_dir(path: &str) -> Result;
    safe fn set_current_dir(path: &str) -> Result;
    safe fn current_dir(drive: Option<u8>, path: Text<'_>) -> Result;

    unsafe fn spawn(stack_size: usize, start: unsafe fn(*mut ()), argument: *mut ()) -> bool;
    safe fn yield_now();
    safe fn wait(is_over: &dyn Fn() -> bool, limit: Option<Duration>) -> bool;
    safe fn thread_data() -> *mut *mut ();
}
