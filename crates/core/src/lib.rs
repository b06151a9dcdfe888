//! The plain values that drivers, drawing, physics and the engine share. Nothing here touches hardware.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod error;
mod geometry;
mod grid;
pub mod input;
pub mod math;
mod mode;
pub mod time;
pub mod tween;
pub mod video;

pub use error::{Error, Result};
pub use geometry::{Align, Point, Rect};
pub use grid::{Collision, CollisionBoxes, Grid};
pub use mode::Mode;
