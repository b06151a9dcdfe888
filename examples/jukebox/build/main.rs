//! Makes the jukebox's own tunes and effects, which the program then embeds.

mod effects;
mod fm;
mod module;

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=art");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let files = [
        ("RES.XML", fs::read("art/RES.XML")?),
        ("TUNE.MOD", module::tune()),
        ("TUNE.HSC", fm::hsc()),
        ("TUNE.VGM", fm::vgm()),
    ];
    for (name, file) in files.into_iter().chain(effects::all()) {
        fs::write(folder.join(name), file)?;
    }
    Ok(())
}
