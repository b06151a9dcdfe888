//! Makes the files of the viewer's own manifest, and packs them into the program.

mod fonts;
mod picture;
mod scene;
mod shore;
mod sounds;

use picture::Picture;
use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=art");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let save = |name: &str, contents: &[u8]| fs::write(folder.join(name), contents);

    save("RES.XML", &fs::read("art/RES.XML")?)?;
    let sheet = Picture::from_text(&fs::read_to_string("art/sprites.txt")?);
    save("SPRITES.PCX", &sheet.to_pcx()?)?;
    save("DUSK.PCX", &scene::dusk(&sheet).to_pcx()?)?;
    for font in [fonts::gold(), fonts::plain()] {
        save(&format!("{}.PCX", font.name), &font.sheet.to_pcx()?)?;
        save(&format!("{}.XML", font.name), font.xml.as_bytes())?;
    }
    for (name, file) in sounds::all() {
        save(name, &file)?;
    }
    save("SHORE.TMX", &fs::read("art/SHORE.TMX")?)?;
    for (name, picture) in shore::pictures() {
        save(name, &picture.to_pcx()?)?;
    }
    mode13_assets::build(folder.join("RES.XML"));
    Ok(())
}
