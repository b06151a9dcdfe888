//! Reads a Standard MIDI File into one list of timed steps.

use crate::Bank;
use alloc::{format, vec, vec::Vec};
use midly::{Format, MetaMessage, MidiMessage, Timing, TrackEventKind as Kind};
use mode13_audio::fm::midi::format::*;
use mode13_core::{Error, Result};

const MAX_BYTES: usize = 4 << 20;
const MAX_SECONDS: u64 = 4 * 3600;
/// RPG Maker's mark for the start of a loop.
const LOOP_CONTROL: u8 = 111;

/// Makes a file of type 0 or 1 into the form that is played. The error is a cause.
pub fn arrange(file: &[u8], bank: &Bank) -> Result<Vec<u8>> {
    if file.len() > MAX_BYTES {
        return Err("the file is above the limit of 4 MB".into());
    }
    let (timing, events) = merge(file)?;
    let mut arranger = Arranger::new(timing)?;
    for (tick, kind) in events {
        arranger.wait_until(tick)?;
        if !arranger.add(kind) {
            break;
        }
    }
    // A note that the file leaves on would otherwise sound through every repeat.
    for (channel, keys) in (0..).zip(arranger.keys_down) {
        if keys != 0 {
            arranger.steps.extend([
                [CONTROL | channel, PEDAL, 0],
                [CONTROL | channel, NOTES_OFF, 0],
            ]);
        }
    }
    // A channel that never chooses has the first program.
    arranger.is_used[0] = true;
    let patches = Vec::from_iter(
        bank.0
            .iter()
            .filter(|it| arranger.is_used[usize::from(it.number())])
            .map(|it| it.0),
    );
    let printable = arranger
        .title
        .iter()
        .map(|&it| if it.is_ascii_graphic() { it } else { b' ' });
    let title = Vec::from_iter(printable.take(40));
    let (title, count) = (title.trim_ascii(), (patches.len() as u16).to_le_bytes());
    Ok([
        SIGNATURE,
        &[title.len() as u8][..],
        title,
        &count,
        patches.as_flattened(),
        arranger.steps.as_flattened(),
    ]
    .concat())
}

type Events<'a> = Vec<(u64, Kind<'a>)>;

/// The events of all tracks, each with its tick, in the order that they play.
fn merge(file: &[u8]) -> Result<(Timing, Events<'_>)> {
    let fault = |rest: &[u8], place: &str, error: midly::Error| {
        let at = (rest.as_ptr() as usize)
            .wrapping_sub(file.as_ptr() as usize)
            .min(file.len());
        Error::new(format!(
            "byte {at}: {place} is garbled or cut short: {}",
            error.kind().message()
        ))
    };
    let (header, mut tracks) =
        midly::parse(file).map_err(|error| fault(file, "the MIDI header", error))?;
    if header.format == Format::Sequential {
        return Err("a MIDI file of type 2 holds several songs; save one as type 1".into());
    }
    let mut all = Vec::new();
    // What follows the tracks that the header counts is often padding.
    for number in 1..=tracks.size_hint().0 {
        let (rest, place, mut tick) = (tracks.unread(), format!("track {number}"), 0);
        let track = tracks.next().ok_or_else(|| {
            Error::new(format!("byte {}: the file ends before {place}", file.len()))
        })?;
        let mut events = track.map_err(|error| fault(rest, &place, error))?;
        while let (rest, Some(event)) = (events.unread(), events.next()) {
            let event = event.map_err(|error| fault(rest, &place, error))?;
            tick += u64::from(event.delta.as_int());
            all.try_reserve(1)
                .map_err(|_| "there is not enough memory for the tune")?;
            all.push((tick, event.kind));
            if event.kind == Kind::Meta(MetaMessage::EndOfTrack) {
                break;
            }
        }
    }
    all.sort_by_key(|&(tick, _)| tick);
    Ok((header.timing, all))
}

struct Arranger<'a> {
    steps: Vec<Step>,
    /// The ticks in a quarter note, which in a file that is timed by frames is a second.
    quarter: u64,
    is_metrical: bool,
    /// The microseconds of one.
    tempo: u64,
    tick: u64,
    /// In microseconds, times the ticks of a quarter.
    time: u64,
    /// The waits so far.
    waited: u64,
    /// The beats in a bar, and the ticks in one.
    metre: (u8, u64),
    /// The number of the next beat, and its tick.
    beat: (u8, u64),
    keys_down: [u128; CHANNELS],
    is_used: [bool; 256],
    title: &'a [u8],
}

impl<'a> Arranger<'a> {
    fn new(timing: Timing) -> Result<Self> {
        let (quarter, tempo) = match timing {
            Timing::Metrical(ticks) => (ticks.as_int().into(), 500_000),
            Timing::Timecode(midly::Fps::Fps29, ticks) => (30 * u64::from(ticks), 1_001_000),
            Timing::Timecode(frames, ticks) => {
                (u64::from(frames.as_int()) * u64::from(ticks), 1_000_000)
            }
        };
        if quarter == 0 {
            return Err("byte 12: a quarter note has no ticks".into());
        }
        Ok(Self {
            steps: vec![],
            quarter,
            is_metrical: matches!(timing, Timing::Metrical(_)),
            tempo,
            tick: 0,
            time: 0,
            waited: 0,
            metre: (4, quarter),
            beat: (0, 0),
            keys_down: [0; _],
            is_used: [false; _],
            title: &[],
        })
    }

    /// A beat on this very tick waits for the events there, which may change the metre.
    fn wait_until(&mut self, tick: u64) -> Result {
        while self.tick < tick {
            if self.beat.1 == self.tick {
                self.steps.push([BEAT, self.beat.0, 0]);
                self.beat = ((self.beat.0 + 1) % self.metre.0, self.tick + self.metre.1);
            }
            let next = tick.min(self.beat.1);
            (self.time, self.tick) = (self.time + (next - self.tick) * self.tempo, next);
            let due =
                (self.time / self.quarter * u64::from(STEPS_PER_SECOND) + 500_000) / 1_000_000;
            if due > MAX_SECONDS * u64::from(STEPS_PER_SECOND) || self.steps.len() > MAX_BYTES {
                return Err("the tune is above the limit of four hours".into());
            }
            while self.waited < due {
                let wait = (due - self.waited).min(STEPS_PER_SECOND.into());
                self.steps.push([WAIT, wait as u8, (wait >> 8) as u8]);
                self.waited += wait;
            }
        }
        Ok(())
    }

    /// Returns false at the end of the tune's loop.
    fn add(&mut self, kind: Kind<'a>) -> bool {
        match kind {
            Kind::Midi { channel, message } => self.add_message(channel.as_int(), message),
            Kind::SysEx(bytes) | Kind::Escape(bytes) => {
                if matches!(kind, Kind::SysEx(_)) {
                    self.steps.push([ONE_BYTE, 0xF0, 0]);
                }
                let (pairs, rest) = bytes.as_chunks();
                self.steps
                    .extend(pairs.iter().map(|&[a, b]| [TWO_BYTES, a, b]));
                self.steps
                    .extend(rest.iter().map(|&last| [ONE_BYTE, last, 0]));
            }
            Kind::Meta(MetaMessage::Tempo(micros)) if self.is_metrical => {
                self.tempo = micros.as_int().into()
            }
            Kind::Meta(MetaMessage::TimeSignature(beats @ 1.., halvings @ ..7, ..)) => {
                self.metre = (beats, ((4 * self.quarter) >> halvings).max(1));
                self.beat = (0, self.tick);
            }
            Kind::Meta(MetaMessage::TrackName(name)) if self.title.is_empty() => self.title = name,
            Kind::Meta(MetaMessage::Marker(name)) if name.eq_ignore_ascii_case(b"loopStart") => {
                self.steps.push([LOOP_START, 0, 0])
            }
            Kind::Meta(MetaMessage::Marker(name)) => return !name.eq_ignore_ascii_case(b"loopEnd"),
            Kind::Meta(_) => {}
        }
        true
    }

    fn add_message(&mut self, channel: u8, message: MidiMessage) {
        let (status, first, second) = match message {
            MidiMessage::NoteOff { key, vel } => (NOTE_OFF, key, vel),
            MidiMessage::NoteOn { key, vel } => (NOTE_ON, key, vel),
            MidiMessage::Aftertouch { key, vel } => (0xA0, key, vel),
            MidiMessage::Controller { controller, value } => (CONTROL, controller, value),
            MidiMessage::ProgramChange { program } => (PROGRAM, program, 0.into()),
            MidiMessage::ChannelAftertouch { vel } => (PRESSURE, vel, 0.into()),
            MidiMessage::PitchBend { bend } => (
                BEND,
                (bend.0.as_int() as u8).into(),
                ((bend.0.as_int() >> 7) as u8).into(),
            ),
        };
        let (first, second, keys) = (
            first.as_int(),
            second.as_int(),
            &mut self.keys_down[usize::from(channel)],
        );
        match status {
            NOTE_ON if second != 0 => {
                *keys |= 1 << first;
                self.is_used[usize::from(DRUMS + first)] |= channel == DRUM_CHANNEL;
            }
            NOTE_ON | NOTE_OFF => *keys &= !(1 << first),
            PROGRAM => self.is_used[usize::from(first)] = true,
            CONTROL if first == LOOP_CONTROL => self.steps.push([LOOP_START, 0, 0]),
            _ => {}
        }
        self.steps.push([status | channel, first, second]);
    }
}
