//! Runs a whole game with scripted input and no display: on the host, or with the `testing`
//! feature on DOS too.
//!
//! Time is simulated: each frame takes a 70th of a second, or a 60th in Mode X, so a run is the same every time.

mod disk;
#[cfg(feature = "testing")]
mod golden;
mod logger;
mod outcome;
mod script;
mod side;

#[cfg(not(target_os = "none"))]
pub(crate) use disk::Disk;
pub use disk::DiskFault;
#[cfg(feature = "testing")]
pub use golden::assert_picture;
pub use outcome::{Outcome, SAMPLE_RATE, Screenshot};
pub use script::Headless;
pub use side::{set_key, spend};
