//! The DOS side of the seam.

mod files;
mod side;
mod sound;
pub mod video;

pub use files::Disk;
pub use side::{Dos, seed};
