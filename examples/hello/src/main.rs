//! The smallest DOS program: the runtime alone.

#![cfg_attr(target_os = "none", no_std, no_main)]

ia32_dos_rt::entry!(main);

fn main() {
    ia32_dos_rt::println!("Hello from Rust, in 32-bit protected mode!");
}
