//! Gives art its palette.
//!
//! Each piece of art is first [surveyed](Usage), then the palettes are [planned](plan) from the
//! surveys alone, and last the art is [painted](paint). So art that has not changed is not read.

mod dither;
mod plan;
mod quantize;
mod scheme;
mod usage;

pub use dither::dither;
pub use plan::{Choice, Member, Plan, plan};
pub use scheme::Scheme;
pub use usage::{Usage, paint};
