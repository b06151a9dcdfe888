//! The Rust constants that name a pack's resources.

use mode13_audio::fm::Format;
use mode13_formats::{manifest::Kind, pack::Index};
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
pub fn module(index: &Index) -> String {
    let mut code = contents(index);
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
fn contents(index: &Index) -> String {
    let of_kind = |kind| index.entries.iter().filter(move |it| it.kind == kind);
    let has_tune = |format| of_kind(Kind::Music).any(|it| Format::of_file(&it.path) == format);
    let flags = [
        (
            "SOUND",
            of_kind(Kind::Sound)
                .chain(of_kind(Kind::Music))
                .next()
                .is_some(),
        ),
        ("MAPS", of_kind(Kind::Map).next().is_some()),
        ("MOD", has_tune(None)),
        ("HSC", has_tune(Some(Format::Hsc))),
        ("VGM", has_tune(Some(Format::Vgm))),
        (
            "DEFLATED",
            index
                .entries
                .iter()
                .any(|it| it.coding.inflated_len.is_some()),
        ),
    ];
    let lines = flags.map(|(name, has)| format!("    const {name}: bool = {has};\n"));
    format!(
        "struct Contents;\nimpl engine::Contents for Contents {{\n{}}}\n",
        lines.concat()
    )
}
