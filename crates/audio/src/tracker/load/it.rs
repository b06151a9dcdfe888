//! Impulse Tracker's files.

use super::commands::Letters;
use super::{Builder, Bytes, MAX_PATTERN_ROWS, Result, it_instruments, it_samples, scream_orders};
use crate::tracker::cell::{self, Cell, Command, Effect};
use crate::tracker::module::{Macro, Placement, Rules, Setting, Song};
use crate::tracker::{IT, Module};
use alloc::vec::Vec;

const ORDERS_AT: usize = 192;
const CHANNELS: usize = 64;
const MACROS: usize = 16 + 128;
const MACRO_BYTES: usize = 32;
const SURROUND: u8 = 100;

pub fn it(file: &[u8]) -> Result<Module> {
    let file = Bytes::of(file);
    let header = file.part(0, ORDERS_AT, "its header")?;
    let orders = file.part(ORDERS_AT, header.count(32, 1024, "orders")?, "its orders")?;
    let instruments = header.count(34, 255, "instruments")?;
    let (samples, patterns) = (
        header.count(36, 4000, "samples")?,
        header.count(38, 256, "patterns")?,
    );
    let pointers = file.part(
        ORDERS_AT + orders.all.len(),
        4 * (instruments + samples + patterns),
        "its header",
    )?;
    let placement = |channel: usize| {
        let pan = header.byte(64 + channel) & 0x7F;
        Placement {
            pan: if pan <= 64 { u16::from(pan) * 4 } else { 128 },
            volume: header.byte(128 + channel).min(64),
            is_surround: pan == SURROUND,
        }
    };
    let song = Song {
        title: header.text(4, 26),
        rules: Rules {
            is_linear: header.flag(44, 3),
            has_old_effects: header.flag(44, 4),
            has_compatible_glides: header.flag(44, 5),
            has_wide_filter: header.flag(45, 4),
            ..Rules::default()
        },
        channels: (0..CHANNELS).map(placement).collect(),
        macros: macros(file, pointers.at + pointers.all.len())?,
        global_volume: header.byte(48).min(128),
        // ModPlug Tracker mixed more softly.
        gain: match (header.word(40), header.word(42)) {
            (0x217, 0x200) | (0x214, 0x202) => header.byte(49).min(128) / 3 * 2,
            _ => header.byte(49).min(128),
        },
        speed: header.byte(50),
        tempo: header.byte(51).max(31).into(),
        ..Song::default()
    };
    let mut builder = Builder::new(song, scream_orders(orders));
    let mut letters = [Letters::default(); CHANNELS];
    for number in 0..patterns.min(254) {
        let at = pointers.long(4 * (instruments + samples + number));
        builder.pattern(number, &mut |builder| {
            read_pattern(file, at, &mut letters, builder)
        })?;
    }
    for number in (0..instruments).filter(|_| header.flag(44, 2)) {
        let instrument = it_instruments::read(file, pointers.long(4 * number))?;
        builder.song.instruments.push(instrument);
    }
    for number in instruments..instruments + samples {
        it_samples::read(file, pointers.long(4 * number), &mut builder)?;
    }
    builder.finish::<IT>(ORDERS_AT)
}

/// One at 0 is empty.
fn read_pattern(file: Bytes, at: usize, letters: &mut [Letters], builder: &mut Builder) -> Result {
    let header = file.part(at, 8, "a pattern")?;
    let (rows, data) = match at {
        0 => (64, &[][..]),
        _ => (
            header.count(2, MAX_PATTERN_ROWS, "rows")?,
            file.part(at + 8, header.word(0).into(), "a pattern")?.all,
        ),
    };
    let mut bytes = data.iter().copied();
    let mut next = || bytes.next().unwrap_or(0);
    // Each channel's last mask, and then its last note, instrument, volume, letter and parameter.
    let mut last = [[0; 6]; CHANNELS];
    for _ in 0..rows {
        let mut seen = 0_u64;
        while let what @ 1.. = next() {
            let channel = usize::from(what - 1) % CHANNELS;
            let fields = &mut last[channel];
            if what >= 0x80 {
                fields[0] = next();
            }
            for (field, bit) in [(1, 1), (2, 2), (3, 4), (4, 8), (5, 8)] {
                if fields[0] & bit != 0 {
                    fields[field] = next();
                }
            }
            let [mask, note, instrument, volume, letter, parameter] = *fields;
            let (has, is_muted) = (mask | mask >> 4, file.flag(64 + channel, 7));
            let mut cell = Cell {
                channel: channel as u8,
                ..Cell::default()
            };
            if has & 1 != 0 && !is_muted {
                cell.note = match note {
                    ..cell::HIGHEST => note + 1,
                    255 => cell::RELEASE,
                    254 => cell::CUT,
                    _ => cell::FADE_OUT,
                };
            }
            cell.instrument = if has & 2 != 0 && !is_muted {
                instrument
            } else {
                0
            };
            cell.column = if has & 4 != 0 {
                column(volume)
            } else {
                cell.column
            };
            if has & 8 != 0 {
                cell.command = letters[channel].command::<IT>(letter, parameter);
            }
            // A row of any length would make a tick take as long.
            if seen >> channel & 1 == 0 {
                builder.cell(cell)?;
            }
            seen |= 1 << channel;
        }
        builder.end_row();
    }
    Ok(())
}

fn column(byte: u8) -> Command {
    use Effect::*;
    const GLIDES: [u8; 10] = [0, 1, 4, 8, 16, 32, 64, 96, 128, 255];
    match byte {
        ..=64 => Volume.with(byte),
        65..105 => {
            [Louder, Softer, FadeUp, FadeDown][usize::from(byte - 65) / 10].with((byte - 65) % 10)
        }
        105..115 => SlideDown.with((byte - 105) * 4),
        115..125 => SlideUp.with((byte - 115) * 4),
        128..=192 => Pan.with((byte - 128).saturating_mul(4)),
        193..203 => Glide.with(GLIDES[usize::from(byte - 193)]),
        203..213 => Vibrato.with(byte - 203),
        _ => Command::default(),
    }
}

/// Of the MIDI messages that a tune can send, only those to the filter are heard.
fn macros(file: Bytes, mut at: usize) -> Result<Vec<Macro>> {
    if !file.flag(44, 7) && !file.flag(46, 3) {
        let usual = |index: usize| Macro {
            cutoff: (index == 0).then_some(Setting::Parameter),
            resonance: (16..32)
                .contains(&index)
                .then(|| Setting::Fixed((index as u8 - 16) * 8)),
        };
        return Ok((0..32).map(usual).collect());
    }
    // The history of its editing comes first.
    if file.flag(46, 1) {
        at += 2 + 8 * usize::from(file.word(at));
    }
    let texts = file.part(at + 9 * MACRO_BYTES, MACROS * MACRO_BYTES, "its macros")?;
    let read = |index: usize| {
        let text = texts
            .text(index * MACRO_BYTES, MACRO_BYTES)
            .replace(' ', "");
        let setting = |message: &str| {
            let (_, rest) = text.rsplit_once(message)?;
            match rest.bytes().next()? {
                b'z' => Some(Setting::Parameter),
                b'u' | b'v' => Some(Setting::Volume),
                b'n' => Some(Setting::Note),
                _ => u8::from_str_radix(rest.get(..2)?, 16)
                    .ok()
                    .map(Setting::Fixed),
            }
        };
        Macro {
            cutoff: setting("F000"),
            resonance: setting("F001"),
        }
    };
    Ok((0..MACROS).map(read).collect())
}
