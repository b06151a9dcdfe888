//! Packs the assets.

fn main() {
    mode13_assets::build("assets/RES.XML");
}
