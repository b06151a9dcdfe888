//! Ending in good order at Ctrl+C.

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::{Arc, atomic::AtomicBool};

pub const EXIT_INTERRUPTED: u8 = 130;

/// A flag that Ctrl+C sets. Dying of it would leave the emulator and its temporary folder behind.
pub fn catch_signals() -> Result<Arc<AtomicBool>> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, interrupted.clone())?;
    }
    Ok(interrupted)
}
