//! Scream Tracker 3's files.

use super::{Builder, Bytes, Result, commands::Letters, pcm, pcm::Coding, scream_orders};
use crate::Samples;
use crate::tracker::cell::{self, Cell, Effect, digits};
use crate::tracker::module::{Placement, Rules, Song};
use crate::tracker::sample::{Loop, Sample};
use crate::tracker::{Module, S3M, pitch};
use alloc::vec::Vec;

const ORDERS_AT: usize = 96;
const CHANNELS: usize = 32;
const ROWS: usize = 64;
const UNUSED: u8 = 255;

pub fn s3m(file: &[u8]) -> Result<Module> {
    let file = Bytes::of(file);
    let header = file.part(0, ORDERS_AT, "its header")?;
    let orders = file.part(ORDERS_AT, header.count(32, 1024, "orders")?, "its orders")?;
    let (samples, patterns) = (
        header.count(34, 255, "samples")?,
        header.count(36, 256, "patterns")?,
    );
    let pointers = file.part(
        ORDERS_AT + orders.all.len(),
        2 * (samples + patterns),
        "its header",
    )?;
    let pointer = |index: usize| usize::from(pointers.word(2 * index)) * 16;

    let (version, is_stereo) = (header.word(40), header.flag(51, 7));
    let placement = |channel: usize| {
        let given = file.byte(pointers.at + pointers.all.len() + channel);
        Placement::at(match header.byte(64 + channel) & 0x7F {
            _ if !is_stereo => 128,
            _ if header.byte(53) == 252 && given & 0x20 != 0 => {
                (u16::from(given & 15) * 256 + 8) / 15
            }
            ..8 => 0x33,
            _ => 0xCC,
        })
    };
    let gain = match header.byte(51) & 0x7F {
        0 => 48,
        given => u16::from(given.max(16)),
    };
    let song = Song {
        title: header.text(0, 28),
        rules: Rules {
            is_amiga: header.flag(38, 4),
            has_fast_fades: header.flag(38, 6) || version == 0x1300,
            is_scream_tracker: version >> 12 == 1,
            ..Rules::default()
        },
        channels: (0..CHANNELS).map(placement).collect(),
        speed: Some(header.byte(49))
            .filter(|it| (1..255).contains(it))
            .unwrap_or(6),
        tempo: Some(header.byte(50))
            .filter(|&it| it > 32)
            .unwrap_or(125)
            .into(),
        global_volume: 2 * Some(header.byte(48).min(64))
            .filter(|&it| it > 0 || version >= 0x1320)
            .unwrap_or(64),
        gain: if is_stereo { gain } else { gain * 8 / 11 } as u8,
        ..Song::default()
    };
    let mut builder = Builder::new(song, scream_orders(orders));
    let mut letters = [Letters::default(); CHANNELS];
    for number in 0..patterns.min(254) {
        let at = pointer(samples + number);
        builder.pattern(number, &mut |builder| {
            read_pattern(file, at, &mut letters, builder)
        })?;
    }
    for number in 0..samples {
        let record = file.part(pointer(number), 80, "a sample's header")?;
        let is_played = || {
            builder
                .song
                .cells
                .iter()
                .any(|it| usize::from(it.instrument) == number + 1)
        };
        match record.byte(0) {
            _ if record.at == 0 => {
                builder.sample(Sample::default(), (Samples::U8(Vec::new()), None))?
            }
            1 => read_sample(file, record, &mut builder)?,
            2.. if is_played() => {
                return Err(record.fault(
                    0,
                    "an AdLib instrument cannot be mixed; export the tune as VGM or OGG",
                ));
            }
            _ => builder.sample(Sample::default(), (Samples::U8(Vec::new()), None))?,
        }
    }
    builder.finish::<S3M>(ORDERS_AT)
}

/// One at 0 is empty.
fn read_pattern(
    file: Bytes,
    start: usize,
    letters: &mut [Letters],
    builder: &mut Builder,
) -> Result {
    let mut at = start + 2;
    let mut next = || {
        at += 1;
        file.byte(at - 1)
    };
    for _ in 0..ROWS {
        // There is a bound, as garbage may never end its row.
        for _ in 0..=2 * CHANNELS {
            let what = if start == 0 { 0 } else { next() };
            if what == 0 {
                break;
            }
            let mut cell = Cell {
                channel: what & 31,
                ..Cell::default()
            };
            if what & 0x20 != 0 {
                cell.note = match digits(next()) {
                    (15, 14) => cell::CUT,
                    (octave @ ..9, semitone) => (octave * 12 + semitone + 13).min(cell::HIGHEST),
                    _ => 0,
                };
                cell.instrument = next();
            }
            if what & 0x40 != 0 {
                cell.column = match next() {
                    place @ 128..=192 => Effect::Pan.with((place - 128).saturating_mul(4)),
                    volume => Effect::Volume.with(volume.min(64)),
                };
            }
            if what & 0x80 != 0 {
                cell.command = letters[usize::from(cell.channel)].command::<S3M>(next(), next());
            }
            // A channel that is turned off does not even steer the song.
            if file.byte(64 + usize::from(cell.channel)) < UNUSED / 2 {
                builder.cell(cell)?;
            }
        }
        builder.end_row();
    }
    file.part(0, at, "a pattern").map(drop)
}

fn read_sample(file: Bytes, record: Bytes, builder: &mut Builder) -> Result {
    let coding = Coding {
        is_wide: record.flag(31, 2),
        is_signed: file.word(42) == 1,
        is_delta: false,
        is_stereo: record.flag(31, 1),
    };
    builder.allow(coding.bytes(record.long(16)), record)?;
    let at = (usize::from(record.byte(13)) << 16 | usize::from(record.word(14))) * 16;
    let frames = match record.byte(30) {
        0 => coding.read(file, at, record.long(16))?,
        4 => pcm::unpack(file, at, record.long(16))?,
        _ => return Err(record.fault(30, "the sample is packed in an unknown way")),
    };
    let sample = Sample {
        looped: Loop::new(record.long(20), record.long(24), frames.0.count())
            .filter(|_| record.flag(31, 0)),
        volume: record.byte(28).min(64),
        tuning: match record.long(32) {
            0 => pitch::MIDDLE_RATE as i32,
            rate => rate.max(1024) as i32,
        },
        ..Sample::default()
    };
    builder.sample(sample, frames)?;
    Ok(())
}
