//! Packs a picture, and more data than the smallest test machine has memory for.

use std::{env, fs, io, path::PathBuf};

const MANIFEST: &str = r#"<resources>
  <image name="Bars" path="colour bars.bmp" load="eager"/>
  <sprite name="bars" image="bars" width="8" height="8"><frame x="36" y="0"/></sprite>
  <data name="2 mb" path="large.bin"/>
</resources>"#;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let bars: Vec<_> = (0..64_000).map(|at| (at % 320 / 40 + 1) as u8).collect();
    let colors = std::array::from_fn(|at| [(at * 28) as u8, 0, 255]);
    let picture = mode13_formats::bmp::encode(320, 200, &bars, &colors);
    let words = (0..1 << 19).flat_map(u32::to_le_bytes);
    fs::write(folder.join("colour bars.bmp"), picture)?;
    fs::write(folder.join("large.bin"), words.collect::<Vec<_>>())?;
    fs::write(folder.join("RES.XML"), MANIFEST)?;
    mode13_assets::build(folder.join("RES.XML"));
    Ok(())
}
