//! Scripts of keys as people type them: `2s enter right:1.5s 'Ada' alt+q`.

use super::codes::{Input, TICK_MICROSECONDS, chord, key_for, presses, releases};
use anyhow::{Context, Error, Result, bail};
use mode13_core::input::{Key, Modifiers};
use std::{str::FromStr, time::Duration};

/// Waits, taps, holds and text, one after another.
#[derive(Clone, Debug, Default)]
pub struct KeyScript {
    pub(crate) inputs: Vec<(u32, Input)>,
    now: Duration,
}

/// Reads a time such as `2s`, `1.5s` or `250ms`.
pub fn parse_time(text: &str) -> Result<Duration> {
    let lower = text.trim().to_ascii_lowercase();
    let seconds = match lower.strip_suffix("ms") {
        Some(number) => number.parse().ok().map(|ms: f64| ms / 1000.0),
        None => lower.strip_suffix('s').and_then(|it| it.parse().ok()),
    };
    let time = seconds.and_then(|it| Duration::try_from_secs_f64(it).ok());
    time.with_context(|| format!("{text:?} is not a time such as 2s, 1.5s or 250ms"))
}

impl FromStr for KeyScript {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_gap = |c: char| c.is_whitespace() || c == ',';
        let mut script = Self::default();
        let mut rest = text.trim_start_matches(is_gap);
        while let Some(first) = rest.chars().next() {
            if let '\'' | '"' = first {
                let split = rest[1..].split_once(first);
                let (text, after) =
                    split.with_context(|| format!("{rest} has no closing quote"))?;
                text.chars().try_for_each(|it| script.type_character(it))?;
                rest = after;
            } else {
                let (word, after) = rest.split_once(is_gap).unwrap_or((rest, ""));
                script.add_word(word)?;
                rest = after;
            }
            rest = rest.trim_start_matches(is_gap);
        }
        Ok(script)
    }
}

impl KeyScript {
    fn add_word(&mut self, word: &str) -> Result<()> {
        let word = word.to_ascii_lowercase();
        let is_number = word.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        if is_number && word.len() > 1 && !word.contains([':', '+']) {
            self.wait(parse_time(&word)?);
            return Ok(());
        }
        let (name, how) = word.split_once(':').unwrap_or((&word, "0s"));
        if let "wait" | "sleep" | "hold" | "type" = name {
            bail!("{name:?} is not needed: `2s` waits, `right:2s` holds and `'text'` types");
        }
        let keys = chord(name)?;
        match how {
            "down" => self.send(presses(&keys)),
            "up" => self.send(releases(&keys)),
            time => {
                let held = parse_time(time);
                self.hold(&keys, held.context("a colon takes down, up or a time")?);
            }
        }
        Ok(())
    }

    fn type_character(&mut self, character: char) -> Result<()> {
        let plain = key_for(character, Modifiers::NONE).map(|key| vec![key]);
        let shifted = || Some(vec![Key::LeftShift, key_for(character, Modifiers::SHIFT)?]);
        let keys = plain.or_else(shifted);
        let keys = keys.with_context(|| format!("a US keyboard cannot type {character:?}"))?;
        self.hold(&keys, Duration::ZERO);
        Ok(())
    }

    fn hold(&mut self, keys: &[Key], time: Duration) {
        let start = self.now;
        self.send(presses(keys));
        self.now = self.now.max(start.saturating_add(time));
        self.send(releases(keys));
    }

    fn wait(&mut self, time: Duration) {
        self.now = self.now.saturating_add(time);
    }

    /// Each byte takes a tick of the BIOS.
    fn send(&mut self, bytes: Vec<u8>) {
        let at_ms = self.now.as_millis().try_into().unwrap_or(u32::MAX);
        self.wait(Duration::from_micros(
            TICK_MICROSECONDS * bytes.len() as u64,
        ));
        self.inputs.push((at_ms, Input::Bytes(bytes)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each byte, with the tick at which it is due.
    fn sent(text: &str) -> Vec<(u8, u8)> {
        let script = crate::keys::script(&text.parse::<KeyScript>().unwrap().inputs).unwrap();
        let entries = script[2..].as_chunks().0.iter();
        entries.map(|&[tick, _, byte]| (tick, byte)).collect()
    }

    #[test]
    fn waits_holds_chords_and_text_follow_one_another() {
        let hold = [(19, 0xe0), (19, 0x4d), (28, 0xe0), (28, 0xcd)];
        assert_eq!(sent(" 1s,\r\nRight:500MS "), hold);
        let bytes = |text| sent(text).into_iter().map(|it| it.1).collect::<Vec<_>>();
        assert_eq!(bytes("Alt+Q 1"), [0x38, 0x10, 0x90, 0xb8, 0x02, 0x82]);
        assert_eq!(bytes("'A, 1'"), bytes("shift+a comma space 1"));
        assert_eq!(bytes("z:down x z:up"), bytes("z+x"));
    }

    #[test]
    fn mistakes_are_explained() {
        for (text, message) in [
            ("500", "not a time"),
            ("entre", "not a key"),
            ("wait 2s", "`2s` waits"),
            ("left:long", "down, up or a time"),
            ("'abc", "closing quote"),
            ("'é'", "cannot type 'é'"),
        ] {
            let error = text.parse::<KeyScript>().unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
