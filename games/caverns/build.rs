//! Packs the assets.

fn main() {
    mode13_assets::build_compact("assets/RES.XML");
}
