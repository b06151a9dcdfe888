//! Sounds of any format, brought to the form that the game plays.

mod compressed;
mod resample;

use crate::{Error, Result, files::Files, options::Options, sniff};
use mode13_audio::Samples;
use mode13_formats::{MAX_SOUND_BYTES, Pcm, manifest::Kind, voc, wav};
use resample::Resampler;
use std::{ops::RangeInclusive, path::Path};

/// The mixer's. More would take memory, and come out as aliases.
const DEFAULT_MAX_RATE: u32 = 22_050;
/// Before it is compressed to a quarter.
const MAX_RECORDING_BYTES: usize = 240 << 20;
const RATES: RangeInclusive<u32> = 1000..=768_000;

/// What to convert a sound to. By default it keeps what it has, except that a rate above the
/// mixer's is lowered, and that sides which are the same become one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Form {
    pub rate: Option<u32>,
    /// 8 or 16.
    pub bits: Option<u8>,
    /// 1 or 2.
    pub channels: Option<u8>,
    pub is_streamed: bool,
}

impl Form {
    pub fn of(options: &Options) -> Result<Self> {
        Ok(Self {
            rate: options.number("rate", 1000..=48_000, 1)?.map(u32::from),
            bits: options.number("bits", 8..=16, 8)?.map(|it| it as u8),
            channels: options.number("channels", 1..=2, 1)?.map(|it| it as u8),
            is_streamed: false,
        })
    }
}

pub fn is_sound(file: &[u8]) -> bool {
    wav::is_wav(file) || voc::is_voc(file) || compressed::is_compressed(file)
}

/// The samples as the file has them.
pub fn decode(path: &Path, file: Vec<u8>) -> Result<Pcm> {
    if compressed::is_compressed(&file) {
        compressed::decode(file).map_err(|cause| Error::in_file(path, cause))
    } else if is_sound(&file) {
        Pcm::decode(&file).map_err(|cause| Error::in_file(path, cause))
    } else {
        Err(sniff::unreadable(path, &file, Some(Kind::Sound)))
    }
}

pub fn read(files: &mut Files, path: &Path, form: Form) -> Result<Pcm> {
    let sound = decode(path, files.read(path)?)?;
    convert(sound.into_stereo(), form).map_err(|cause| Error::in_file(path, cause))
}

/// Like [`read`], for music, which may be far longer because it is never in memory whole.
pub fn read_recording(path: &Path, file: Vec<u8>, form: Form) -> Result<Pcm> {
    let sound = match wav::is_wav(&file) {
        true => {
            wav::decode_up_to(&file, usize::MAX).map_err(|cause| Error::in_file(path, cause))?
        }
        false => decode(path, file)?,
    };
    let form = Form {
        bits: Some(16),
        is_streamed: true,
        ..form
    };
    convert(sound.into_stereo(), form).map_err(|cause| Error::in_file(path, cause))
}

fn convert(sound: Pcm, form: Form) -> std::result::Result<Pcm, String> {
    let (stored_bits, is_mono) = match &sound.samples {
        Samples::U8(samples) => (8, sound.channels == 1 || sides_match(samples)),
        Samples::I16(samples) => (16, sound.channels == 1 || sides_match(samples)),
    };
    let rate = form.rate.unwrap_or(sound.rate.min(DEFAULT_MAX_RATE));
    let bits = form.bits.unwrap_or(stored_bits);
    let channels = form.channels.unwrap_or(if is_mono { 1 } else { 2 });
    if !matches!((bits, channels), (8 | 16, 1 | 2)) {
        return Err("a sound has 8 or 16 bits, and 1 or 2 channels".into());
    }
    if rate != sound.rate && !(RATES.contains(&rate) && RATES.contains(&sound.rate)) {
        let (from, low, high) = (sound.rate, RATES.start(), RATES.end());
        return Err(format!(
            "{from} Hz cannot become {rate} Hz: both must be from {low} to {high}"
        ));
    }
    let (from, to, played_rate) = ratio(&sound, rate);
    let mut resampler = Resampler::new(from, to);
    let frames = resampler.length(sound.frames());
    let bytes = frames * usize::from(channels * bits / 8);
    if form.is_streamed && !(1..=MAX_RECORDING_BYTES).contains(&bytes) {
        return Err(
            "a recording may not be empty, or compress to more than the limit of 60 MB".into(),
        );
    } else if !form.is_streamed && bytes > MAX_SOUND_BYTES {
        return Err(
            "the converted sound is larger than the limit of 32 MB; list it as <music>".into(),
        );
    }
    if (rate, bits, channels) == (sound.rate, stored_bits, sound.channels) {
        return Ok(sound);
    }
    let mut sides = sides(&sound, channels);
    if rate != sound.rate {
        sides = sides
            .iter()
            .map(|side| resampler.convert(side, sound.looped.clone()))
            .collect();
    }
    let values = (0..frames).flat_map(|frame| {
        let sides = sides.iter().cycle().take(channels.into());
        sides.map(move |side| side[frame])
    });
    // The casts saturate, where the filter overshoots.
    let samples = match bits {
        8 => Samples::U8(values.map(|it| (it / 256.0 + 128.5) as u8).collect()),
        _ => Samples::I16(values.map(|it| it.round() as i16).collect()),
    };
    Ok(Pcm {
        rate: played_rate,
        channels,
        samples,
        looped: (sound.looped)
            .map(|looped| resampler.length(looped.start)..resampler.length(looped.end)),
    })
}

/// How many frames become how many, and the rate to play them at.
///
/// A loop must become a whole number of frames. If it is so short that this would put it out of
/// tune, by more than a thousandth, the rate makes up for it.
fn ratio(sound: &Pcm, rate: u32) -> (u64, u64, u32) {
    let (old_rate, new_rate) = (u64::from(sound.rate), u64::from(rate));
    let Some(looped) = &sound.looped else {
        return (old_rate, new_rate, rate);
    };
    let from = looped.len() as u64;
    let to = (from * new_rate / old_rate).max(1);
    let exact = ((old_rate * to + from / 2) / from) as u32;
    let is_in_tune = exact.abs_diff(rate) <= rate / 1000;
    (from, to, if is_in_tune { rate } else { exact })
}

fn sides_match<S: PartialEq>(stereo: &[S]) -> bool {
    let mut frames = stereo.as_chunks().0.iter();
    frames.all(|[left, right]| left == right)
}

/// The samples of each channel on the scale of 16 bits, mixed into one if that is `most`.
fn sides(sound: &Pcm, most: u8) -> Vec<Vec<f32>> {
    let values: Vec<f32> = match &sound.samples {
        Samples::U8(all) => all
            .iter()
            .map(|&it| (f32::from(it) - 128.0) * 256.0)
            .collect(),
        Samples::I16(all) => all.iter().map(|&it| it.into()).collect(),
    };
    if sound.channels == 1 {
        return vec![values];
    }
    let side = |pick: fn(&[f32; 2]) -> f32| values.as_chunks().0.iter().map(pick).collect();
    match most {
        1 => vec![side(|[left, right]| (left + right) / 2.0)],
        _ => vec![side(|frame| frame[0]), side(|frame| frame[1])],
    }
}

#[cfg(test)]
mod tests;
