//! MIDI, for an OPL chip or a synthesiser on a MIDI port, as `mode13-midi` has arranged it.

#[doc(hidden)]
pub mod format;
mod line;
mod synth;

pub(super) use line::Line;

use super::tune::{Decoded, Score, TRUE_PITCH};
use super::{Cause, Chip, Error, Event, Scoring, UNITS_PER_SECOND};
use crate::Place;
use alloc::{string::String, vec::Vec};
use format::*;
use synth::Synth;

const STEP_UNITS: u32 = UNITS_PER_SECOND / STEPS_PER_SECOND;

#[derive(Debug)]
pub(super) struct Song {
    steps: Vec<Step>,
    loop_start: usize,
    /// In the order of their numbers.
    patches: Vec<Patch>,
}

impl Song {
    pub fn size(&self) -> usize {
        size_of_val(&self.steps[..]) + size_of_val(&self.patches[..])
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, Error> {
    let parts = || {
        let (&title_len, rest) = bytes.strip_prefix(SIGNATURE)?.split_first()?;
        let (title, rest) = rest.split_at_checked(title_len.into())?;
        let (&count, rest) = rest.split_first_chunk()?;
        let (patches, steps) =
            rest.split_at_checked(usize::from(u16::from_le_bytes(count)) * size_of::<Patch>())?;
        Some((title, patches.as_chunks().0, steps.as_chunks::<3>().0))
    };
    let (title, patches, stored) = parts().ok_or(Cause::NotArranged.at(0))?;
    let (mut loop_start, mut duration, mut before_loop) = (0, 0, 0);
    for (at, &[kind, low, high]) in stored.iter().enumerate() {
        match kind {
            WAIT => {
                duration += u64::from(u16::from_le_bytes([low, high]).min(STEPS_PER_SECOND as u16))
            }
            LOOP_START => (loop_start, before_loop) = (at, duration),
            _ => {}
        }
    }
    if duration == before_loop {
        return Err(Cause::Empty.at(bytes.len()));
    }
    let mut steps = Vec::new();
    steps
        .try_reserve_exact(stored.len())
        .map_err(|_| Cause::NoMemory.at(0))?;
    steps.extend_from_slice(stored);
    let patches = patches.iter().copied().map(Patch).collect();
    Ok(Decoded {
        score: Score::Midi(Song {
            steps,
            loop_start,
            patches,
        }),
        next: |score, cursor| match score {
            Score::Midi(song) => cursor.midi.next(song),
            _ => Event::End,
        },
        scoring: Scoring::Opl3,
        pitch: TRUE_PITCH,
        duration: duration * u64::from(STEP_UNITS),
        title: String::from_iter(title.iter().copied().map(char::from)),
    })
}

#[derive(Default)]
pub(super) struct Cursor {
    at: usize,
    /// After a seek, what sets the channels as the steps before would have, from last to first.
    chase: Vec<Step>,
    /// Without one, the steps go to the port.
    pub chip: Option<Chip>,
    synth: Synth,
    pub place: Option<Place>,
    /// A bit for each channel that is not heard.
    pub muted: u16,
}

impl Cursor {
    #[inline]
    fn next(&mut self, song: &Song) -> Event {
        match self.synth.pending_write() {
            Some((register, value)) => Event::Write(register, value),
            None => self.step(song),
        }
    }

    #[inline(never)]
    fn step(&mut self, song: &Song) -> Event {
        if let Some(chip) = self.chip
            && let Some((register, value)) = self.synth.next_write(chip, &song.patches, self.muted)
        {
            return Event::Write(register, value);
        }
        let Some(step) = self.chase.pop().or_else(|| self.advance(song)) else {
            self.at = song.loop_start;
            return Event::End;
        };
        match (step, self.chip) {
            ([WAIT, low, high], _) => return Event::Wait(wait(low, high)),
            ([BEAT | LOOP_START, ..], _) => {}
            (_, None) => return Event::Send(step),
            (_, Some(chip)) => {
                self.synth.receive(step, chip, &song.patches);
                if let Some((register, value)) =
                    self.synth.next_write(chip, &song.patches, self.muted)
                {
                    return Event::Write(register, value);
                }
            }
        }
        Event::Wait(0)
    }

    fn advance(&mut self, song: &Song) -> Option<Step> {
        let step = *song.steps.get(self.at)?;
        self.at += 1;
        if let [BEAT, row, _] = step {
            let order = |last: Place| last.order + usize::from(row == 0);
            let (order, beat) = self
                .place
                .map_or((0, 0), |last| (order(last), last.beat + 1));
            self.place = Some(Place {
                order,
                row: row.into(),
                beat,
            });
        }
        Some(step)
    }

    /// Passes over the notes before a time. Returns the time that it has come to, which is no less
    /// unless the song has ended.
    pub fn skip(&mut self, song: &Song, until: u64) -> u64 {
        let mut time = 0;
        while time < until
            && let Some([kind, low, high]) = self.advance(song)
        {
            time += u64::from(if kind == WAIT { wait(low, high) } else { 0 });
        }
        // Only the last of each setting matters, but a parameter is set by several in turn.
        let mut is_set = [[false; 130]; CHANNELS];
        let matters = |&&[status, control, _]: &&Step| {
            let setting = match status & 0xF0 {
                CONTROL if matches!(control, DATA | 38 | 98..=101) => return true,
                CONTROL => usize::from(control & 127),
                PROGRAM => 128,
                BEND => 129,
                _ => return matches!(status, ONE_BYTE | TWO_BYTES),
            };
            !core::mem::replace(&mut is_set[usize::from(status & 15)][setting], true)
        };
        self.chase = song.steps[..self.at]
            .iter()
            .rev()
            .filter(matters)
            .copied()
            .collect();
        time
    }
}

fn wait(low: u8, high: u8) -> u32 {
    u32::from(u16::from_le_bytes([low, high])).min(STEPS_PER_SECOND) * STEP_UNITS
}
