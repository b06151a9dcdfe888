//! The Rust constants that name a pack's resources.

use crate::packer::Packed;
use mode13_formats::{asset::Asset, manifest::Kind, pack::VERSION};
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
pub fn module(packed: &Packed) -> String {
    let mut code = contents(packed);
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
        let entries = packed.index.entries.iter().enumerate();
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

type IsTakenBy = fn(&Asset) -> bool;

/// The parts that only some resources take, as `Contents` names them.
const PARTS: [(&str, IsTakenBy); 3] = [
    (
        "MAP_EFFECTS",
        |it| matches!(it, Asset::Map(map) if !map.art.effects.is_empty()),
    ),
    (
        "MAP_SHAPES",
        |it| matches!(it, Asset::Map(map) if !map.art.shapes.is_empty()),
    ),
    (
        "PLACEMENTS",
        |it| matches!(it, Asset::Font(font) if !font.placements.is_empty()),
    ),
];

/// A bit for each of the [`PARTS`] that a resource takes.
pub fn parts_for(asset: &Asset) -> u32 {
    (PARTS.iter().zip(0..)).fold(0, |all, ((_, is_taken), at)| {
        all | u32::from(is_taken(asset)) << at
    })
}

/// Tells the engine which decoders it can leave out.
fn contents(packed: &Packed) -> String {
    let (mut kinds, music, mut deflated) = (0, packed.music, false);
    for entry in &packed.index.entries {
        kinds |= entry.kind.bit();
        deflated |= entry.coding.inflated_len.is_some();
    }
    let parts = PARTS.iter().zip(0..).map(|((name, _), at)| {
        let is_taken = packed.body.iter().any(|kept| kept.parts >> at & 1 != 0);
        format!("    const {name}: bool = {is_taken};\n")
    });
    let parts: String = parts.collect();
    format!(
        "const _: () = assert!(
    engine::Pack::VERSION == {VERSION},
    \"cargo-dos and this game have different versions of mode13: install the tool again, or run `cargo update`\"
);
struct Contents;
impl engine::Contents for Contents {{
    const KINDS: u32 = {kinds:#b};
    const MUSIC: u32 = {music:#b};
    const DEFLATED: bool = {deflated};
{parts}}}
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
        let code = contents(&crate::make(&path, folder.path(), false).unwrap().packed);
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
