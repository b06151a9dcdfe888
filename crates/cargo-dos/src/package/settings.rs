//! What `[package.metadata.dos]` says.

use super::{controls::Controls, names};
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};

const MAX_TITLE: usize = 70;

/// How a game is presented and run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// What players see.
    pub title: String,
    /// The name of the outputs and of the program, as [`names::program_name`] returns it.
    pub name: String,
    /// The release, or nothing.
    pub version: String,
    /// A sentence about the game, or nothing.
    pub description: String,
    /// How to play, or nothing.
    pub instructions: String,
    /// What ships beside the program.
    pub files: Vec<Extra>,
    /// The emulated machine's instructions in a millisecond.
    pub cycles: u32,
    /// Whether the web page captures the mouse, for a game that steers by its motion.
    pub capture_mouse: bool,
    /// The web page's keyboard and touch controls.
    pub controls: Controls,
    /// Whether SETUP.EXE ships.
    pub setup: bool,
    /// The file that SETUP.EXE writes.
    pub config_file: String,
}

/// A file or folder that ships with the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extra {
    /// Where it is.
    pub from: PathBuf,
    /// Its path on DOS, unless that is its own name.
    pub to: Option<String>,
}

impl Settings {
    /// The defaults.
    pub fn titled(title: &str) -> Self {
        Self {
            title: title.into(),
            name: names::program_name_from(title),
            version: String::new(),
            description: String::new(),
            instructions: String::new(),
            files: Vec::new(),
            cycles: 20_000,
            capture_mouse: false,
            controls: Controls::default(),
            setup: true,
            config_file: "CONFIG.INI".into(),
        }
    }

    /// Sets the title, as one line.
    pub fn set_title(&mut self, title: &str) -> Result<()> {
        self.title = title.split_whitespace().collect::<Vec<_>>().join(" ");
        let length = self.title.chars().count();
        ensure!(
            (1..=MAX_TITLE).contains(&length),
            "a title has 1 to {MAX_TITLE} characters, and this has {length}"
        );
        Ok(())
    }

    /// Reads a package of `cargo metadata`, whose manifest is in `folder`, for one of its programs.
    pub(super) fn read(package: &Value, folder: &Path, program: &str) -> Result<Self> {
        let words = program.split(['-', '_']).filter(|it| !it.is_empty());
        let words: Vec<_> = words.map(capitalised).collect();
        let mut settings = Self::titled(&words.join(" "));
        let field = |name| package[name].as_str().unwrap_or_default().trim().into();
        (settings.version, settings.description) = (field("version"), field("description"));
        // Only the engine reads what SETUP writes.
        let uses = |name: &str| {
            let mut dependencies = package["dependencies"].as_array().into_iter().flatten();
            dependencies.any(|it| it["name"] == name)
        };
        settings.setup = uses("mode13") || !uses("ia32-dos-rt");
        let table = &package["metadata"]["dos"];
        ensure!(
            table.is_object() || table.is_null(),
            "package.metadata.dos must be a table"
        );
        for (key, value) in table.as_object().into_iter().flatten() {
            let result = settings.set(key, value, folder);
            result.with_context(|| format!("`{key}` in [package.metadata.dos]"))?;
        }
        Ok(settings)
    }

    /// Sets one key of `[package.metadata.dos]`. Paths start from `folder`.
    pub fn set(&mut self, key: &str, value: &Value, folder: &Path) -> Result<()> {
        let text = || value.as_str().context("it must be text in quotes");
        let switch = || value.as_bool().context("it must be true or false");
        match key.replace('_', "-").as_str() {
            "title" => self.set_title(text()?)?,
            "name" => self.name = names::program_name(text()?)?,
            "instructions" => self.instructions = text()?.trim().into(),
            "capture-mouse" => self.capture_mouse = switch()?,
            "capture-keys" => self.controls.set_capture_keys(value)?,
            "keyboard" => self.controls.set_keyboard(value)?,
            "touch" => self.controls.set_touch(value)?,
            "setup" => self.setup = switch()?,
            "config-file" => self.config_file = names::dos_path(text()?)?.replace('/', "\\"),
            "cycles" => {
                let cycles = value.as_u64().filter(|it| (1000..=500_000).contains(it));
                self.cycles = cycles.context("it must be a number from 1000 to 500000")? as u32;
            }
            "files" => {
                let list = value.as_array().context("it must be a list in [ ]")?;
                let extras = list.iter().map(|it| extra(it, folder));
                self.files = extras.collect::<Option<_>>().context(
                    "each must be a path in quotes, or { from = \"path\", to = \"NAME.EXT\" }",
                )?;
            }
            _ => bail!(
                "there is no such key: use title, name, instructions, files, cycles, \
                 capture-mouse, capture-keys, keyboard, touch, setup or config-file"
            ),
        }
        Ok(())
    }
}

fn extra(value: &Value, folder: &Path) -> Option<Extra> {
    let (from, to) = match value.as_str() {
        Some(from) => (from, None),
        None => (value["from"].as_str()?, Some(value["to"].as_str()?.into())),
    };
    let from = folder.join(from.replace('\\', "/"));
    Some(Extra { from, to })
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn read(table: Value) -> Result<Settings> {
        let package = json!({ "version": "1.2.0", "metadata": { "dos": table } });
        Settings::read(&package, "game".as_ref(), "élan-vital_2")
    }

    #[test]
    fn defaults_come_from_the_package() {
        let it = read(Value::Null).unwrap();
        assert_eq!(
            [it.title, it.name, it.version],
            ["Élan Vital 2", "ELANVITA", "1.2.0"]
        );
    }

    #[test]
    fn a_program_on_the_bare_runtime_has_no_setup() {
        for (name, setup) in [("ia32-dos-rt", false), ("mode13", true)] {
            let package = json!({ "dependencies": [{ "name": name }] });
            let settings = Settings::read(&package, "".as_ref(), "a").unwrap();
            assert_eq!(settings.setup, setup);
        }
    }

    #[test]
    fn keys_are_read() {
        let files = json!(["maps", { "from": "a b.txt", "to": "AB.TXT" }]);
        let it = read(json!({ "title": " A\nB ", "name": "ab", "cycles": 8000, "files": files }));
        let it = it.unwrap();
        assert_eq!((&*it.title, &*it.name, it.cycles), ("A B", "AB", 8000));
        assert_eq!(it.files[0].from, Path::new("game/maps"));
        assert_eq!(it.files[1].to.as_deref(), Some("AB.TXT"));
    }

    #[test]
    fn a_bad_key_is_named() {
        for (key, value) in [
            ("titel", json!("A")),
            ("title", json!(" ")),
            ("name", json!("nul")),
            ("cycles", json!("max\n[autoexec]")),
            ("files", json!([1])),
            ("keyboard", json!("azerty")),
            ("capture-keys", json!(["A"])),
            ("touch", json!({ "pda": "wasd" })),
            ("touch", json!({ "buttons": ["Jump"] })),
            (
                "touch",
                json!({ "buttons": [{ "key": "A", "lable": "B" }] }),
            ),
            ("touch", json!({ "buttons": [{ "key": "A", "label": "" }] })),
        ] {
            let error = read(json!({ key: value })).unwrap_err().to_string();
            assert!(error.starts_with(&format!("`{key}` in")), "{error}");
        }
    }
}
