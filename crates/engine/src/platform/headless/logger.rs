//! Keeps each thread's log apart.

use super::base;
use alloc::{string::String, string::ToString, vec::Vec};
use core::cell::RefCell;
use log::{Log, Metadata, Record};

base::per_machine!(static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

struct Logger;

impl Log for Logger {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        let line = record.args().to_string();
        LINES.with_borrow_mut(|lines| lines.push(line));
    }

    fn flush(&self) {}
}

/// Runs `action`, and returns what it logged too.
pub(super) fn capture<R>(action: impl FnOnce() -> R) -> (R, Vec<String>) {
    base::offer_logger(&Logger);
    LINES.take();
    (action(), LINES.take())
}
