//! CONFIG.INI: the player's hardware settings.

use crate::error::{Error, Result};
use crate::ini::{self, Entry, Ini};
use crate::text;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::ops::RangeInclusive;

/// The values of the `Keyboard` setting.
pub const KEYBOARDS: [&str; 9] = [
    "us", "uk", "gr", "fr", "no", "sv", "jp", "dvorak", "colemak",
];
/// The countries' own names for layouts that KEYB calls otherwise.
const KEYBOARD_ALIASES: [(&str, &str); 5] = [
    ("gb", "uk"),
    ("de", "gr"),
    ("se", "sv"),
    ("fi", "sv"),
    ("su", "sv"),
];
/// Where the engine's keys count. A line added at either end of the file is in one of these.
const SECTIONS: [&str; 3] = ["", "Sound", "Input"];

/// The `SoundCard` setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundCard {
    /// 0: silence.
    None,
    /// 1: FM music only.
    AdLib,
    /// 2: music and samples.
    SoundBlaster,
}

/// The engine's settings. One that the file lacks or leaves empty is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Config {
    /// `SoundCard`.
    pub sound_card: Option<SoundCard>,
    /// `SBPort`, as an I/O address such as 0x220.
    pub sb_port: Option<u16>,
    /// `SBIRQ`.
    pub sb_irq: Option<u8>,
    /// `SBDMA`, the 8-bit channel.
    pub sb_dma: Option<u8>,
    /// `SBHDMA`, the 16-bit channel.
    pub sb_high_dma: Option<u8>,
    /// `MidiPort`, the address of an MPU-401. Without one, MIDI is played on the FM chip.
    pub midi_port: Option<u16>,
    /// `UseMouse`.
    pub use_mouse: Option<bool>,
    /// `SoundVolume`, of effects, in percent.
    pub sound_volume: Option<u8>,
    /// `MusicVolume`, in percent.
    pub music_volume: Option<u8>,
    /// `Keyboard`, the layout: one of [`KEYBOARDS`].
    pub keyboard: Option<&'static str>,
    /// `UseJoystick`.
    pub use_joystick: Option<bool>,
    /// `JoystickX`: its pulses at the left, at rest and at the right, in microseconds.
    pub joystick_x: Option<[u16; 3]>,
    /// `JoystickY`: likewise, from the top.
    pub joystick_y: Option<[u16; 3]>,
    /// `JoystickDeadZone`, in percent.
    pub joystick_dead_zone: Option<u8>,
}

/// Reads CONFIG.INI. Keys that the engine does not know are left to the game.
pub fn decode(file: &[u8]) -> Result<Config> {
    Config::from_ini(&ini::decode(file)?)
}

impl Config {
    /// Takes each setting from `[Sound]`, `[Input]` or above the first section, so that a line
    /// added at either end of the file counts. Of several, the last wins.
    pub fn from_ini(ini: &Ini) -> Result<Self> {
        let setting = |key| setting(ini, key);
        let number = |key, range| number(ini, key, range);
        Ok(Self {
            sound_card: setting("SoundCard").map(sound_card).transpose()?,
            sb_port: setting("SBPort").map(port).transpose()?,
            sb_irq: number("SBIRQ", 2..=15)?,
            sb_dma: number("SBDMA", 0..=7)?,
            sb_high_dma: number("SBHDMA", 0..=7)?,
            midi_port: setting("MidiPort").map(midi_port).transpose()?,
            use_mouse: setting("UseMouse").map(switch).transpose()?,
            sound_volume: number("SoundVolume", 0..=100)?,
            music_volume: number("MusicVolume", 0..=100)?,
            keyboard: setting("Keyboard").map(keyboard).transpose()?,
            use_joystick: setting("UseJoystick").map(switch).transpose()?,
            joystick_x: setting("JoystickX").map(travel).transpose()?,
            joystick_y: setting("JoystickY").map(travel).transpose()?,
            joystick_dead_zone: number("JoystickDeadZone", 0..=90)?,
        })
    }

    /// Returns `file` with these settings in it. Only the values that differ are touched, and every
    /// other byte stays. A file that [`decode`] refuses is refused, and so is a setting out of range.
    pub fn write_into(&self, file: &[u8]) -> Result<Vec<u8>> {
        let old = decode(file)?.lines();
        let mut file = file.to_vec();
        for (new, old) in self.lines().into_iter().zip(old) {
            if new != old {
                let (section, key, value) = new;
                ini::set(&mut file, &SECTIONS, section, key, &value);
            }
        }
        match decode(&file)? == *self {
            true => Ok(file),
            false => Err(Error::at_line(1, "a setting is not one that can be saved")),
        }
    }

    /// Each setting's section, key and value, which is empty for `None`.
    fn lines(&self) -> [(&'static str, &'static str, String); 14] {
        let number = |value: Option<u8>| value.map(|it| it.to_string());
        let travel = |[low, centre, high]: [u16; 3]| format!("{low},{centre},{high}");
        let port = |port: u16| match port % 0x10 {
            0 if (0x210..=0x280).contains(&port) => (port / 0x10 % 0x10).to_string(),
            _ => format!("{port:03X}h"),
        };
        [
            (
                "Sound",
                "SoundCard",
                number(self.sound_card.map(|it| it as u8)),
            ),
            ("Sound", "SBPort", self.sb_port.map(port)),
            ("Sound", "SBIRQ", number(self.sb_irq)),
            ("Sound", "SBDMA", number(self.sb_dma)),
            ("Sound", "SBHDMA", number(self.sb_high_dma)),
            ("Sound", "MidiPort", self.midi_port.map(port)),
            ("Sound", "SoundVolume", number(self.sound_volume)),
            ("Sound", "MusicVolume", number(self.music_volume)),
            ("Input", "Keyboard", self.keyboard.map(String::from)),
            ("Input", "UseMouse", number(self.use_mouse.map(u8::from))),
            (
                "Input",
                "UseJoystick",
                number(self.use_joystick.map(u8::from)),
            ),
            ("Input", "JoystickX", self.joystick_x.map(travel)),
            ("Input", "JoystickY", self.joystick_y.map(travel)),
            ("Input", "JoystickDeadZone", number(self.joystick_dead_zone)),
        ]
        .map(|(section, key, value)| (section, key, value.unwrap_or_default()))
    }
}

#[inline(never)]
fn setting<'a>(ini: &'a Ini, key: &str) -> Option<&'a Entry> {
    let entries = SECTIONS.iter().filter_map(|section| ini.get(section, key));
    entries
        .max_by_key(|entry| entry.line)
        .filter(|entry| !entry.value.is_empty())
}

#[inline(never)]
fn number(ini: &Ini, key: &str, range: RangeInclusive<u8>) -> Result<Option<u8>> {
    let parse = |entry: &Entry| {
        text::number(key, &entry.value, range).map_err(|cause| Error::at_line(entry.line, cause))
    };
    setting(ini, key).map(parse).transpose()
}

#[inline(never)]
fn refuse(entry: &Entry, expected: &str) -> Error {
    Error::at_line(
        entry.line,
        format!(
            "{} is \"{}\", but must be {expected}",
            entry.key, entry.value
        ),
    )
}

fn sound_card(entry: &Entry) -> Result<SoundCard> {
    match entry.value.to_ascii_lowercase().as_str() {
        "0" | "none" => Ok(SoundCard::None),
        "1" | "adlib" => Ok(SoundCard::AdLib),
        "2" | "soundblaster" | "sound blaster" => Ok(SoundCard::SoundBlaster),
        _ => Err(refuse(entry, "0 (none), 1 (AdLib) or 2 (Sound Blaster)")),
    }
}

#[inline(never)]
fn address(entry: &Entry) -> Option<u16> {
    let value = entry.value.to_ascii_lowercase();
    let digits = value
        .trim_start_matches("0x")
        .trim_start_matches('$')
        .trim_end_matches('h');
    u16::from_str_radix(digits, 16).ok()
}

fn midi_port(entry: &Entry) -> Result<u16> {
    let port = address(entry).filter(|it| (0x300..=0x360).contains(it) && it % 2 == 0);
    port.ok_or_else(|| refuse(entry, "an address from 300h to 360h, or empty for FM"))
}

fn port(entry: &Entry) -> Result<u16> {
    match address(entry) {
        Some(digit @ 1..=8) => Ok(0x200 + digit * 0x10),
        Some(port @ 0x210..=0x280) if port % 0x10 == 0 => Ok(port),
        _ => Err(refuse(
            entry,
            "1 to 8 (2 means 220h), or an address from 210h to 280h",
        )),
    }
}

fn keyboard(entry: &Entry) -> Result<&'static str> {
    text::choice(&entry.value, &KEYBOARDS.map(|it| (it, it)))
        .or_else(|| text::choice(&entry.value, &KEYBOARD_ALIASES))
        .ok_or_else(|| refuse(entry, &format!("one of {}", KEYBOARDS.join(", "))))
}

fn travel(entry: &Entry) -> Result<[u16; 3]> {
    let words = entry.value.split([',', ' ', '\t']);
    let mut numbers = words.filter(|it| !it.is_empty()).map(|it| it.parse().ok());
    match [(); 4].map(|()| numbers.next()) {
        [Some(Some(low)), Some(Some(centre)), Some(Some(high)), None]
            if low < centre && centre < high =>
        {
            Ok([low, centre, high])
        }
        _ => Err(refuse(entry, "three rising numbers, such as 30,570,1100")),
    }
}

#[inline(never)]
fn switch(entry: &Entry) -> Result<bool> {
    ini::switch(&entry.value).ok_or_else(|| refuse(entry, "0 or 1"))
}
