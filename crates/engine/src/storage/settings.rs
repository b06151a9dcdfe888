//! A game's own settings, in an INI file that the player may edit.

use super::escape::{escape, unescape};
use super::{Error, ErrorKind, Result, SafeFile, refuse_newer};
use alloc::string::{String, ToString};
use alloc::{collections::BTreeMap, format, vec::Vec};
use core::{fmt::Display, str::FromStr};
use mode13_formats::ini::{self, Ini};

const VERSION: u16 = 1;
const VERSION_SECTION: &str = "Format";
const VERSION_KEY: &str = "Version";

/// Values by section and key, both in any letter case.
#[derive(Clone, Debug)]
pub struct Settings {
    path: String,
    /// By section and key in lower case.
    values: BTreeMap<(String, String), Value>,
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

    /// No values, to go on with when [`load`](Self::load) fails.
    pub fn new(path: &str) -> Self {
        Self {
            path: path.into(),
            values: BTreeMap::new(),
        }
    }

    /// The values in a file, or none if there is no file.
    pub fn load(path: &str) -> Result<Self> {
        let mut settings = Self::new(path);
        let file = SafeFile::new(path).load()?.unwrap_or_default();
        for section in decode(path, &file)?.sections {
            for entry in section.entries {
                let value = Value {
                    written: entry.value,
                    origin: Origin::Line(entry.line),
                };
                settings
                    .values
                    .insert(name(&section.name, &entry.key), value);
            }
        }
        Ok(settings)
    }

    /// A value as text, a number or any type that parses, or `None` if the key is absent.
    pub fn get<T: FromStr<Err: Display>>(&self, section: &str, key: &str) -> Result<Option<T>> {
        self.get_with(section, key, str::parse)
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
        if written.contains(char::REPLACEMENT_CHARACTER) {
            return Err(refuse(&"save the file as UTF-8"));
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
        let current = file.current(|bytes| Ok((decode(&self.path, &bytes)?, bytes)))?;
        let is_new = current.is_none();
        let (ini, mut bytes): (Ini, Vec<u8>) = current.unwrap_or_default();
        let mut write = |section: &str, key: &str, value: &str| {
            ini::set(&mut bytes, &[section], section, key, value);
        };
        if version_entry(&ini).is_none() {
            write(VERSION_SECTION, VERSION_KEY, &VERSION.to_string());
        }
        for ((lower_section, lower_key), Value { written, origin }) in &self.values {
            match origin {
                Origin::Game {
                    section,
                    key,
                    is_saved,
                } if is_new || !is_saved => {
                    write(section, key, written);
                }
                // The file was lost since it was loaded.
                Origin::Line(_) if is_new && is_name(lower_section) && is_name(lower_key) => {
                    write(lower_section, lower_key, &escape(&unescape(written)));
                }
                _ => {}
            }
        }
        // Nothing is saved that could not be loaded, such as a file past the limit.
        ini::decode(&bytes).map_err(|cause| self.unusable(cause))?;
        file.save(&bytes)?;
        for value in self.values.values_mut() {
            if let Origin::Game { is_saved, .. } = &mut value.origin {
                *is_saved = true;
            }
        }
        Ok(())
    }

    fn unusable(&self, cause: impl Display) -> Error {
        ErrorKind::Value.in_file(&self.path, cause)
    }
}

fn decode(path: &str, file: &[u8]) -> Result<Ini> {
    let ini = ini::decode(file).map_err(|cause| ErrorKind::Damaged.in_file(path, cause))?;
    if let Some(entry) = version_entry(&ini) {
        let version = entry.value.parse().map_err(|_| {
            let cause = format!("line {}: {VERSION_KEY} must be a whole number", entry.line);
            ErrorKind::Damaged.in_file(path, cause)
        })?;
        refuse_newer(path, "format version", version, VERSION)?;
    }
    Ok(ini)
}

fn version_entry(ini: &Ini) -> Option<&ini::Entry> {
    ini.get(VERSION_SECTION, VERSION_KEY)
        .filter(|entry| !entry.value.is_empty())
}

fn name(section: &str, key: &str) -> (String, String) {
    (section.to_ascii_lowercase(), key.to_ascii_lowercase())
}

fn is_name(text: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-. ".contains(&byte);
    !text.is_empty() && text.trim_ascii() == text && text.bytes().all(is_plain)
}
