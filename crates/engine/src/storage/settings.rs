//! A game's own settings, in an INI file that the player may edit.

use super::document::{Document, VERSION_SECTION};
use super::error::{Error, ErrorKind, Result, or_warn};
use super::escape::{escape, is_ambiguous, unescape};
use super::file::SafeFile;
use alloc::string::{String, ToString};
use alloc::{collections::BTreeMap, format};
use core::{fmt::Display, str::FromStr};
use mode13_formats::ini;

/// Values by section and key, both in any letter case.
#[derive(Clone, Debug)]
pub struct Settings {
    path: String,
    /// By section and key in lower case.
    values: BTreeMap<(String, String), Value>,
    /// Whether the file was, when it was read.
    is_utf8: bool,
    saves_on_drop: bool,
}

#[derive(Clone, Debug)]
struct Value {
    /// As in the file, with its escapes.
    written: String,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    Line(u32),
    /// With the section and key as the game spells them.
    Game {
        section: String,
        key: String,
        is_saved: bool,
    },
}

impl Settings {
    /// The most bytes in a value.
    pub const MAX_VALUE_BYTES: usize = 4096;

    /// The values in a file, as far as they can be read. Any trouble is logged, and the game goes on.
    ///
    /// What has been set and not saved is saved when this is dropped.
    pub fn open(path: &str) -> Self {
        let mut settings = Self::new(path);
        or_warn(settings.read());
        settings.saves_on_drop = true;
        settings
    }

    /// No values, whatever the file has.
    pub fn new(path: &str) -> Self {
        Self {
            path: path.into(),
            values: BTreeMap::new(),
            is_utf8: false,
            saves_on_drop: false,
        }
    }

    /// The values in a file, or none if there is no file. Unlike [`open`](Self::open), it fails on
    /// any trouble.
    pub fn load(path: &str) -> Result<Self> {
        let mut settings = Self::new(path);
        settings.read().map(|()| settings)
    }

    /// A value, or `default` if the key is absent. A value that does not parse is logged, and gives
    /// `default` too.
    pub fn get_or<T: FromStr<Err: Display>>(&self, section: &str, key: &str, default: T) -> T {
        or_warn(self.get(section, key)).flatten().unwrap_or(default)
    }

    /// Sets a value and saves, and returns whether that worked. A failure is logged.
    pub fn store(&mut self, section: &str, key: &str, value: impl Display) -> bool {
        or_warn(self.set(section, key, value).and_then(|()| self.save())).is_some()
    }

    /// A value as text, a number or any type that parses, or `None` if the key is absent. A `bool`
    /// may be written as any [switch](Self::get_switch).
    pub fn get<T: FromStr<Err: Display>>(&self, section: &str, key: &str) -> Result<Option<T>> {
        self.get_with(section, key, |text| {
            text.parse().or_else(|cause| match ini::switch(text) {
                Some(true) => "true".parse().or(Err(cause)),
                Some(false) => "false".parse().or(Err(cause)),
                None => Err(cause),
            })
        })
    }

    /// A switch: `1`, `yes`, `true` or `on`, or `0`, `no`, `false` or `off`.
    pub fn get_switch(&self, section: &str, key: &str) -> Result<Option<bool>> {
        self.get_with(section, key, |text| {
            ini::switch(text).ok_or("it must be yes or no")
        })
    }

    /// A value through the game's own parser. Its error is given the file, the line and the key.
    pub fn get_with<T, E: Display>(
        &self,
        section: &str,
        key: &str,
        parse: impl FnOnce(&str) -> core::result::Result<T, E>,
    ) -> Result<Option<T>> {
        let Some(Value { written, origin }) = self.values.get(&name(section, key)) else {
            return Ok(None);
        };
        let refuse = |cause: &dyn Display| {
            let place = match origin {
                Origin::Line(line) => format!("line {line}: "),
                Origin::Game { .. } => String::new(),
            };
            self.unusable(format!("{place}{key} is \"{written}\": {cause}"))
        };
        if let Some(cause) = self.wrong_encoding(written) {
            return Err(refuse(&cause));
        }
        match parse(&unescape(written)) {
            Ok(value) => Ok(Some(value)),
            // A player who rubs out a number wants the default.
            Err(_) if written.is_empty() => Ok(None),
            Err(cause) => Err(refuse(&cause)),
        }
    }

    /// Changes a value in memory. Any text comes back as it was given.
    ///
    /// Sections and keys are ASCII letters, digits, `_`, `-`, `.` and inner spaces.
    pub fn set(&mut self, section: &str, key: &str, value: impl Display) -> Result {
        if let Some(bad) = [section, key].into_iter().find(|it| !is_name(it)) {
            return Err(self.unusable(format!("\"{bad}\" cannot name a section or a key")));
        }
        if section.eq_ignore_ascii_case(VERSION_SECTION) {
            return Err(self.unusable(format!("[{VERSION_SECTION}] is the engine's section")));
        }
        let text = value.to_string();
        if text.len() > Self::MAX_VALUE_BYTES {
            return Err(self.unusable(format!("{key} is over 4096 bytes long")));
        }
        let value = Value {
            written: escape(&text),
            origin: Origin::Game {
                section: section.into(),
                key: key.into(),
                is_saved: false,
            },
        };
        self.values.insert(name(section, key), value);
        Ok(())
    }

    /// Writes the values that were set into the file as it is now, and leaves its other bytes.
    /// After an error they are still set, and the next call tries again.
    pub fn save(&mut self) -> Result {
        let mut file = SafeFile::new(&self.path);
        let found = file.load()?;
        let mut document = Document::read(&self.path, found.as_deref().unwrap_or_default())?;
        let is_new = found.is_none() || document.ini.sections.is_empty();
        if document.damage.is_some() {
            file.keep_damaged()?;
        }
        document.upgrade();
        for ((lower_section, lower_key), Value { written, origin }) in &self.values {
            match origin {
                Origin::Game {
                    section,
                    key,
                    is_saved,
                } if is_new || !is_saved => {
                    document.set(section, key, written);
                }
                // The file was lost since it was loaded.
                Origin::Line(_) if is_new && is_name(lower_section) && is_name(lower_key) => {
                    document.set(lower_section, lower_key, &escape(&unescape(written)));
                }
                _ => {}
            }
        }
        file.save(&document.to_bytes().map_err(|cause| self.unusable(cause))?)?;
        for value in self.values.values_mut() {
            if let Origin::Game { is_saved, .. } = &mut value.origin {
                *is_saved = true;
            }
        }
        Ok(())
    }

    /// Takes in all the values that it can, even if it then fails.
    fn read(&mut self) -> Result {
        let file = SafeFile::new(&self.path).load()?.unwrap_or_default();
        let document = Document::read(&self.path, &file)?;
        self.is_utf8 = document.is_utf8;
        for section in document.ini.sections {
            for entry in section.entries {
                let value = Value {
                    written: entry.value,
                    origin: Origin::Line(entry.line),
                };
                self.values.insert(name(&section.name, &entry.key), value);
            }
        }
        document.damage.map_or(Ok(()), Err)
    }

    fn wrong_encoding(&self, written: &str) -> Option<&'static str> {
        match self.is_utf8 {
            true => written
                .contains(char::REPLACEMENT_CHARACTER)
                .then_some("the file is UTF-8; for DOS text, put Version=2 under [Format]"),
            false => is_ambiguous(written)
                .then_some("the file is DOS text; for UTF-8, put Version=1 under [Format]"),
        }
    }

    fn unusable(&self, cause: impl Display) -> Error {
        ErrorKind::Value.in_file(&self.path, cause)
    }
}

impl Drop for Settings {
    fn drop(&mut self) {
        let is_unsaved = |value: &Value| {
            matches!(
                value.origin,
                Origin::Game {
                    is_saved: false,
                    ..
                }
            )
        };
        if self.saves_on_drop && self.values.values().any(is_unsaved) {
            or_warn(self.save());
        }
    }
}

fn name(section: &str, key: &str) -> (String, String) {
    (section.to_ascii_lowercase(), key.to_ascii_lowercase())
}

fn is_name(text: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-. ".contains(&byte);
    !text.is_empty() && text.trim_ascii() == text && text.bytes().all(is_plain)
}
