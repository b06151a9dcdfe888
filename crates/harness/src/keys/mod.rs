//! Scripted keys.

mod codes;
mod typed;

pub(crate) use codes::{Input, script};
pub use typed::{KeyScript, parse_time};
