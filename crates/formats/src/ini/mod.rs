//! INI files. Sections and keys match in any letter case.

mod edit;

pub use edit::{comment_out_bad_lines, set};

use crate::error::{Error, Result};
use crate::text;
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
        match Line::parse(content).map_err(|cause| Error::at_line(line, cause))? {
            Line::Comment => {}
            Line::Heading(name) => {
                let next = Section {
                    name: name.into(),
                    entries: Vec::new(),
                };
                sections.push(core::mem::replace(&mut current, next));
            }
            Line::Entry { key, value } => current.entries.push(Entry {
                key: key.into(),
                value: split_value(value).1.into(),
                line,
            }),
        }
    }
    sections.push(current);
    Ok(Ini { sections })
}

/// A value that is `1`, `yes`, `true` or `on`, or else `0`, `no`, `false` or `off`.
pub fn switch(value: &str) -> Option<bool> {
    match value.to_ascii_lowercase().as_str() {
        "1" | "yes" | "true" | "on" => Some(true),
        "0" | "no" | "false" | "off" => Some(false),
        _ => None,
    }
}

enum Line<'a> {
    /// Or a blank line.
    Comment,
    Heading(&'a str),
    /// The value is all that follows the equals sign.
    Entry {
        key: &'a str,
        value: &'a str,
    },
}

impl<'a> Line<'a> {
    /// `content` is trimmed. The error is a cause.
    fn parse(content: &'a str) -> core::result::Result<Self, String> {
        if content.is_empty() || content.starts_with([';', '#']) {
            return Ok(Self::Comment);
        }
        if let Some(heading) = content.strip_prefix('[') {
            let name = without_comment(heading).strip_suffix(']');
            let name = name.ok_or("a section heading must end with \"]\"")?;
            return Ok(Self::Heading(name.trim()));
        }
        match content.split_once('=') {
            Some((key, value)) if !key.is_empty() => Ok(Self::Entry {
                key: key.trim(),
                value,
            }),
            _ => Err(format!(
                "\"{content}\" is not key=value, a [section] or a ; comment"
            )),
        }
    }
}

/// The value in what follows an equals sign: as it is written, and without its quotes.
fn split_value(text: &str) -> (&str, &str) {
    let trimmed = text.trim();
    let quoted = ['"', '\''].into_iter().find_map(|quote| {
        let (inside, after) = trimmed.strip_prefix(quote)?.split_once(quote)?;
        let written = &trimmed[..inside.len() + 2];
        without_comment(after)
            .is_empty()
            .then_some((written, inside))
    });
    quoted.unwrap_or_else(|| (without_comment(text), without_comment(text)))
}

/// A comment needs a space before it, so `C:\A;C:\B` and `#FF8000` are values.
fn without_comment(text: &str) -> &str {
    let bytes = text.as_bytes();
    let comment = (0..bytes.len()).find(|&at| match bytes[at..] {
        [space, b';', ..] => space.is_ascii_whitespace(),
        [space, b'#', next, ..] => space.is_ascii_whitespace() && next.is_ascii_whitespace(),
        _ => false,
    });
    text[..comment.unwrap_or(text.len())].trim()
}
