//! MOD files, from ProTracker and its relatives.

use super::mod_header::{Header, ROWS, Record, TITLE_BYTES};
use super::{Builder, Bytes, Result, commands, pcm, soundtracker};
use crate::tracker::cell::{Cell, Command, Effect};
use crate::tracker::module::{Placement, Song};
use crate::tracker::sample::{Loop, Sample};
use crate::tracker::{Error, MOD, Module, cursor, pitch};
use crate::{Channels, Samples};
use alloc::{format, vec};

pub fn protracker(file: &[u8]) -> Result<Module> {
    let header = Header::read(file)?;
    // They stand left, right, right, left as the Amiga's do, but one side alone is tiring.
    let placement = |channel| {
        Placement::at(if matches!(channel % 4, 0 | 3) {
            64
        } else {
            192
        })
    };
    let mut song = Song {
        title: Bytes::of(file).text(0, TITLE_BYTES),
        channels: (0..header.channels).map(placement).collect(),
        speed: 6,
        tempo: 125,
        global_volume: 128,
        // Four channels just fill the range. More are seldom all at their peaks together.
        gain: (256 / header.channels).clamp(32, 128) as u8,
        ..Song::default()
    };
    song.rules.is_amiga = header.channels == 4;
    match header.restart {
        // What Soundtracker writes for 50 ticks a second, and its heirs for no restart.
        0 | 120 => {}
        // Soundtracker's ticks are (240 - this) * 122 cycles of a 709,379 Hz timer.
        pace @ ..=220 if header.is_old => {
            song.tempo = (709_379 * 5 / (122 * (240 - u32::from(pace)))).div_ceil(2) as u16
        }
        order if usize::from(order) < header.orders.len() => song.restart = order.into(),
        _ => {}
    }
    let orders = header
        .orders
        .iter()
        .map(|it| Some(usize::from(it >> u8::from(header.is_split))));
    let mut builder = Builder::new(song, orders.collect());
    // The note for each period met so far.
    let mut notes = vec![0; 1 << 12];
    for number in 0..(header.samples_at - header.patterns_at) / header.pattern_bytes() {
        builder.pattern(number, &mut |builder| {
            read_pattern(file, &header, number, &mut notes, builder)
        })?;
    }
    let song = &mut builder.song;
    if header.is_old {
        soundtracker::translate(song);
    }
    let (mut widest_pan, mut fastest) = (0, 0);
    for cell in &mut song.cells {
        if header.is_old {
            cell.command = commands::protracker(cell.column.parameter, cell.command.parameter);
        }
        match cell.command.effect {
            Effect::Pan if cell.command.parameter != SURROUND => {
                widest_pan = widest_pan.max(cell.command.parameter)
            }
            Effect::Tempo => fastest = fastest.max(cell.command.parameter),
            Effect::Invert => song.rules.inverts = true,
            _ => {}
        }
    }
    if widest_pan <= 0x80 {
        settle_panning(&mut song.cells, widest_pan);
    }
    if header.channels == 4 && (1..100).contains(&fastest) {
        settle_timing(song);
    }
    let mut rest = &file[header.samples_at..];
    for record in header.records() {
        let data;
        (data, rest) = rest.split_at(record.length.min(rest.len()));
        read_sample(record, data, &header, &mut builder)?;
    }
    builder.finish::<MOD>(header.orders_at)
}

fn read_pattern(
    file: &[u8],
    header: &Header,
    pattern: usize,
    notes: &mut [u8],
    builder: &mut Builder,
) -> Result {
    let start = header.patterns_at + pattern * header.pattern_bytes();
    let (stored, instruments) = (
        file[start..].as_chunks::<4>().0,
        header.records().len() as u8,
    );
    for row in 0..ROWS {
        for channel in 0..header.channels {
            let index = match header.is_split {
                true => (channel / 4 * ROWS + row) * 4 + channel % 4,
                false => row * header.channels + channel,
            };
            let bytes = stored[index];
            if u32::from_ne_bytes(bytes) == 0 {
                continue;
            }
            let fault = move |what, number| {
                let place = format!("pattern {pattern}, row {row}, channel {}", channel + 1);
                Error::at(
                    start + index * 4,
                    format!("{place}: there is no {what} {number}"),
                )
            };
            let period = u16::from(bytes[0] & 15) << 8 | u16::from(bytes[1]);
            let note = &mut notes[usize::from(period)];
            if *note == 0 && period != 0 && period != 0xFFF {
                *note =
                    pitch::nearest_note(period).ok_or_else(|| fault("note of period", period))?;
                builder.song.rules.is_amiga &= pitch::AMIGA_NOTES.contains(note);
            }
            let instrument = bytes[0] & 0xF0 | bytes[2] >> 4;
            if instrument > instruments {
                return Err(fault("sample", instrument.into()));
            }
            // What Soundtracker's effects mean is known only once all have been seen.
            let (column, command) = match header.is_old {
                true => (
                    Effect::None.with(bytes[2] & 15),
                    Effect::None.with(bytes[3]),
                ),
                false => (Command::default(), commands::protracker(bytes[2], bytes[3])),
            };
            builder.cell(Cell {
                channel: channel as u8,
                note: *note,
                instrument,
                column,
                command,
            })?;
        }
        builder.end_row();
    }
    Ok(())
}

fn read_sample(record: Record, mut data: &[u8], header: &Header, builder: &mut Builder) -> Result {
    let mut start = record.loop_start;
    // Files converted from Soundtracker's may still count this in bytes.
    if start + record.loop_length > record.length && start / 2 + record.loop_length <= record.length
    {
        start /= 2;
    }
    // Soundtracker plays nothing of a looped sample but its loop.
    if header.is_old && record.loop_length > 2 && start < data.len() {
        (data, start) = (&data[start..], 0);
    }
    // A loop of one word stands for none.
    let mut looped =
        Loop::new(start, start + record.loop_length, data.len()).filter(|it| it.turn > 2);
    // ProTracker plays the whole sample once before a loop that begins at its start.
    if let Some(looped) = looped
        .as_mut()
        .filter(|_| start == 0 && builder.song.rules.is_amiga && !header.is_old)
    {
        looped.entry = data.len();
    }
    let mut sample = Sample {
        looped,
        volume: record.volume.min(64),
        tuning: (record.finetune & 15).into(),
        ..Sample::default()
    };
    let mut frames = pcm::copy(data, true)?;
    sample.lay_out_in(&mut frames)?;
    builder.laid_out(sample, Samples::U8(frames), Channels::Mono);
    Ok(())
}

const SURROUND: u8 = 0xA4;

/// Some trackers' panning ends at 80, with A4 for surround. Tunes for demos, which never get near
/// the middle, use it as cues for the graphics.
fn settle_panning(cells: &mut [Cell], widest: u8) {
    for cell in cells
        .iter_mut()
        .filter(|it| it.command.effect == Effect::Pan)
    {
        cell.command = match cell.command.parameter {
            _ if widest < 0x30 => Command::default(),
            SURROUND => Effect::Pan.with(0x80),
            place => Effect::Pan.with(place.saturating_mul(2)),
        };
    }
}

/// NoiseTracker has no tempo, only speeds. A tune that seems endless may mean its own as those.
fn settle_timing(song: &mut Song) {
    const LONG_MS: u32 = 480_000;
    let length = |song: &Song| cursor::measure(song).map_or(0, |(_, ms)| ms);
    let swap = |song: &mut Song, from, to| {
        let commands = song.cells.iter_mut().map(|it| &mut it.command);
        commands
            .filter(|it| it.effect == from && it.parameter >= 32)
            .for_each(|it| it.effect = to);
    };
    let with_tempos = length(song);
    if with_tempos >= LONG_MS {
        swap(song, Effect::Tempo, Effect::Speed);
        if length(song) >= with_tempos {
            swap(song, Effect::Speed, Effect::Tempo);
        }
    }
}
