//! What `cargo dos doctor` looks for.

mod check;
mod computer;
mod project;

pub use check::{Check, Need};
pub use computer::examine;
pub use mode13_harness::tools::Os;
