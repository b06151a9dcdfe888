//! Made-up assets for the benchmarks of loading and of building.

use std::{fs, path::Path};

fn noise(at: u32) -> u32 {
    let mixed = (at ^ at >> 7).wrapping_mul(0x9E37_79B1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 24
}

/// Indices in the manner of some kind of art.
pub fn pixels(manner: &str, width: u32, height: u32) -> Vec<u8> {
    let pixel = |x: u32, y: u32| match manner {
        "flat" => x / 50 + y / 30,
        "cartoon" => (x + y * y / 150) / 37 * 3 + (x + 400 - y) / 91 * 40 + y / 70,
        "tiled" => noise(noise(x / 16 + y / 16 * 99) % 6 * 256 + x % 16 / 2 + y % 16 * 16) % 12,
        "dithered" => (x + y * 2 + (x + y) % 2 * 8) / 16 % 256,
        _ => noise(x + y * width),
    };
    (0..width * height)
        .map(|at| pixel(at % width, at / width) as u8)
        .collect()
}

pub fn wav(frames: u32) -> Vec<u8> {
    let words = [16, 0x1_0001, 22_050, 44_100, 0x10_0002].map(u32::to_le_bytes);
    let samples = (0..frames * 2)
        .map(|at| noise(at) as u8)
        .collect::<Vec<_>>();
    let length = (frames * 2).to_le_bytes();
    [
        b"RIFF\0\0\0\0WAVEfmt ",
        words.as_flattened(),
        b"data",
        &length,
        &samples,
    ]
    .concat()
}

pub fn tmx(side: u32, sheet: &str) -> String {
    let gids: Vec<_> = (0..side * side)
        .map(|at| (noise(at) % 8).to_string())
        .collect();
    format!(
        "<map version='1.10' orientation='orthogonal' width='{side}' height='{side}' \
         tilewidth='16' tileheight='16'><tileset firstgid='1' name='t' tilewidth='16' \
         tileheight='16' tilecount='8' columns='4'><image source='{sheet}' width='64' \
         height='32'/></tileset><layer name='l' width='{side}' height='{side}'>\
         <data encoding='csv'>{}</data></layer></map>",
        gids.join(",")
    )
}

/// Writes a file, and returns its line of a manifest.
pub fn listed(folder: &Path, kind: &str, path: &str, contents: impl AsRef<[u8]>) -> String {
    fs::write(folder.join(path), contents).unwrap();
    let is_art = matches!(kind, "image" | "font" | "map");
    let remap = if is_art { " remap='no'" } else { "" };
    format!("<{kind} name='{path}' path='{path}'{remap}/>\n")
}
