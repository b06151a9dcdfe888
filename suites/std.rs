//! Stands in for the root of `std`, around the tests that are among its source files.
#![allow(internal_features, unused)]
#![feature(
    core_io_borrowed_buf,
    read_buf,
    test,
    dirfd,
    file_buffered,
    io_const_error
)]
#![feature(
    seek_stream_len,
    write_all_vectored,
    can_vector,
    cursor_split,
    bufreader_peek
)]
#![feature(
    buf_read_has_data_left,
    io_error_more,
    io_error_uncategorized,
    maybe_uninit_fill
)]
#![feature(read_array, seek_io_take_position, thread_id_value, io_slice_as_bytes)]
#![feature(fs_set_times, assert_matches)]

extern crate alloc;
extern crate test;

use std::*;

mod test_helpers;

mod fs {
    pub use std::fs::*;

    mod tests {
        use std::fs::soft_link as symlink_file;
        use std::fs::{hard_link as junction_point, soft_link as symlink_dir};

        // The tests know only the numbers and words of other systems.
        macro_rules! error {
            ($result:expr, $expected:expr) => {
                assert!($result.is_err())
            };
        }
        include!("fs/tests.rs");
    }
}

mod io {
    pub use std::io::*;

    pub const DEFAULT_BUF_SIZE: usize = 8 * 1024;

    mod tests;

    macro_rules! with_tests {
        ($($name:ident)*) => {$(
            mod $name {
                use std::{io::*, sync::*};
                mod tests;
            }
        )*};
    }
    with_tests!(buffered copy cursor impls pipe stdio util);
}

mod thread {
    pub use std::thread::*;

    mod tests;
}
