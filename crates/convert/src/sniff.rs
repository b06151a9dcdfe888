//! Tells what a file is: to read one that no manifest describes, or to say why it cannot be read.

use crate::import::{aseprite, font, image, sound};
use crate::{Error, Result, files};
use file_format::{FileFormat, Kind as Family};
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

const AS_PICTURE: &str = "save it as PNG";
const AS_SOUND: &str = "save it as WAV, OGG, FLAC or MP3";
const AS_MUSIC: &str = "save it as OGG, or as an IT, XM, S3M, MOD or MIDI file";
const AS_FONT: &str = "use a TTF or OTF font, a BMFont, or a grid of letters in a picture";
const AS_MAP: &str = "save the map from Tiled or LDtk";
const AS_MODEL: &str = "render it to PNG pictures, or list it as <data> and read it yourself";
const WITH_MAP: &str = "it is read with the map that uses it, so give that";

/// What only its extension tells: the extensions, what it is, and what to do.
const BY_NAME: [(&str, &str, &str); 16] = [
    (
        "mptm 669 med okt mtm ult far ams mo3 umx",
        "a module from another tracker",
        "open it in OpenMPT, and save it as IT",
    ),
    ("tsx tsj", "a Tiled tileset", WITH_MAP),
    ("tx tj", "a Tiled template", WITH_MAP),
    ("tiled-project", "a Tiled project", WITH_MAP),
    ("world", "a Tiled world", "list each of its maps"),
    (
        "ldtkl",
        "one level of an LDtk project",
        "give the .ldtk file, with level=\"its name\"",
    ),
    ("ogmo", "an Ogmo Editor project", "import it into LDtk"),
    ("tga", "a Targa image", AS_PICTURE),
    ("svg", "an SVG drawing", AS_PICTURE),
    (
        "kra ora pyxel piskel pdn pxo",
        "a painting program's own file",
        "export it as PNG",
    ),
    ("obj mtl dae gltf fbx", "a part of a 3D model", AS_MODEL),
    (
        "glsl hlsl frag vert",
        "a shader",
        "DOS has no graphics processor to run it",
    ),
    ("bdf pcf fon psf", "a system's bitmap font", AS_FONT),
    (
        "sfxr bfxrsound",
        "the settings of a sound generator",
        "export the sound as WAV",
    ),
    (
        "mmp mmpz flp aup3 mscz",
        "a music program's project",
        "export it as OGG",
    ),
    (
        "hex",
        "a list of colours",
        "save the palette as .gpl, .pal or PNG",
    ),
];

pub fn sort_of(path: &Path, mut file: &[u8]) -> Result<Sort> {
    let end = file.len();
    if let Some(index) = Index::read(&mut file, end).map_err(|it| Error::in_file(path, it))? {
        return Ok(Sort::Packed(index));
    }
    match (files::extension(path).as_str(), kind_of(path, file)) {
        ("exe", _) if file.starts_with(b"MZ") => Ok(Sort::Program),
        ("xml", _) if has(file, "<resources") => Ok(Sort::Manifest),
        (_, Some(kind)) => Ok(Sort::Asset(kind)),
        ("xml" | "spx", None) => Ok(Sort::Manifest),
        (_, None) => Err(unreadable(path, file, None)),
    }
}

fn has(file: &[u8], text: &str) -> bool {
    (file.windows(text.len())).any(|it| it.eq_ignore_ascii_case(text.as_bytes()))
}

/// By its name if that is one of ours, or else by how it begins.
fn kind_of(path: &Path, file: &[u8]) -> Option<Kind> {
    Some(match files::extension(path).as_str() {
        _ if aseprite::is_aseprite(file) => Kind::Sprite,
        "png" | "apng" | "gif" if image::is_animated(file) => Kind::Sprite,
        "png" | "pcx" | "bmp" | "jpg" | "jpeg" | "gif" => Kind::Image,
        "ase" | "aseprite" => Kind::Sprite,
        "wav" | "voc" | "ogg" | "oga" | "mp3" | "flac" => Kind::Sound,
        other if MusicFormat::of_extension(other).is_some() => Kind::Music,
        "pal" | "gpl" | "act" => Kind::Palette,
        "fnt" | "ttf" | "otf" => Kind::Font,
        "tmx" | "tmj" | "ldtk" => Kind::Map,
        "json"
            if has(file, "\"layers\"")
                && (has(file, "\"tileheight\"") || has(file, "\"jsonVersion\"")) =>
        {
            Kind::Map
        }
        "xml" if has(file, "<map") => Kind::Map,
        "xml" if has(file, "<font") => Kind::Font,
        _ => return kind_by_contents(file),
    })
}

fn kind_by_contents(file: &[u8]) -> Option<Kind> {
    (MusicFormat::of_signature(file).map(|_| Kind::Music))
        .or_else(|| image::is_picture(file).then_some(Kind::Image))
        .or_else(|| sound::is_sound(file).then_some(Kind::Sound))
        .or_else(|| font::is_scalable(file).then_some(Kind::Font))
}

fn by_name(path: &Path) -> Option<(&str, &str, &str)> {
    let extension = files::extension(path);
    BY_NAME
        .into_iter()
        .find(|(all, ..)| all.split(' ').any(|it| it == extension))
}

/// Whether its extension alone shows that it is no asset.
pub fn is_known_by_name(path: &Path) -> bool {
    by_name(path).is_some()
}

/// The error for a file that is none of those that the `wanted` element can name.
pub fn unreadable(path: &Path, file: &[u8], wanted: Option<Kind>) -> Error {
    if file.is_empty() {
        return Error::in_file(path, "the file is empty");
    }
    if file.starts_with(b"version https://git-lfs") {
        return Error::in_file(
            path,
            "this is a Git LFS pointer, not the file; run `git lfs pull`",
        );
    }
    let format = FileFormat::from_bytes(file);
    if let Some((_, what, advice)) = by_name(path) {
        return Error::in_file(path, format!("this is {what}; {advice}"));
    }
    let what = match (format, str::from_utf8(file)) {
        (FileFormat::ArbitraryBinaryData, Ok(_)) => "this is text".into(),
        (FileFormat::ArbitraryBinaryData, Err(_)) => "this is in no known format".into(),
        _ => format!("its format is {} (.{})", format.name(), format.extension()),
    };
    let is_plain = format == FileFormat::ArbitraryBinaryData;
    let proper = kind_by_contents(file)
        .or_else(|| kind_of(path, file).filter(|&it| is_plain || it == Kind::Music));
    let advice = match (
        proper.filter(|&it| Some(it) != wanted),
        format.kind(),
        wanted,
    ) {
        (Some(kind), ..) => &format!("list it as <{kind}>"),
        (_, Family::Archive | Family::Compressed, _) => "unpack it, and list the files in it",
        (_, Family::Model, _) => AS_MODEL,
        (_, Family::Video, None | Some(Kind::Image)) => "save it as a GIF, or as a sheet of frames",
        (_, Family::Image, _) | (_, Family::Other, Some(Kind::Image)) => AS_PICTURE,
        (.., Some(Kind::Music)) => AS_MUSIC,
        (_, Family::Audio, _) | (.., Some(Kind::Sound)) => AS_SOUND,
        (_, Family::Font, _) | (.., Some(Kind::Font)) => AS_FONT,
        (.., Some(Kind::Map)) => AS_MAP,
        (.., Some(Kind::Image)) => AS_PICTURE,
        _ => "list it as <data> for the game to read its bytes",
    };
    Error::in_file(path, format!("{what}; {advice}"))
}
