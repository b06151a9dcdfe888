//! Makes the jukebox's tunes, which BENCH.EXE times.

#[path = "../examples/jukebox/build/fm.rs"]
mod fm;

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../examples/jukebox/build");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join("TUNE.HSC"), fm::hsc())?;
    fs::write(folder.join("TUNE.VGM"), fm::vgm())
}
