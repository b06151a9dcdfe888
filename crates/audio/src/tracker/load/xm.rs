//! FastTracker 2's files.

use super::{Builder, Bytes, MAX_PATTERN_ROWS, Result, commands, pcm, pcm::Coding};
use crate::tracker::cell::{self, Cell, Command, Effect, digits};
use crate::tracker::envelope::{Envelope, Instrument};
use crate::tracker::module::{Placement, Rules, Song};
use crate::tracker::sample::{Loop, Sample, Vibrato};
use crate::tracker::{Module, XM, pitch, wave};
use alloc::{boxed::Box, vec};

const ORDERS_AT: usize = 80;
/// Its lowest note is this far above the sequencer's.
const OCTAVE: u8 = 12;
const KEYS: u8 = 96;
const SAMPLE_HEADER: usize = 40;

pub fn xm(file: &[u8]) -> Result<Module> {
    let file = Bytes::of(file);
    let header = file.part(0, ORDERS_AT, "its header")?;
    if header.word(58) < 0x104 {
        return Err(header.fault(58, "this is from before FastTracker 2.04; save it again"));
    }
    let orders = file.part(ORDERS_AT, header.count(64, 1024, "orders")?, "its orders")?;
    let channels = header.count(68, 128, "channels")?;
    let tracker = header.text(38, 20);
    let song = Song {
        title: header.text(17, 20),
        rules: Rules {
            is_linear: header.flag(74, 0),
            pans_by_power: tracker.starts_with("FastTracker v2")
                || tracker.starts_with("MilkyTracker")
                || tracker.starts_with("OpenMPT") && *tracker >= *"OpenMPT 1.22.07.19",
            ..Rules::default()
        },
        channels: vec![Placement::at(128); channels.max(1)],
        restart: header.word(66).into(),
        speed: header.word(76).clamp(1, 255) as u8,
        tempo: header.word(78).clamp(32, 1000),
        global_volume: 128,
        gain: 48,
        ..Song::default()
    };
    let mut builder = Builder::new(song, orders.all.iter().map(|&it| Some(it.into())).collect());
    let (mut at, patterns) = (60 + header.long(60), header.count(70, 256, "patterns")?);
    for number in 0..patterns {
        let record = file.part(at, 9, "a pattern")?;
        let data = file.part(at + record.long(0), record.word(7).into(), "a pattern")?;
        at = data.at + data.all.len();
        builder.pattern(number, &mut |builder| {
            let rows = record.count(5, MAX_PATTERN_ROWS, "rows")?;
            read_pattern(data, if rows == 0 { 64 } else { rows }, channels, builder)
        })?;
    }
    for _ in 0..header.count(72, 255, "instruments")? {
        // Some writers leave out the empty ones at the end, or most of the last.
        if at <= file.all.len()
            && file.all.len() < at + 263
            && file.word(at + 27) == 0
            && file.long(at) >= file.all.len() - at
        {
            break;
        }
        at = read_instrument(file, at, &mut builder)?;
    }
    builder.finish::<XM>(ORDERS_AT)
}

fn read_pattern(data: Bytes, rows: usize, channels: usize, builder: &mut Builder) -> Result {
    let mut bytes = data.all.iter().copied().peekable();
    for _ in 0..rows {
        for channel in 0..channels {
            let present = match bytes.next_if(|&it| it >= 0x80) {
                Some(0x80) => continue,
                Some(bits) => bits,
                None if bytes.peek().is_none() => break,
                None => 0xFF,
            };
            let mut field = |bit: u8| {
                if present & bit != 0 {
                    bytes.next().unwrap_or(0)
                } else {
                    0
                }
            };
            builder.cell(Cell {
                channel: channel as u8,
                note: match field(1) {
                    note @ 1..=KEYS => note + OCTAVE,
                    97 => cell::RELEASE,
                    _ => 0,
                },
                instrument: field(2),
                column: column(field(4)),
                command: command(field(8), field(16)),
            })?;
        }
        builder.end_row();
    }
    Ok(())
}

fn column(byte: u8) -> Command {
    use Effect::*;
    match digits(byte) {
        (1..=4, _) | (5, 0) => Volume.with(byte - 16),
        (0xC, place) => Pan.with(place * 16),
        (0xF, speed) => Glide.with(speed * 16),
        (kind @ 6.., amount) => {
            let effects = [
                FadeDown,
                FadeUp,
                Softer,
                Louder,
                VibratoSpeed,
                Vibrato,
                Pan,
                PanLeft,
                PanRight,
            ];
            effects[usize::from(kind - 6)].with(amount)
        }
        _ => Command::default(),
    }
}

/// After F, the codes go on through the alphabet.
fn command(code: u8, parameter: u8) -> Command {
    match (code.saturating_add(b'A' - 10), digits(parameter)) {
        (..=b'F', _) => commands::protracker(code, parameter),
        (b'G', _) => Effect::GlobalVolume.with(2 * parameter.min(64)),
        (b'H', _) => Effect::GlobalFade.with(parameter),
        (b'K', _) => Effect::Release.with(parameter),
        (b'L', _) => Effect::EnvelopePosition.with(parameter),
        (b'P', _) => Effect::PanSlide.with(parameter),
        (b'R', _) => Effect::Retrigger.with(parameter),
        (b'T', _) => Effect::Tremor.with(parameter),
        (b'X', (1, steps)) => Effect::TuneUp.with(steps),
        (b'X', (2, steps)) => Effect::TuneDown.with(steps),
        (b'X', (6, ticks)) => Effect::DelayTicks.with(ticks),
        _ => Command::default(),
    }
}

/// Returns where the next one is.
fn read_instrument(file: Bytes, at: usize, builder: &mut Builder) -> Result<usize> {
    let len = file.part(at, 4, "an instrument")?.long(0);
    let header = file.part(at, if len == 0 { 263 } else { len }, "an instrument")?;
    let (count, first) = (
        header.count(27, 32, "samples in an instrument")?,
        builder.sounds.len(),
    );
    let key = |key: usize| {
        let sample = key
            .checked_sub(OCTAVE.into())
            .map(|key| usize::from(header.byte(33 + key)));
        (
            0,
            sample
                .filter(|&it| it < count)
                .map_or(0, |it| (first + it + 1) as u16),
        )
    };
    let envelope = |which: usize, middle: i16, scale: i16| {
        let points = (0..header.byte(225 + which).min(12).into()).map(|point: usize| {
            let at = 129 + 48 * which + 4 * point;
            (
                header.word(at),
                (header.word(at + 2).min(64) as i16 - middle) * scale,
            )
        });
        let [sustain, start, end] = [227, 228, 229].map(|at| header.byte(at + 3 * which));
        Envelope::new(
            points,
            [0, 2, 1].map(|bit| header.flag(233 + which, bit)),
            [start, end, sustain, sustain],
        )
    };
    builder.song.instruments.push(Instrument {
        keys: (count > 0).then(|| Box::new(core::array::from_fn(key))),
        envelopes: [envelope(0, 0, 4), envelope(1, 32, 8), Envelope::default()],
        fade_out: 2 * u32::from(header.word(239)),
        ..Instrument::default()
    });
    let depth = header.byte(237);
    let vibrato = Vibrato {
        shape: [wave::SINE, wave::SQUARE, wave::RAMP_DOWN, wave::RAMP_UP]
            [usize::from(header.byte(235) & 3)],
        speed: header.byte(238),
        depth,
        sweep: (u16::from(depth) << 8) / u16::from(header.byte(236).max(1)),
    };
    let records = at + header.all.len();
    let mut at = records + count * SAMPLE_HEADER;
    for number in 0..count {
        let record = file.part(
            records + number * SAMPLE_HEADER,
            SAMPLE_HEADER,
            "a sample's header",
        )?;
        let coding = Coding {
            is_wide: record.flag(14, 4),
            is_signed: true,
            is_delta: true,
            is_stereo: record.flag(14, 5),
        };
        let [len, start, turn] = [0, 4, 8].map(|at| record.long(at) / coding.bytes(1));
        builder.allow(record.long(0), record)?;
        let (frames, stored) = match record.byte(17) == 0xAD && coding.bytes(1) == 1 {
            true => (pcm::unpack(file, at, len)?, pcm::packed_bytes(len)),
            false => (coding.read(file, at, len)?, record.long(0)),
        };
        at += stored;
        let looped =
            Loop::new(start, start + turn, frames.0.count()).filter(|_| record.byte(14) & 3 != 0);
        let sample = Sample {
            looped: looped.map(|it| {
                if record.flag(14, 1) {
                    it.ping_pong(0)
                } else {
                    it
                }
            }),
            volume: record.byte(12).min(64),
            pan: Some(record.byte(15).into()),
            transpose: record.byte(16) as i8,
            tuning: i32::from(record.byte(13) as i8 & !7) * pitch::SEMITONE / 128,
            vibrato,
            ..Sample::default()
        };
        builder.sample(sample, frames)?;
    }
    Ok(at)
}
