//! Impulse Tracker's instruments, in the layouts of its first version and its second.

use super::{Bytes, Result};
use crate::tracker::cell::HIGHEST;
use crate::tracker::envelope::{Action, Duplicate, Envelope, Instrument, VOLUME};
use alloc::boxed::Box;

const MAX_POINTS: u8 = 25;

pub fn read(file: Bytes, at: usize) -> Result<Instrument> {
    let record = file.part(at, 550, "an instrument")?;
    let key = |key: usize| {
        (
            record.byte(64 + 2 * key).min(HIGHEST - 1) + 1,
            record.byte(65 + 2 * key).into(),
        )
    };
    let mut instrument = match file.word(42) {
        ..0x200 => first(file.part(at, 554, "an instrument")?),
        _ => second(record),
    };
    instrument.keys = Some(Box::new(core::array::from_fn(key)));
    Ok(instrument)
}

fn first(record: Bytes) -> Instrument {
    let points = record.all[504..]
        .as_chunks()
        .0
        .iter()
        .take_while(|[tick, _]| *tick != 255);
    let points = points.map(|&[tick, value]| (tick.into(), i16::from(value.min(64)) * 4));
    let mut instrument = Instrument {
        fade_out: u32::from(record.word(24)) << 7,
        level: 64,
        action: Action::numbered(record.byte(26)),
        duplicate: (
            if record.flag(27, 0) {
                Duplicate::Note
            } else {
                Duplicate::None
            },
            Action::Cut,
        ),
        ..Instrument::default()
    };
    let marks = [18, 19, 20, 21].map(|at| record.byte(at));
    instrument.envelopes[VOLUME] =
        Envelope::new(points, [0, 1, 2].map(|bit| record.flag(17, bit)), marks);
    instrument
}

fn second(record: Bytes) -> Instrument {
    let envelope = |which: usize| {
        let at = 304 + 82 * which;
        let points = (0..record.byte(at + 1).min(MAX_POINTS).into()).map(|point: usize| {
            let value = i16::from(record.byte(at + 6 + 3 * point) as i8);
            let value = if which == VOLUME {
                value.clamp(0, 64) * 4
            } else {
                value.clamp(-32, 32) * 8
            };
            (record.word(at + 7 + 3 * point), value)
        });
        let marks = [2, 3, 4, 5].map(|mark| record.byte(at + mark));
        let mut envelope = Envelope::new(points, [0, 1, 2].map(|bit| record.flag(at, bit)), marks);
        envelope.carries = record.flag(at, 3);
        envelope
    };
    let given = |at: usize| record.byte(at).checked_sub(128);
    let check = [
        Duplicate::None,
        Duplicate::Note,
        Duplicate::Sample,
        Duplicate::Any,
    ];
    let action = record.byte(19) & 3;
    Instrument {
        keys: None,
        envelopes: core::array::from_fn(envelope),
        has_filter_envelope: record.flag(304 + 2 * 82, 7),
        fade_out: u32::from(record.word(20)) << 6,
        level: record.byte(24).min(128) / 2,
        pan: (record.byte(25) <= 64).then(|| u16::from(record.byte(25)) * 4),
        spread: (record.byte(22) as i8, record.byte(23).saturating_add(1)),
        swing: (record.byte(26).min(100), record.byte(27).min(64)),
        cutoff: given(58),
        resonance: given(59),
        action: Action::numbered(record.byte(17)),
        duplicate: (
            check[usize::from(record.byte(18) & 3)],
            Action::numbered(action + u8::from(action != 0)),
        ),
    }
}
