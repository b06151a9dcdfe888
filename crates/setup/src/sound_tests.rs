//! What the two tests play.

use crate::{cards, console::Console, window};
use alloc::format;
use ia32_dos_hal::mpu::Mpu;
use ia32_dos_hal::opl::{Opl, Port};
use ia32_dos_hal::sound_blaster::Source;
use mode13_core::{Error, Result};
use mode13_formats::config::{Config, SoundCard};

pub const FULL_VOLUME: u8 = 100;
const SAMPLE_RATE: u32 = 22_050;
const CHIME_MS: u32 = 600;
/// The speaker's name, the pitch in hertz, and which sides sound.
const CHIMES: [(&str, u32, [bool; 2]); 3] = [
    ("Left", 440, [true, false]),
    ("Right", 660, [false, true]),
    ("Both", 880, [true, true]),
];

const NOTE_MS: u32 = 220;
/// As MIDI's keys. Each note rings on while the next two start.
const TUNE: [u8; 16] = [
    60, 64, 67, 72, 71, 67, 62, 67, 57, 60, 65, 69, 67, 62, 59, 55,
];
const FM_CHANNELS: usize = 3;
const KEY_ON: u8 = 0x20;

/// A triangle wave that dies away.
#[derive(Default)]
struct Chime {
    phase: u16,
    step: u16,
    /// In 65,536ths.
    level: i32,
    sides: [bool; 2],
}

impl Source for Chime {
    fn fill(&mut self, frames: &mut [[i16; 2]]) -> bool {
        for frame in frames {
            self.phase = self.phase.wrapping_add(self.step);
            let wave = i32::from(self.phase as i16).abs() - 0x4000;
            let sample = ((wave * self.level) >> 16) as i16;
            self.level -= (self.level + 0x3FFF) >> 14;
            *frame = self.sides.map(|sounds| if sounds { sample } else { 0 });
        }
        true
    }
}

/// Plays a chime on each side in turn, until the player has heard enough.
pub fn effects(console: &mut Console, config: &Config) -> Result {
    if !matches!(config.sound_card, None | Some(SoundCard::SoundBlaster)) {
        return Err(Error::new("this test needs Card to be Sound Blaster"));
    }
    let card = cards::open(config)?;
    let name = cards::describe(&card);
    let mut playback = card.play(SAMPLE_RATE, |_| Chime::default())?;
    let text = format!("{name}\n{}", playback.format());
    let area = window::with_text(console, "Effects test", &text, 1);
    let rate = playback.rate();
    let level = 0x1_0000 * i32::from(config.sound_volume.unwrap_or(FULL_VOLUME)) / 100;
    each_beat(console, CHIME_MS, |console, beat| {
        let (playing, hertz, sides) = CHIMES[beat % CHIMES.len()];
        let lamps = CHIMES.map(|(name, ..)| (name, name == playing));
        window::lamps(console, area.x, area.y, &lamps);
        playback.with(|chime| {
            chime.step = (hertz * 0x1_0000 / rate) as u16;
            (chime.level, chime.sides) = (level, sides);
        });
    });
    Ok(())
}

/// Plays a few bars on the device for MIDI music, likewise.
pub fn music(console: &mut Console, config: &Config) -> Result {
    let volume = config.music_volume.unwrap_or(FULL_VOLUME);
    if let Some(address) = config.midi_port {
        let mpu = Mpu::open(address)
            .ok_or_else(|| Error::new(format!("no MPU-401 answers at {address:X}h")))?;
        let (mut keys, port) = ([0; FM_CHANNELS], mpu.port());
        port.send(&[0xC0, 0, 0xB0, 7, volume]);
        play_tune(console, "the MIDI synthesiser", &mut |channel, key| {
            port.send(&[
                0x80,
                core::mem::replace(&mut keys[channel], key),
                0,
                0x90,
                key,
                100,
            ]);
        });
        return Ok(());
    }
    if config.sound_card == Some(SoundCard::None) {
        return Err(Error::new("Card is set to None"));
    }
    let opl = Opl::open().ok_or(Error::new("no FM chip was found"))?;
    for channel in 0..FM_CHANNELS {
        set_instrument(opl.port(), channel as u16, volume);
    }
    play_tune(console, "the FM chip", &mut |channel, key| {
        if volume > 0 {
            strike(opl.port(), channel as u16, key);
        }
    });
    Ok(())
}

fn play_tune(console: &mut Console, device: &str, strike: &mut dyn FnMut(usize, u8)) {
    let text = format!("You should hear a tune from {device}.");
    let area = window::with_text(console, "Music test", &text, 1);
    each_beat(console, NOTE_MS, |console, beat| {
        let channel = beat % FM_CHANNELS;
        let lamps: [_; FM_CHANNELS] = core::array::from_fn(|own| ("♪", own == channel));
        window::lamps(console, area.x, area.y, &lamps);
        strike(channel, TUNE[beat % TUNE.len()]);
    });
}

fn each_beat(console: &mut Console, beat_ms: u32, mut play: impl FnMut(&mut Console, usize)) {
    console.hint("Enter or Esc Stop");
    let (start, mut played) = (console.devices.time.now_ms, None);
    loop {
        let beat = console.devices.time.since(start) / beat_ms;
        if played.replace(beat) != Some(beat) {
            play(console, beat as usize);
        }
        if console.is_closed() {
            return;
        }
    }
}

/// A plucked sound. The first three channels' operators are numbered as the channels are.
fn set_instrument(port: Port, channel: u16, volume: u8) {
    // Each step of attenuation is 0.75 dB, which leaves 917 thousandths.
    let levels = core::iter::successors(Some(10_000), |level| Some(level * 917 / 1000));
    let attenuation = levels
        .take(63)
        .take_while(|&level| level > 100 * u32::from(volume))
        .count();
    for (register, modulator, carrier) in [
        (0x20, 0x01, 0x01),
        (0x40, 0x1A, attenuation as u8),
        (0x60, 0xF4, 0xF3),
        (0x80, 0x55, 0x55),
    ] {
        port.write(register + channel, modulator);
        port.write(register + channel + 3, carrier);
    }
}

fn strike(port: Port, channel: u16, key: u8) {
    const OCTAVE: [u16; 12] = [345, 365, 387, 410, 435, 460, 488, 517, 547, 580, 614, 651];
    let number = OCTAVE[usize::from(key % 12)];
    let high = (key / 12 - 1) << 2 | (number >> 8) as u8;
    port.write(0xB0 + channel, high);
    port.write(0xA0 + channel, number as u8);
    port.write(0xB0 + channel, high | KEY_ON);
}
