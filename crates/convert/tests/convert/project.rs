//! A folder of files to convert, and what is made of them.

use mode13_convert::{Pack, pack};
use mode13_formats::{Palette, asset::Asset, manifest::Kind};
use std::{fs, path::PathBuf};
use tempfile::TempDir;

pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const RED: [u8; 4] = [200, 10, 10, 255];
pub const BLUE: [u8; 4] = [10, 10, 200, 255];
pub const CLEAR: [u8; 4] = [9, 9, 9, 0];

pub struct Project(pub TempDir);

impl Project {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn png(&self, name: &str, row: &[u8], palette: Option<(&[u8], &[u8])>) {
        let mut file = Vec::new();
        let width = row.len() / if palette.is_some() { 1 } else { 4 };
        let mut encoder = png::Encoder::new(&mut file, width as u32, 1);
        encoder.set_color(png::ColorType::Rgba);
        if let Some((colors, alphas)) = palette {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(colors);
            if !alphas.is_empty() {
                encoder.set_trns(alphas);
            }
        }
        encoder
            .write_header()
            .unwrap()
            .write_image_data(row)
            .unwrap();
        self.file(name, file);
    }

    pub fn true_color(&self, name: &str, row: &[[u8; 4]]) {
        self.png(name, row.as_flattened(), None);
    }

    pub fn manifest(&self, body: &str) -> PathBuf {
        self.file("RES.XML", format!("<resources>\n{body}\n</resources>"))
    }

    /// The one resource of a manifest that is not a palette.
    pub fn asset(&self, body: &str) -> Asset {
        let pack = pack(self.manifest(body)).unwrap();
        pack.index
            .entries
            .last()
            .unwrap()
            .load(&mut &pack.bytes)
            .unwrap()
    }

    /// With a copy of one of the files beside these tests.
    pub fn with(name: &str) -> Self {
        let (project, folder) = (
            Self::new(),
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/convert/files"),
        );
        project.file(name, fs::read(format!("{folder}/{name}")).unwrap());
        project
    }

    /// Garbles a file in many ways, none of which may panic. Returns how many were refused.
    pub fn garble(&self, name: &str) -> usize {
        let original = fs::read(self.0.path().join(name)).unwrap();
        let garbled = test_inputs::mutations(&original, 60);
        garbled
            .filter(|file| pack(self.file(name, file)).is_err())
            .count()
    }

    pub fn refusal(&self, body: &str) -> String {
        let error = pack(self.manifest(body)).unwrap_err().to_string();
        error.replace(&format!("{}/", self.0.path().display()), "")
    }
}

/// The pixels of an image, and its palette.
pub fn image(pack: &Pack, name: &str) -> (Vec<u8>, Palette) {
    let entries = &pack.index.entries;
    let is_it = |it: &&mode13_formats::pack::Entry| it.kind == Kind::Image && it.name == name;
    let entry = entries.iter().find(is_it).unwrap();
    match [entry, &entries[entry.palette.unwrap()]].map(|it| it.load(&mut &pack.bytes).unwrap()) {
        [Asset::Image(image), Asset::Palette(palette)] => (image.pixels, *palette),
        other => panic!("{other:?}"),
    }
}

pub fn shown(pack: &Pack, name: &str) -> Vec<[u8; 4]> {
    let (pixels, palette) = image(pack, name);
    let color = |&at: &u8| match palette[usize::from(at)] {
        _ if at == 0 => CLEAR,
        [red, green, blue] => [red, green, blue, 255],
    };
    pixels.iter().map(color).collect()
}
