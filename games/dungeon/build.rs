//! Packs the assets into the .EXE.

fn main() {
    mode13_assets::build("assets/RES.XML");
}
