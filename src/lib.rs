//! Runtime for MS-DOS programs.
#![no_std]
pub mod cp437;
#[cfg(not(target_os = "none"))]
pub mod target;
