//! The bytes of a recording: a header, then steps that change the input.
//!
//! Numbers are little-endian. Another version, or another rate than the game's, is refused.
//! Version 1 has this header:
//!
//! | Bytes | Hold |
//! |---|---|
//! | 0-3, 4 | `M13R`, and the version |
//! | 5 | From bit 0: a mouse, a joystick, Caps Lock, Num Lock, Scroll Lock |
//! | 6-7, 8-11 | Updates a second, and the seed |
//! | 12-15 | The keyboard layout's code, padded with spaces |
//!
//! Each step is a letter and its data. Upper case is a press and lower case a release.
//!
//! | Step | Data |
//! |---|---|
//! | `K`, `k` | The key's code |
//! | `B`, `b` | The mouse button: left, right, middle, from 0 |
//! | `J`, `j` | The joystick button: A to D, left, right, up, down, from 0 |
//! | `M` | The pointer's x and y and the motion's, 16 bits each |
//! | `T` | The stick's x and y, 16 bits each |
//! | `W` | How many updates take place, up to 255. The first sees the steps before it. |
//! | `F` | A stored file's path and contents, each after a 32-bit length |
//! | `f` | The path, likewise, of a stored file that was absent |
//! | `E` | The end. Without one, the replay runs 255 updates more. |

use alloc::{format, string::String, vec::Vec};
use mode13_core::input::{Button, Input, JoyButton, Key, Layout, Modifiers};

const MAGIC: &[u8] = b"M13R";
const VERSION: u8 = 1;
pub const HEADER_SIZE: usize = 16;

const LOCKS: [Modifiers; 3] = [
    Modifiers::CAPS_LOCK,
    Modifiers::NUM_LOCK,
    Modifiers::SCROLL_LOCK,
];
pub const JOY_BUTTONS: [JoyButton; 8] = {
    use JoyButton::*;
    [A, B, C, D, Left, Right, Up, Down]
};

/// What a game starts from, besides its own files.
#[derive(Clone, Copy)]
pub struct Header {
    pub hz: u16,
    pub seed: u32,
}

impl Header {
    pub fn encode(&self, input: &Input) -> Vec<u8> {
        let locks = LOCKS.map(|lock| input.keys.modifiers().contains(lock));
        let flags = [input.has_mouse, input.has_joystick]
            .into_iter()
            .chain(locks);
        let flags = flags.rev().fold(0, |byte, flag| byte << 1 | u8::from(flag));
        let layout = input.keys.layout().code().as_bytes();
        let mut bytes = [
            MAGIC,
            &[VERSION, flags],
            &self.hz.to_le_bytes(),
            &self.seed.to_le_bytes(),
            layout,
        ]
        .concat();
        bytes.resize(HEADER_SIZE, b' ');
        bytes
    }

    /// Also gives the input as it was at the start.
    pub fn decode(file: &[u8]) -> Result<(Self, Input), String> {
        let header = file
            .first_chunk::<HEADER_SIZE>()
            .filter(|header| header.starts_with(MAGIC));
        let &[
            _,
            _,
            _,
            _,
            version,
            flags,
            h0,
            h1,
            s0,
            s1,
            s2,
            s3,
            ref layout @ ..,
        ] = header.ok_or("not a recording")?;
        if version != VERSION {
            return Err(format!(
                "format version {version} is not {VERSION}, which this game reads"
            ));
        }
        let flag = |bit: usize| flags >> bit & 1 != 0;
        let mut input = Input {
            has_mouse: flag(0),
            has_joystick: flag(1),
            ..Input::default()
        };
        let locks = LOCKS.into_iter().zip(2..).filter(|&(_, bit)| flag(bit));
        input
            .keys
            .set_locks(locks.fold(Modifiers::NONE, |all, (lock, _)| all | lock));
        let layout = str::from_utf8(layout)
            .ok()
            .and_then(|code| Layout::from_code(code.trim()));
        input
            .keys
            .set_layout(layout.ok_or("byte 12: unknown keyboard layout")?);
        let (hz, seed) = (
            u16::from_le_bytes([h0, h1]),
            u32::from_le_bytes([s0, s1, s2, s3]),
        );
        Ok((Self { hz, seed }, input))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step<'a> {
    /// A stored file as the game first found it, or its absence.
    File(&'a str, Option<&'a [u8]>),
    /// This many updates take place.
    Wait(u8),
    Key(Key, bool),
    /// The position, then the motion.
    Mouse([i16; 4]),
    Button(Button, bool),
    Tilt([i16; 2]),
    JoyButton(JoyButton, bool),
    End,
}

impl<'a> Step<'a> {
    pub fn apply(self, input: &mut Input) {
        match self {
            Self::File(..) | Self::Wait(_) | Self::End => {}
            Self::Key(key, down) => _ = input.keys.record(key, down),
            Self::Mouse(values) => {
                let [x, y, right, down] = values.map(i32::from);
                (input.mouse.x, input.mouse.y, input.mouse.motion) = (x, y, (right, down));
            }
            Self::Button(button, down) => input.mouse.record(button, down),
            Self::Tilt([x, y]) => (input.joystick.x, input.joystick.y) = (x.into(), y.into()),
            Self::JoyButton(button, down) => input.joystick.record(button, down),
        }
    }

    pub fn encode(self, into: &mut Vec<u8>) {
        let words = |into: &mut Vec<u8>, tag: u8, values: &[i16]| {
            into.push(tag);
            into.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        };
        match self {
            Self::File(path, contents) => {
                into.push(if contents.is_some() { b'F' } else { b'f' });
                for field in [Some(path.as_bytes()), contents].into_iter().flatten() {
                    into.extend((field.len() as u32).to_le_bytes().iter().chain(field));
                }
            }
            Self::Wait(updates) => into.extend([b'W', updates]),
            Self::Key(key, down) => into.extend([if down { b'K' } else { b'k' }, key.code()]),
            Self::Mouse(values) => words(into, b'M', &values),
            Self::Button(button, down) => {
                into.extend([if down { b'B' } else { b'b' }, button as u8])
            }
            Self::Tilt(values) => words(into, b'T', &values),
            Self::JoyButton(button, down) => {
                into.extend([if down { b'J' } else { b'j' }, button as u8])
            }
            Self::End => into.push(b'E'),
        }
    }

    /// Takes the next step off `bytes`, unless they end before it does. An error is of a wrong step.
    pub fn decode(bytes: &mut &'a [u8]) -> Result<Option<Self>, ()> {
        let Some((&tag, rest)) = bytes.split_first() else {
            return Ok(None);
        };
        let size = match tag {
            b'F' | b'f' => return Ok(Self::decode_file(tag == b'F', bytes, rest)),
            b'E' => 0,
            b'W' | b'K' | b'k' | b'B' | b'b' | b'J' | b'j' => 1,
            b'T' => 4,
            b'M' => 8,
            _ => return Err(()),
        };
        let Some((data, rest)) = rest.split_at_checked(size) else {
            return Ok(None);
        };
        let word = |index: usize| i16::from_le_bytes([data[2 * index], data[2 * index + 1]]);
        let down = tag.is_ascii_uppercase();
        let step = match tag.to_ascii_uppercase() {
            b'W' => Self::Wait(data[0]),
            b'K' => Self::Key(Key::from_code(data[0]).ok_or(())?, down),
            b'B' => Self::Button(*Button::ALL.get(usize::from(data[0])).ok_or(())?, down),
            b'J' => Self::JoyButton(*JOY_BUTTONS.get(usize::from(data[0])).ok_or(())?, down),
            b'T' => Self::Tilt(core::array::from_fn(word)),
            b'M' => Self::Mouse(core::array::from_fn(word)),
            _ => Self::End,
        };
        *bytes = rest;
        Ok(Some(step))
    }

    fn decode_file(exists: bool, bytes: &mut &'a [u8], mut rest: &'a [u8]) -> Option<Self> {
        let mut field = || {
            let (len, after) = rest.split_first_chunk()?;
            let field;
            (field, rest) = after.split_at_checked(u32::from_le_bytes(*len) as usize)?;
            Some(field)
        };
        let path = str::from_utf8(field()?).ok()?;
        let contents = if exists { Some(field()?) } else { None };
        *bytes = rest;
        Some(Self::File(path, contents))
    }
}
