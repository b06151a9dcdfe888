//! Games that tests run both on DOS and on the headless side.

#![no_std]

pub mod steps;
