//! Turning named keys into the bytes that the launcher feeds to the keyboard controller.

use anyhow::{Context, Result, ensure};

/// The launcher keeps the script in its one segment.
const MAX_BYTES: usize = 10_000;
const TICK_MICROSECONDS: u64 = 54_925;
const GREY: u8 = 0xe0;
const RELEASE: u8 = 0x80;

/// Keys with consecutive scan codes, after the first one's bytes.
const ROWS: [(&[u8], &str); 14] = [
    (&[0x01], "escape 1 2 3 4 5 6 7 8 9 0"),
    (&[0x0e], "bs tab q w e r t y u i o p"),
    (&[0x1c], "enter"),
    (&[0x1e], "a s d f g h j k l"),
    (&[0x2c], "z x c v b n m"),
    (&[0x39], "space"),
    (&[0x3b], "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10"),
    (&[0x57], "f11 f12"),
    (&[GREY, 0x46], "break"),
    (&[GREY, 0x47], "home up pgup"),
    (&[GREY, 0x4b], "left"),
    (&[GREY, 0x4d], "right"),
    (&[GREY, 0x4f], "end down pgdown"),
    (&[GREY, 0x52], "ins del"),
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
                let keys = chord(name).with_context(|| {
                    let names = ROWS.map(|(_, names)| names).join(" ");
                    format!("{name:?} is not a key: use one of {names}, after any of c- a- s-")
                })?;
                events.push((*at_ms, keys.concat()));
                let releases = keys.iter().rev().flatten().map(|byte| byte | RELEASE);
                events.push((at_ms.saturating_add(*hold_ms), releases.collect()));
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

/// The bytes that press each key of a name such as `c-a-del`.
fn chord(name: &str) -> Option<Vec<Vec<u8>>> {
    let mut parts: Vec<_> = name.split('-').collect();
    let key = parts.pop()?;
    let key = ROWS.iter().find_map(|(first, names)| {
        let mut bytes = first.to_vec();
        *bytes.last_mut()? += names.split(' ').position(|name| name == key)? as u8;
        Some(bytes)
    });
    let modifiers = parts.into_iter().map(|modifier| match modifier {
        "c" => Some(vec![0x1d]),
        "s" => Some(vec![0x2a]),
        "a" => Some(vec![0x38]),
        _ => None,
    });
    modifiers.chain([key]).collect()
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
        for name in ["", "x-q", "c-", "f13", "Q"] {
            assert!(script(&[(0, key(name, 0))]).is_err(), "{name:?}");
        }
    }
}
