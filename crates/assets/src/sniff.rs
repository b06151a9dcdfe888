//! Tells what a file is that no manifest describes.

use crate::{Error, Result, files, import::aseprite};
use mode13_audio::MusicFormat;
use mode13_formats::{manifest::Kind, pack::Index};
use std::path::Path;

pub enum Sort {
    Manifest,
    /// A pack, or an .EXE with one.
    Packed(Index),
    /// An .EXE without one.
    Program,
    Asset(Kind),
}

pub fn sort_of(path: &Path, mut file: &[u8]) -> Result<Sort> {
    let end = file.len();
    if let Some(index) = Index::read(&mut file, end).map_err(|it| Error::in_file(path, it))? {
        return Ok(Sort::Packed(index));
    }
    let has_tag = |tag: &[u8]| {
        file.windows(tag.len())
            .any(|it| it.eq_ignore_ascii_case(tag))
    };
    Ok(Sort::Asset(match files::extension(path).as_str() {
        _ if aseprite::is_aseprite(file) => Kind::Sprite,
        "png" | "pcx" | "bmp" | "jpg" | "jpeg" | "gif" => Kind::Image,
        "ase" | "aseprite" => Kind::Sprite,
        "wav" | "voc" => Kind::Sound,
        other if MusicFormat::of_extension(other).is_some() => Kind::Music,
        "pal" | "gpl" | "act" => Kind::Palette,
        "fnt" => Kind::Font,
        "tmx" => Kind::Map,
        "exe" if file.starts_with(b"MZ") => return Ok(Sort::Program),
        "xml" if has_tag(b"<resources") => return Ok(Sort::Manifest),
        "xml" if has_tag(b"<map") => Kind::Map,
        "xml" if has_tag(b"<font") => Kind::Font,
        "xml" | "spx" => return Ok(Sort::Manifest),
        other => {
            let cause = match other {
                "tsx" | "tx" => "this is read with the map that uses it: give the .tmx file",
                _ => "this is not a manifest, a pack, or a kind of asset that mode13 reads",
            };
            return Err(Error::in_file(path, cause));
        }
    }))
}
