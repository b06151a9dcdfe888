//! SETUP.EXE. A game copies this file, and puts in its own name.
#![cfg_attr(target_os = "none", no_std, no_main)]

mode13::entry!(main);

fn main() -> mode13::Result {
    mode13_setup::run("mode13", "CONFIG.INI")
}
