//! Hands `launcher.s` to rustc's assembler. Having no `core`, it builds before any DOS target is set up.
#![feature(no_core, rustc_attrs)]
#![allow(internal_features)]
#![no_core]
#![no_main]

#[rustc_builtin_macro]
macro_rules! global_asm {
    () => {};
}
#[rustc_builtin_macro]
macro_rules! include_str {
    () => {};
}

global_asm!(include_str!("launcher.s"), options(raw));
