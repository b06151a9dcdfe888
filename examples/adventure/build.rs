//! Packs the assets into the program.

fn main() {
    mode13_assets::build("assets/RES.XML");
}
