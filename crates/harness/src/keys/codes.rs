//! Turning named keys into the bytes that the launcher feeds to the keyboard controller.

use anyhow::{Context, Result, ensure};
use mode13_core::input::{Key, Layout, Modifiers};

/// The launcher keeps the script in its one segment.
const MAX_BYTES: usize = 10_000;
pub(super) const TICK_MICROSECONDS: u64 = 54_925;
const GREY: u8 = 0xe0;
const RELEASE: u8 = 0x80;

/// Names that a key has besides the engine's own.
const ALIASES: [(&str, Key); 12] = [
    ("esc", Key::Escape),
    ("return", Key::Enter),
    ("bs", Key::Backspace),
    ("ins", Key::Insert),
    ("del", Key::Delete),
    ("pgup", Key::PageUp),
    ("pgdn", Key::PageDown),
    ("pgdown", Key::PageDown),
    ("ctrl", Key::LeftCtrl),
    ("control", Key::LeftCtrl),
    ("alt", Key::LeftAlt),
    ("shift", Key::LeftShift),
];

#[derive(Clone, Debug)]
pub(crate) enum Input {
    Key { name: String, hold_ms: u32 },
    Bytes(Vec<u8>),
}

/// The launcher's `script_size` and `script`, from inputs with their times in milliseconds.
pub(crate) fn script(inputs: &[(u32, Input)]) -> Result<Vec<u8>> {
    let mut events = Vec::new();
    for (at_ms, input) in inputs {
        match input {
            Input::Bytes(bytes) => events.push((*at_ms, bytes.clone())),
            Input::Key { name, hold_ms } => {
                let keys = chord(name)?;
                events.push((*at_ms, presses(&keys)));
                events.push((at_ms.saturating_add(*hold_ms), releases(&keys)));
            }
        }
    }
    events.sort_by_key(|(at_ms, _)| *at_ms);

    let mut script = Vec::new();
    for (at_ms, bytes) in events {
        let tick = u16::try_from((u64::from(at_ms) * 1000).div_ceil(TICK_MICROSECONDS));
        let [low, high] = tick.context("a key is due after an hour")?.to_le_bytes();
        script.extend(bytes.into_iter().map(|byte| [low, high, byte]));
    }
    ensure!(
        script.len() <= MAX_BYTES,
        "the keys take more than {MAX_BYTES} scan codes"
    );
    let script = script.as_flattened();
    Ok([&(script.len() as u16).to_le_bytes(), script].concat())
}

/// The keys of a name such as `ctrl+alt+del`, or `c-a-del`.
pub(super) fn chord(name: &str) -> Result<Vec<Key>> {
    let short = [("c-", "ctrl"), ("a-", "alt"), ("s-", "shift")];
    for (prefix, modifier) in short {
        if let Some(rest) = name.strip_prefix(prefix) {
            return chord(&format!("{modifier}+{rest}"));
        }
    }
    match name.split_once('+') {
        Some((first, rest)) => Ok([vec![named(first)?], chord(rest)?].concat()),
        None => Ok(vec![named(name)?]),
    }
}

fn named(name: &str) -> Result<Key> {
    // Pause sends a sequence of its own, and has no release.
    let keys = Key::ALL.iter().copied().filter(|&key| key != Key::Pause);
    let mut names = keys.clone().map(|key| (key.name(), key)).chain(ALIASES);
    let by_name = names.find(|(own, _)| own.eq_ignore_ascii_case(name));
    let by_label = || key_for(name.parse().ok()?, Modifiers::NONE);
    by_name
        .map(|(_, key)| key)
        .or_else(by_label)
        .with_context(|| {
            format!(
                "{name:?} is not a key: use a letter, a digit, f1 to f12, enter, space, esc, tab, \
             backspace, up, down, left, right, ctrl, alt, shift or another name of `mode13::Key`"
            )
        })
}

/// The key of a US keyboard that types a character.
pub(super) fn key_for(character: char, modifiers: Modifiers) -> Option<Key> {
    let types = |key: &Key| Layout::Us.character(*key, modifiers) == Some(character);
    let keys = Key::ALL.iter().copied();
    keys.filter(|key| !key.name().starts_with("Numpad"))
        .find(types)
}

fn bytes(key: Key, direction: u8) -> impl Iterator<Item = u8> {
    let prefix = (key.code() >= RELEASE).then_some(GREY);
    prefix
        .into_iter()
        .chain([key.code() & !RELEASE | direction])
}

pub(super) fn presses(keys: &[Key]) -> Vec<u8> {
    keys.iter().flat_map(|&key| bytes(key, 0)).collect()
}

pub(super) fn releases(keys: &[Key]) -> Vec<u8> {
    let keys = keys.iter().rev();
    keys.flat_map(|&key| bytes(key, RELEASE)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(name: &str, hold_ms: u32) -> Input {
        let name = name.into();
        Input::Key { name, hold_ms }
    }

    #[test]
    fn held_keys_overlap_and_chords_unwind() {
        let script = script(&[(0, key("down", 1000)), (100, key("a-q", 0))]).unwrap();
        let entries = script[2..].as_chunks().0.iter();
        let entries: Vec<_> = entries.map(|&[tick, _, byte]| (tick, byte)).collect();
        let chord = [(2, 0x38), (2, 0x10), (2, 0x90), (2, 0xb8)];
        let expected = [
            &[(0, GREY), (0, 0x50)],
            &chord[..],
            &[(19, GREY), (19, 0xd0)],
        ];
        assert_eq!(entries, expected.concat());
    }

    #[test]
    fn unknown_names_are_refused() {
        for name in ["", "x-q", "c-", "f13", "alt+"] {
            assert!(script(&[(0, key(name, 0))]).is_err(), "{name:?}");
        }
    }
}
