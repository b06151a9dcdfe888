//! The files of a new game.

use crate::origin::{Origin, quoted};
use crate::workspace;
use anyhow::{Context, Result, ensure};
use std::{fs, path::Path};

macro_rules! files {
    ($($path:literal = $source:literal),* $(,)?) => {
        &[$(($path, include_bytes!(concat!("../template/", $source)))),*]
    };
}

/// Each by its path in the game. Cargo would leave some out of a package under those names.
const FILES: &[(&str, &[u8])] = files![
    "Cargo.toml" = "Cargo.toml.in",
    "README.md" = "README.md",
    "build.rs" = "build.rs",
    "rust-toolchain.toml" = "toolchain.toml",
    ".cargo/config.toml" = "config.toml",
    ".github/workflows/ci.yml" = "ci.yml",
    ".gitignore" = "gitignore",
    "assets/RES.XML" = "assets/RES.XML",
    "assets/chime.wav" = "assets/chime.wav",
    "assets/firefly.png" = "assets/firefly.png",
    "assets/night.png" = "assets/night.png",
    "assets/owl.png" = "assets/owl.png",
    "src/main.rs" = "src/main.rs",
    "tests/golden/caught.png" = "caught.png",
];

/// Names that cargo, rustc, DOS or Windows would refuse or take for something else.
const RESERVED: &str = "abstract alloc as async aux await become box break build con const continue \
    core crate deps do dyn else enum examples extern false final fn for gen if impl in incremental \
    let loop macro match mod move mut nul override priv prn proc-macro pub ref return self setup \
    static std struct super test trait true try type typeof unsafe unsized use virtual where while \
    yield";

/// The longest name of a package.
const MAX_NAME: usize = 48;

/// A name that cargo accepts, as near to `title` as can be.
pub fn package_name(title: &str) -> String {
    let plain = deunicode::deunicode(title).replace('\'', "");
    let words = plain.split(|it: char| !it.is_ascii_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let mut name = words.join("-").to_ascii_lowercase();
    name.truncate(MAX_NAME);
    let is_device = matches!(
        name.as_bytes(),
        [b'c', b'o', b'm', _] | [b'l', b'p', b't', _]
    );
    let is_engine = name.starts_with("mode13") || name.starts_with("ia32-dos");
    match name.trim_end_matches('-') {
        "" => "game".into(),
        name if is_engine || name.starts_with(|it: char| it.is_ascii_digit()) => {
            format!("game-{name}")
        }
        name if is_device || RESERVED.split_whitespace().any(|it| it == name) => {
            format!("{name}-game")
        }
        name => name.into(),
    }
}

/// Makes a game in a folder, which may exist if it has none of the game's files.
///
/// A workspace around it keeps working. Returns a note of what that took, if anything.
pub fn create(folder: &Path, title: &str, origin: &Origin) -> Result<Option<String>> {
    let is_free =
        |folder: &&Path| fs::read_dir(folder).map_or(true, |mut list| list.next().is_none());
    let top = folder
        .ancestors()
        .take_while(is_free)
        .last()
        .unwrap_or(folder);
    write(folder, title, origin)?;
    workspace::fit(folder, top)
}

fn write(folder: &Path, title: &str, origin: &Origin) -> Result<()> {
    for (name, _) in FILES {
        let path = folder.join(name);
        ensure!(
            path.symlink_metadata().is_err(),
            "{} already exists: give a new or empty folder",
            path.display()
        );
    }
    let package = package_name(title);
    let values = [
        ("name", quoted(&package)),
        ("package", package),
        ("title", quoted(title)),
        ("engine", origin.dependency_with("mode13", &["std"])),
        ("testing", origin.dependency_with("mode13", &["testing"])),
        ("assets", origin.dependency("mode13-assets")),
        ("patches", origin.patches()),
        ("install", quoted(&origin.install_command())),
        ("rust", env!("CARGO_PKG_RUST_VERSION").into()),
    ];
    for &(name, contents) in FILES {
        let path = folder.join(name);
        let filled = str::from_utf8(contents).map(|text| fill(text, &values));
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, filled.as_ref().map_or(contents, String::as_bytes)))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Replaces each `{{name}}` in one pass, so that a value is never taken for another name.
fn fill(text: &str, values: &[(&str, String)]) -> String {
    let mut pieces = text.split("{{");
    let mut filled = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let known = values
            .iter()
            .find_map(|(name, value)| Some([value, piece.strip_prefix(name)?.strip_prefix("}}")?]));
        filled.extend(known.unwrap_or(["{{", piece]));
    }
    format!("{}\n", filled.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_name_that_cargo_accepts() {
        for (title, name) in [
            ("Jo's Été  Quest!", "jos-ete-quest"),
            ("2048", "game-2048"),
            ("Test", "test-game"),
            ("COM1", "com1-game"),
            ("mode13", "game-mode13"),
            ("?!", "game"),
        ] {
            assert_eq!(package_name(title), name);
        }
    }

    #[test]
    fn a_title_stays_text_and_nothing_is_overwritten() {
        let (folder, origin) = (tempfile::tempdir().unwrap(), Origin::Registry(None));
        write(folder.path(), "a\"\n{{engine}}", &origin).unwrap();
        let manifest = fs::read_to_string(folder.path().join("Cargo.toml")).unwrap();
        assert!(
            manifest.contains(r#"title = "a\"\n{{engine}}""#),
            "{manifest}"
        );
        let again = write(folder.path(), "other", &origin).unwrap_err();
        assert!(again.to_string().contains("Cargo.toml already exists"));
    }
}
