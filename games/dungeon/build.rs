//! Packs the assets into the .EXE.

fn main() {
    mode13_assets::build_compact("assets/RES.XML");
}
