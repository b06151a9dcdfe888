//! Any text as an INI value. What the syntax would take for its own is written as `&#59;`.

use alloc::{format, string::String, vec::Vec};
use ia32_dos_rt::cp437;

pub fn escape(text: &str) -> String {
    let (mut value, is_ambiguous) = (String::new(), is_ambiguous(text));
    let (mut characters, mut previous) = (text.chars().peekable(), None);
    while let Some(character) = characters.next() {
        let next = characters.peek().copied();
        let is_gap = |beside: Option<char>| beside.is_none_or(char::is_whitespace);
        let is_special = match character {
            '"' | '\'' => previous.is_none(),
            ';' => is_gap(previous),
            '#' => is_gap(previous) && is_gap(next),
            '&' => next == Some('#'),
            char::REPLACEMENT_CHARACTER => true,
            _ if character.is_control() || is_ambiguous && !character.is_ascii() => true,
            _ => character.is_whitespace() && (previous.is_none() || next.is_none()),
        };
        match is_special {
            true => value += &reference(character),
            false => value.push(character),
        }
        previous = Some(character);
    }
    value
}

/// Text in code page 437, with an escape for each character that is not in it.
pub fn encode(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for character in text.chars() {
        match cp437::encode(character) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend_from_slice(reference(character).as_bytes()),
        }
    }
    bytes
}

/// Whether its bytes spell something else in UTF-8, as those of `Zo├½` do.
pub fn is_ambiguous(text: &str) -> bool {
    str::from_utf8(&encode(text)).is_ok_and(|other| !other.is_ascii())
}

fn reference(character: char) -> String {
    format!("&#{};", u32::from(character))
}

pub fn unescape(value: &str) -> String {
    let mut parts = value.split("&#");
    let mut text = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let escaped = part.split_once(';');
        match escaped.and_then(|(code, rest)| Some((char::from_u32(code.parse().ok()?)?, rest))) {
            Some((character, rest)) => {
                text.push(character);
                text += rest;
            }
            None => text.extend(["&#", part]),
        }
    }
    text
}
