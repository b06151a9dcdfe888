//! The Rust constants that name a pack's resources.

use mode13_audio::MusicFormat;
use mode13_formats::{asset::Asset, manifest::Kind, pack::Index};
use std::fmt::Write;

/// A name in capitals, with one `_` for whatever lies between its letters and digits.
pub fn identifier(name: &str) -> String {
    let is_kept = |it: char| it.is_alphabetic() || it.is_ascii_digit();
    let words = name.split(|it| !is_kept(it)).filter(|it| !it.is_empty());
    let joined = words.collect::<Vec<_>>().join("_").to_uppercase();
    match joined.chars().next() {
        Some(first) if first.is_alphabetic() => joined,
        Some(_) => format!("_{joined}"),
        None => "__".into(),
    }
}

/// The body of the module that `mode13::assets!` declares, in which `engine` is that crate.
pub fn module(index: &Index, pack: &[u8]) -> String {
    let mut code = contents(index, pack);
    for kind in Kind::ALL {
        let item = match kind {
            Kind::Image => "prelude::Image",
            Kind::Sprite => "prelude::Sprite",
            Kind::Font => "prelude::Font",
            Kind::Palette => "prelude::Palette",
            Kind::Sound => "prelude::Sound",
            Kind::Music => "prelude::Tune",
            Kind::Map => "map::Map",
            Kind::Data => "prelude::Vec<u8>",
        };
        let _ = writeln!(
            code,
            "/// The name of each `<{kind}>`.\npub mod {kind} {{\n    \
             type Name = super::engine::Name<super::engine::{item}>;"
        );
        let entries = index.entries.iter().enumerate();
        for (at, entry) in entries.filter(|(_, it)| it.kind == kind && !it.name.is_empty()) {
            let (name, doc) = (
                &entry.name,
                format!("`{}`, from `{}`.", entry.name, entry.path),
            );
            let _ = writeln!(
                code,
                "    #[doc = {doc:?}]\n    pub const {}: Name = Name::new({name:?}, {at});",
                identifier(name)
            );
        }
        code.push_str("}\n");
    }
    code
}

/// Tells the engine which decoders it can leave out.
fn contents(index: &Index, mut pack: &[u8]) -> String {
    let (mut kinds, mut music, mut deflated) = (0, 0_u32, false);
    let (mut effects, mut shapes) = (false, false);
    for entry in &index.entries {
        kinds |= entry.kind.bit();
        deflated |= entry.coding.inflated_len.is_some();
        if entry.kind == Kind::Music {
            music |= 1 << MusicFormat::of_file(&entry.path) as u32;
        }
        if entry.kind == Kind::Map
            && let Ok(Asset::Map(map)) = entry.load(&mut pack)
        {
            effects |= !map.art.effects.is_empty();
            shapes |= !map.art.shapes.is_empty();
        }
    }
    let mut fonts = (index.entries.iter()).filter(|entry| entry.kind == Kind::Font);
    let placements = fonts.any(|entry| {
        matches!(entry.load(&mut pack), Ok(Asset::Font(font)) if !font.placements.is_empty())
    });
    format!(
        "struct Contents;
impl engine::Contents for Contents {{
    const KINDS: u32 = {kinds:#b};
    const MUSIC: u32 = {music:#b};
    const MAP_EFFECTS: bool = {effects};
    const MAP_SHAPES: bool = {shapes};
    const DEFLATED: bool = {deflated};
    const PLACEMENTS: bool = {placements};
}}
"
    )
}

#[test]
fn contents_name_only_what_the_pack_has() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.tmx");
    for (opacity, has_tints) in [("1", false), ("0.5", true)] {
        let size = "width='1' height='1' tilewidth='8' tileheight='8'";
        let map = format!("<map {size}><layer opacity='{opacity}'/></map>");
        std::fs::write(&path, map).unwrap();
        let pack = crate::pack(&path).unwrap();
        let code = contents(&pack.index, &pack.bytes);
        let kinds = Kind::Map.bit() | Kind::Palette.bit();
        assert!(
            code.contains(&format!("KINDS: u32 = {kinds:#b};")),
            "{code}"
        );
        assert!(
            code.contains(&format!("MAP_EFFECTS: bool = {has_tints};")),
            "{code}"
        );
    }
}
