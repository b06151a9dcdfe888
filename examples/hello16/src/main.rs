//! A program that never leaves real mode.

#![cfg_attr(target_os = "none", no_std, no_main)]

ia32_dos_rt::entry!(main);

fn main() {
    ia32_dos_rt::println!("Hello from Rust, in 16-bit real mode!");
}
