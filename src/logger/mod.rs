//! Sends the [`log`] crate's records to a file, a serial port or standard error, as `LEVEL message` lines.

mod serial;

use crate::fs::File;
use crate::io::{self, Result, TextWriter};
use core::fmt::Write;
use core::sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed};
use log::{Level, LevelFilter, Log, Metadata, Record};
use serial::Serial;

/// Zero for none: handle 0 is standard input.
static FILE_HANDLE: AtomicU16 = AtomicU16::new(0);
static TO_STDERR: AtomicBool = AtomicBool::new(false);

/// Logs to a new file at `path` from now on.
///
/// Warnings and errors go straight to the disk, so they outlive a hung machine. Records from
/// interrupt handlers are left out, because those cannot call DOS.
pub fn to_file(path: &str, level: LevelFilter) -> Result<()> {
    FILE_HANDLE.store(File::create(path)?.into_handle(), Relaxed);
    install(level);
    Ok(())
}

/// Logs to COM1 to COM4 from now on, at 115,200 baud and 8N1. Interrupt handlers may log too.
pub fn to_serial(com: u8, level: LevelFilter) -> Result<()> {
    Serial::open(com)?;
    install(level);
    Ok(())
}

/// Logs to standard error, unless the program already has a logger.
///
/// The screen gets warnings and errors. A file or `cargo dos run` gets the program's own `info!`
/// records too.
pub fn to_stderr() {
    if log::max_level() == LevelFilter::Off {
        TO_STDERR.store(true, Relaxed);
        install(match io::is_screen(io::STDERR) {
            true => LevelFilter::Warn,
            false => LevelFilter::Info,
        });
    }
}

fn install(level: LevelFilter) {
    // SAFETY: there is one core, and with interrupts off nothing else is logging.
    critical_section::with(|_| unsafe {
        // A second call finds this same logger in place.
        let _ = log::set_logger_racy(&Logger);
        log::set_max_level_racy(level);
    });
}

fn file_handle() -> Option<u16> {
    Some(FILE_HANDLE.load(Relaxed)).filter(|&handle| handle != 0)
}

fn is_for_stderr(metadata: &Metadata) -> bool {
    // The engine's errors reach `main`, which prints them.
    let is_wanted = metadata.level() == Level::Warn || !metadata.target().starts_with("mode13");
    TO_STDERR.load(Relaxed) && is_wanted
}

struct Logger;

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        let has_log = Serial::current().is_some() || file_handle().is_some();
        metadata.level() <= log::max_level() && (has_log || is_for_stderr(metadata))
    }

    fn log(&self, record: &Record) {
        let write = |to: &mut dyn Write| {
            let _ = writeln!(to, "{} {}", record.level(), record.args());
        };
        if let Some(mut serial) = Serial::current() {
            write(&mut serial);
        }
        if let Some(handle) = file_handle() {
            write(&mut TextWriter::new(handle));
        }
        if is_for_stderr(record.metadata()) {
            write(&mut io::stderr());
        }
        if record.level() <= Level::Warn {
            self.flush();
        }
    }

    fn flush(&self) {
        if let Some(handle) = file_handle() {
            let _ = File::commit(handle);
        }
    }
}
