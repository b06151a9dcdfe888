//! Keeps each thread's log apart.

use alloc::{string::String, string::ToString, vec::Vec};
use log::{Log, Metadata, Record};

crate::per_machine!(static LINES: Vec<String>);

struct Logger;

impl Log for Logger {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        let line = record.args().to_string();
        LINES.with_borrow_mut(|lines| lines.get_or_insert_default().push(line));
    }

    fn flush(&self) {}
}

/// Runs `action`, and returns what it logged too.
pub(super) fn capture<R>(action: impl FnOnce() -> R) -> (R, Vec<String>) {
    // SAFETY: there is one core, and with interrupts off nothing else is logging.
    #[cfg(target_os = "none")]
    critical_section::with(|_| unsafe {
        if log::set_logger_racy(&Logger).is_ok() {
            log::set_max_level_racy(log::LevelFilter::Info);
        }
    });
    #[cfg(not(target_os = "none"))]
    critical_section::with(|_| {
        if log::set_logger(&Logger).is_ok() {
            log::set_max_level(log::LevelFilter::Info);
        }
    });
    LINES.replace(None);
    (action(), LINES.replace(None).unwrap_or_default())
}
