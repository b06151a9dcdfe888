//! Any text as an INI value. What the syntax would take for its own is written as `&#59;`.

use alloc::{format, string::String};

pub fn escape(text: &str) -> String {
    let mut value = String::new();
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
            _ if character.is_control() => true,
            _ => character.is_whitespace() && (previous.is_none() || next.is_none()),
        };
        match is_special {
            true => value += &format!("&#{};", u32::from(character)),
            false => value.push(character),
        }
        previous = Some(character);
    }
    value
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
