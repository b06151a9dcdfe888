//! What the text formats share.

use crate::error::{Error, Result};
use alloc::{borrow::Cow, format, string::String};
use core::ops::{Range, RangeInclusive};

/// The largest XML, INI or palette file.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// Like [`decode_any_size`], for a file that DOS may have to read.
pub(crate) fn decode(file: &[u8]) -> Result<Cow<'_, str>> {
    if file.len() > MAX_TEXT_BYTES {
        let cause = "the file is larger than the limit of 1 MB for text";
        return Err(Error::at_byte(MAX_TEXT_BYTES, cause));
    }
    decode_any_size(file)
}

/// The text of a file, without its byte order mark or the Ctrl-Z that DOS editors end it with.
pub fn decode_any_size(file: &[u8]) -> Result<Cow<'_, str>> {
    if file.iter().take(4).any(|&byte| byte == 0) {
        return Err(Error::at_line(
            1,
            "the file is binary or UTF-16; save it as UTF-8 or ASCII",
        ));
    }
    Ok(String::from_utf8_lossy(&file[body(file)]))
}

/// Where the text is, between those two.
pub(crate) fn body(file: &[u8]) -> Range<usize> {
    let mut text = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
    let start = file.len() - text.len();
    while let [rest @ .., 0x1A] = text.trim_ascii_end() {
        text = rest;
    }
    start..start + text.len()
}

/// The trimmed lines that are not blank, with their numbers.
pub fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let lines = text.lines().flat_map(|line| line.trim().split('\r'));
    (1..)
        .zip(lines.map(str::trim))
        .filter(|(_, line)| !line.is_empty())
}

/// A decimal number within `range`; the error is a cause that names it as `what`.
pub(crate) fn number<T: Copy + Into<i32> + TryFrom<i32>>(
    what: &str,
    text: &str,
    range: RangeInclusive<T>,
) -> core::result::Result<T, String> {
    let (low, high): (i32, i32) = ((*range.start()).into(), (*range.end()).into());
    let value = text
        .parse()
        .ok()
        .filter(|value| (low..=high).contains(value));
    value
        .and_then(|value| T::try_from(value).ok())
        .ok_or_else(|| {
            format!("{what} is \"{text}\", but must be a whole number from {low} to {high}")
        })
}

/// The value beside `text` in `choices`, whatever its letter case.
pub fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Option<T> {
    let found = choices
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(text));
    found.map(|&(_, value)| value)
}
