//! The `#[test]` functions of a DOS program.

mod list;
mod suite;

pub use list::{Test, is_test_program};
pub use suite::{Event, Suite};
