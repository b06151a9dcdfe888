//! The platform layer of `std` on DOS. `cargo dos setup` adds this folder to a copy of the standard
//! library's source, as `std::sys::pal::dos`.
#![deny(unsafe_op_in_unsafe_fn)]

mod alloc;
pub mod env;
pub mod error;
pub mod fs;
pub mod futex;
pub mod os;
pub mod panic;
pub mod path;
pub mod process;
pub mod runtime;
pub mod stdio;
pub mod thread;
pub mod thread_local;
pub mod time;

use crate::io;

pub unsafe fn init(_: isize, _: *const *const u8, _: u8) {}

pub unsafe fn cleanup() {}

pub fn unsupported<T>() -> io::Result<T> {
    Err(io::Error::UNSUPPORTED_PLATFORM)
}

pub fn abort_internal() -> ! {
    runtime::abort()
}

/// Nobody attacks a hash table here, and with fixed keys it has the same order in every replay.
pub fn hashmap_random_keys() -> (u64, u64) {
    (0, 0)
}
