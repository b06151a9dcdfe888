//! Changing one thing in an INI file, and no other byte.
//!
//! This works on bytes, since comments may be in any code page.

use super::{Line, split_value};
use crate::text;
use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

/// Gives `value` to the last `key` in any of `sections`, or else adds the key to `home`.
///
/// The file must be one that decodes, and the value must need no quotes.
pub fn set(file: &mut Vec<u8>, sections: &[&str], home: &str, key: &str, value: &str) {
    let body = text::body(file);
    let (mut counts, mut at_home) = (sections.contains(&""), false);
    let (mut found, mut end_of_home) = (None, None);
    for place in lines(file, body.clone()) {
        match Line::parse(String::from_utf8_lossy(&file[place.clone()]).trim()) {
            Ok(Line::Heading(name)) => {
                counts = sections.iter().any(|it| it.eq_ignore_ascii_case(name));
                at_home = home.eq_ignore_ascii_case(name);
            }
            Ok(Line::Entry { key: name, .. }) => {
                if counts && name.eq_ignore_ascii_case(key) {
                    found = Some(place.clone());
                }
            }
            // Comments after a section's last key belong to the next section.
            _ => continue,
        }
        if at_home {
            end_of_home = Some(place.end);
        }
    }

    let newline = newline(file);
    let (place, text) = match (found, end_of_home) {
        (Some(line), _) => (value_in(file, line), value.into()),
        (None, Some(end)) => (end..end, format!("{newline}{key}={value}")),
        (None, None) => {
            let gap = newline.repeat(missing_newlines(&file[body.clone()], newline));
            let section = format!("{gap}[{home}]{newline}{key}={value}{newline}");
            (body.end..body.end, section)
        }
    };
    file.splice(place, text.bytes());
}

/// Returns the file with `; ` before each line that is not INI, and before the keys under a heading
/// that is not.
pub fn comment_out_bad_lines(file: &[u8]) -> Vec<u8> {
    let (mut mended, mut copied, mut has_heading) = (Vec::new(), 0, true);
    for place in lines(file, text::body(file)) {
        let content = String::from_utf8_lossy(&file[place.clone()]);
        let content = content.trim();
        let line = Line::parse(content);
        if content.starts_with('[') {
            has_heading = line.is_ok();
        }
        if line.is_err() || !has_heading && matches!(line, Ok(Line::Entry { .. })) {
            mended.extend_from_slice(&file[copied..place.start]);
            mended.extend_from_slice(b"; ");
            copied = place.start;
        }
    }
    mended.extend_from_slice(&file[copied..]);
    mended
}

/// Where each line is, without its end.
fn lines(file: &[u8], body: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut next = body.start;
    file[body]
        .split(|byte| b"\r\n".contains(byte))
        .map(move |line| {
            let start = next;
            next += line.len() + 1;
            start..start + line.len()
        })
}

/// Where the value is on a line, with its quotes.
fn value_in(file: &[u8], line: Range<usize>) -> Range<usize> {
    let key = file[line.clone()].iter().take_while(|&&byte| byte != b'=');
    let start = line.start + key.count() + 1;
    // Whatever is not UTF-8 is in the comment.
    let mut chunks = file[start..line.end].utf8_chunks();
    let valid = chunks.next().map_or("", |it| it.valid());
    let whole = String::from_utf8_lossy(&file[start..line.end]);
    match split_value(&whole).0 {
        // Put before the spaces, a new value stays apart from a comment.
        "" => start..start,
        written => {
            let indent = valid.len() - valid.trim_start().len();
            start + indent..start + valid.len().min(indent + written.len())
        }
    }
}

/// The file's first line end, or else that of DOS.
fn newline(file: &[u8]) -> &'static str {
    let first = file.iter().position(|byte| b"\r\n".contains(byte));
    match first.map(|at| &file[at..]) {
        Some([b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..]) | None => "\r\n",
        Some([b'\r', ..]) => "\r",
        Some(_) => "\n",
    }
}

/// How many line ends it takes to leave a blank line after `text`.
fn missing_newlines(text: &[u8], newline: &str) -> usize {
    match text.strip_suffix(newline.as_bytes()) {
        _ if text.is_empty() => 0,
        Some(rest) => usize::from(!rest.ends_with(newline.as_bytes())),
        None => 2,
    }
}
