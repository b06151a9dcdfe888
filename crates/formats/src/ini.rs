//! INI files. Sections and keys match in any letter case.

use crate::{Error, Result, text};
use alloc::{format, string::String, vec::Vec};

/// The settings of an INI file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ini {
    /// The sections in file order. The first is unnamed and holds what precedes any heading.
    pub sections: Vec<Section>,
}

/// A `[heading]` and the settings under it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Section {
    /// The heading without its brackets.
    pub name: String,
    /// The settings in file order.
    pub entries: Vec<Entry>,
}

/// One `key=value` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The key as written.
    pub key: String,
    /// The value without quotes, surrounding spaces or a comment.
    pub value: String,
    /// Its line, for messages.
    pub line: u32,
}

impl Ini {
    /// The last setting of `key` in `section`.
    pub fn get(&self, section: &str, key: &str) -> Option<&Entry> {
        let sections = self
            .sections
            .iter()
            .filter(|it| it.name.eq_ignore_ascii_case(section));
        sections
            .flat_map(|it| &it.entries)
            .rfind(|it| it.key.eq_ignore_ascii_case(key))
    }
}

/// Reads an INI file.
pub fn decode(file: &[u8]) -> Result<Ini> {
    let mut sections = Vec::new();
    let mut current = Section::default();
    for (line, content) in text::lines(&text::decode(file)?) {
        if content.starts_with([';', '#']) {
            continue;
        }
        if let Some(heading) = content.strip_prefix('[') {
            let name = without_comment(heading).strip_suffix(']');
            let name =
                name.ok_or_else(|| Error::at_line(line, "a section heading must end with \"]\""))?;
            let next = Section {
                name: name.trim().into(),
                entries: Vec::new(),
            };
            sections.push(core::mem::replace(&mut current, next));
        } else {
            let (key, value) = content
                .split_once('=')
                .filter(|(key, _)| !key.is_empty())
                .ok_or_else(|| {
                    Error::at_line(
                        line,
                        format!("\"{content}\" is not key=value, a [section] or a ; comment"),
                    )
                })?;
            current.entries.push(Entry {
                key: key.trim().into(),
                value: unquote(value).into(),
                line,
            });
        }
    }
    sections.push(current);
    Ok(Ini { sections })
}

fn unquote(value: &str) -> &str {
    let quoted = ['"', '\''].into_iter().find_map(|quote| {
        let (inside, after) = value.trim().strip_prefix(quote)?.split_once(quote)?;
        without_comment(after).is_empty().then_some(inside)
    });
    quoted.unwrap_or_else(|| without_comment(value))
}

/// A comment needs a space before it, so `C:\A;C:\B` and `#FF8000` are values.
fn without_comment(text: &str) -> &str {
    let comment = text.as_bytes().windows(3).position(|it| {
        it[0].is_ascii_whitespace()
            && (it[1] == b';' || it[1] == b'#' && it[2].is_ascii_whitespace())
    });
    text[..comment.unwrap_or(text.len())].trim()
}
