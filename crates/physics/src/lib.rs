//! Arithmetic and physics in whole numbers, with the same results on every machine.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod math;
pub mod physics;
