//! What the tests of several importers share.

use super::{Import, Part};
use crate::picture::{MIN_ALPHA, Rgba};
use mode13_formats::asset::Bitmap;
use std::path::PathBuf;

pub use test_inputs::{corpus, mutations};

/// The path and the other fields of each row of a table of the corpus with that extension.
pub fn corpus_rows(table: &str, extension: &str) -> Vec<(PathBuf, Vec<String>)> {
    let Some(table) = corpus(table) else {
        return Vec::new();
    };
    let text = std::fs::read_to_string(&table).unwrap();
    let rows = text.lines().filter_map(|row| row.split_once('\t'));
    let rows: Vec<_> = rows
        .filter(|(name, _)| name.to_lowercase().ends_with(extension))
        .map(|(name, rest)| {
            (
                table.parent().unwrap().join(name),
                rest.split('\t').map(String::from).collect(),
            )
        })
        .collect();
    assert!(!rows.is_empty());
    rows
}

/// Finishes with a palette in which the index of a colour is its red, and at least 1.
pub fn finished(import: Import) -> Vec<Part> {
    let index = |[red, .., alpha]: Rgba| if alpha < MIN_ALPHA { 0 } else { red.max(1) };
    let bitmaps = import.pictures.iter().map(|picture| Bitmap {
        width: picture.width,
        height: picture.height,
        pixels: picture.to_rgba().into_iter().map(index).collect(),
    });
    (import.finish)(bitmaps.collect()).unwrap()
}

pub fn png(
    width: u32,
    kind: png::ColorType,
    depth: png::BitDepth,
    row: &[u8],
    alphas: Option<&[u8]>,
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(kind);
    encoder.set_depth(depth);
    if kind == png::ColorType::Indexed {
        encoder.set_palette(&[1, 2, 3, 4, 5, 6][..]);
    }
    if let Some(alphas) = alphas {
        encoder.set_trns(alphas);
    }
    encoder
        .write_header()
        .unwrap()
        .write_image_data(row)
        .unwrap();
    file
}
