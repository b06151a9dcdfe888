use super::*;
use crate::import::samples::{self, corpus_rows, mutations};
use crate::picture::Pixels;
use ::png::{BitDepth::*, ColorType::*};

fn decoded(file: &[u8]) -> Result<Picture> {
    decode("a.png".as_ref(), file)
}

#[test]
fn corpus_images_match_other_decoders() {
    let rows = [".png", ".pcx", ".bmp"].map(|kind| corpus_rows("expected.tsv", kind));
    for (path, fields) in rows.concat() {
        let picture = decode_as_stored(&path, &std::fs::read(&path).unwrap()).unwrap();
        let rgb: Vec<_> = picture
            .to_rgba()
            .iter()
            .flat_map(|it| &it[..3])
            .copied()
            .collect();
        let found = format!(
            "{} {} {:08x}",
            picture.width,
            picture.height,
            crc32fast::hash(&rgb)
        );
        assert_eq!(
            found,
            format!("{} {} {}", fields[0], fields[1], fields[3]),
            "{path:?}"
        );
    }
}

#[test]
fn indexed_png_keeps_its_indices() {
    for (alphas, first) in [(None, 255), (Some(&[9][..]), 9)] {
        let picture = decoded(&samples::png(3, Indexed, Two, &[0b0100_1100], alphas));
        let pixels = Pixels::Indexed {
            indices: vec![1, 0, 3],
            colors: vec![[1, 2, 3, first], [4, 5, 6, 255]],
            has_alpha: alphas.is_some(),
        };
        assert_eq!(picture.unwrap().pixels, pixels);
    }
}

#[test]
fn other_kinds_of_png_become_rgba() {
    for (kind, depth, row, key, color) in [
        (Grayscale, Two, &[0x40][..], None, [85, 85, 85, 255]),
        (Grayscale, Eight, &[7], Some(&[0, 7][..]), [7, 7, 7, 0]),
        (GrayscaleAlpha, Sixteen, &[1, 2, 3, 4], None, [1, 1, 1, 3]),
        (Rgb, Sixteen, &[1, 2, 3, 4, 5, 6], None, [1, 3, 5, 255]),
        (
            Rgb,
            Eight,
            &[1, 2, 3],
            Some(&[0, 1, 0, 2, 0, 3]),
            [1, 2, 3, 0],
        ),
    ] {
        let picture = decoded(&samples::png(1, kind, depth, row, key));
        assert_eq!(picture.unwrap().to_rgba(), [color]);
    }
}

#[test]
fn bad_files_are_explained() {
    let refusal = |file: &[u8]| decoded(file).unwrap_err().to_string();
    let file = samples::png(3, Indexed, Eight, &[0, 1, 1], Some(&[0]));
    assert_eq!(
        refusal(b"8BPS\0\x01"),
        "a.png: its format is Adobe Photoshop Document (.psd); save it as PNG"
    );
    assert_eq!(
        refusal(&file[..70]),
        "a.png: byte 70: the file ends before the last row of pixels"
    );
    assert!(
        mutations(&file, 1000)
            .filter(|file| decoded(file).is_err())
            .count()
            > 0
    );
}
