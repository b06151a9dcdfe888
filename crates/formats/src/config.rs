//! CONFIG.INI: the player's hardware settings.

use crate::ini::{self, Entry, Ini};
use crate::{Error, Result, text};
use alloc::format;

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
    /// `UseMouse`.
    pub use_mouse: Option<bool>,
}

/// Reads CONFIG.INI. Keys that the engine does not know are left to the game.
pub fn decode(file: &[u8]) -> Result<Config> {
    Config::from_ini(&ini::decode(file)?)
}

impl Config {
    /// Takes each setting from `[Sound]`, `[Input]` or above the first section, so that a line
    /// added at either end of the file counts. Of several, the last wins.
    pub fn from_ini(ini: &Ini) -> Result<Self> {
        let setting = |key| {
            ["", "Sound", "Input"]
                .into_iter()
                .filter_map(|section| ini.get(section, key))
                .max_by_key(|it| it.line)
                .filter(|it| !it.value.is_empty())
        };
        let number = |key, range| {
            let parse = |it: &Entry| {
                text::number(key, &it.value, range).map_err(|cause| Error::at_line(it.line, cause))
            };
            setting(key).map(parse).transpose()
        };
        Ok(Self {
            sound_card: setting("SoundCard").map(sound_card).transpose()?,
            sb_port: setting("SBPort").map(port).transpose()?,
            sb_irq: number("SBIRQ", 2..=15)?,
            sb_dma: number("SBDMA", 0..=7)?,
            sb_high_dma: number("SBHDMA", 0..=7)?,
            use_mouse: setting("UseMouse").map(switch).transpose()?,
        })
    }
}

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

fn port(entry: &Entry) -> Result<u16> {
    let value = entry.value.to_ascii_lowercase();
    let digits = value
        .trim_start_matches("0x")
        .trim_start_matches('$')
        .trim_end_matches('h');
    match u16::from_str_radix(digits, 16) {
        Ok(digit @ 1..=8) => Ok(0x200 + digit * 0x10),
        Ok(port @ 0x210..=0x280) if port % 0x10 == 0 => Ok(port),
        _ => Err(refuse(
            entry,
            "1 to 8 (2 means 220h), or an address from 210h to 280h",
        )),
    }
}

fn switch(entry: &Entry) -> Result<bool> {
    match entry.value.to_ascii_lowercase().as_str() {
        "1" | "yes" | "true" | "on" => Ok(true),
        "0" | "no" | "false" | "off" => Ok(false),
        _ => Err(refuse(entry, "0 or 1")),
    }
}
