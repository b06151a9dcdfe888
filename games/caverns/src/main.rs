//! CAVERNS.EXE.
#![cfg_attr(target_os = "none", no_std, no_main)]

mode13::entry!(main);

fn main() -> mode13::Result<mode13::ExitCode> {
    caverns::play()
}
