//! Ogg Vorbis, MP3 and FLAC.

use file_format::FileFormat;
use mode13_audio::Samples;
use mode13_formats::Pcm;
use std::{collections::HashMap, io::Cursor, ops::Range};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

/// Half an hour of CD sound.
const MAX_SAMPLES: usize = 160_000_000;

pub fn is_compressed(file: &[u8]) -> bool {
    use FileFormat::{FreeLosslessAudioCodec, Id3v2, Mpeg12AudioLayer3, OggFlac, OggVorbis};
    // The frames of the lowest rates, MPEG 2.5, have a sync bit fewer.
    let is_mp3_frame = matches!(file, [0xFF, second, ..] if second & 0xE6 == 0xE2);
    is_mp3_frame
        || matches!(
            FileFormat::from_bytes(file),
            FreeLosslessAudioCodec | Id3v2 | Mpeg12AudioLayer3 | OggFlac | OggVorbis
        )
}

/// The error is a cause.
pub fn decode(file: Vec<u8>) -> Result<Pcm, String> {
    let mut sound = Pcm {
        rate: 1,
        channels: 1,
        samples: Samples::I16(Vec::new()),
        looped: None,
    };
    let mut samples = Vec::new();
    let tags = decode_into(file, &mut sound, &mut samples).map_err(|cause| {
        let seconds = samples.len() as f64 / f64::from(sound.rate) / f64::from(sound.channels);
        match cause {
            Error::IoError(_) => format!("after {seconds:.2} s: the file is cut short"),
            _ => format!("after {seconds:.2} s: {cause}"),
        }
    })?;
    sound.samples = Samples::I16(samples);
    sound.looped = looped(&tags, &sound)?;
    Ok(sound)
}

/// Returns the tags, by their names in capitals and without `_` or `-`.
fn decode_into(
    file: Vec<u8>,
    sound: &mut Pcm,
    samples: &mut Vec<i16>,
) -> Result<HashMap<String, String>, Error> {
    let is_mp3 = !file.starts_with(b"OggS") && !file.starts_with(b"fLaC");
    let stream = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
    let probe = symphonia::default::get_probe();
    let mut reader = probe.probe(
        &Default::default(),
        stream,
        Default::default(),
        Default::default(),
    )?;
    let tags = tags(&mut *reader);
    // An Ogg file may be several, end to end.
    'streams: loop {
        let track = reader.default_track(TrackType::Audio);
        let track =
            track.and_then(|it| Some((it.id, it.num_frames, it.codec_params.as_ref()?.audio()?)));
        let (id, frames, parameters) = track.ok_or(Error::Unsupported("it holds no sound"))?;
        let mut decoder =
            symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default())?;
        let mut block = Vec::<f32>::new();
        loop {
            let packet = match reader.next_packet() {
                Err(Error::ResetRequired) => continue 'streams,
                Ok(Some(packet)) if packet.track_id != id => continue,
                Ok(Some(packet)) => packet,
                // An MP3 file has no end mark, and is often cut within a frame.
                Err(Error::IoError(_)) if is_mp3 => break,
                Ok(None) => break,
                Err(error) => return Err(error),
            };
            let decoded = decoder.decode(&packet)?;
            let form = (
                decoded.spec().rate(),
                decoded.spec().channels().count() as u8,
            );
            if samples.is_empty() && form.0 != 0 && (1..=32).contains(&form.1) {
                (sound.rate, sound.channels) = form;
            } else if form != (sound.rate, sound.channels) {
                return Err(Error::Unsupported("the rate or the channels change"));
            }
            decoded.copy_to_vec_interleaved(&mut block);
            samples.extend(block.iter().map(|it| (it * 32768.0).round() as i16));
            if samples.len() > MAX_SAMPLES {
                return Err(Error::LimitError(
                    "a recording has at most 160 million samples",
                ));
            }
        }
        let found = (samples.len() / usize::from(sound.channels)) as u64;
        // Without a header for it, the length of an MP3 file is a guess.
        return match frames.filter(|_| !is_mp3) {
            Some(frames) if found + u64::from(sound.rate) / 20 < frames => {
                Err(Error::DecodeError("the rest is missing or damaged"))
            }
            _ if found == 0 => Err(Error::DecodeError("it holds no sound")),
            _ => Ok(tags),
        };
    }
}

fn tags(reader: &mut dyn FormatReader) -> HashMap<String, String> {
    let mut metadata = reader.metadata();
    let revision = metadata.skip_to_latest();
    let lists = revision.into_iter().flat_map(|it| {
        it.per_track
            .iter()
            .map(|it| &it.metadata)
            .chain([&it.media])
    });
    let tags = lists.flat_map(|list| &list.tags).map(|tag| {
        // In an MP3 file, a tag of the composer's own has its name in a field.
        let described = tag
            .raw
            .sub_fields
            .iter()
            .flatten()
            .find(|it| it.field == "DESCRIPTION");
        let name = described.map_or(tag.raw.key.clone(), |it| it.value.to_string());
        (
            name.to_uppercase().replace(['_', '-'], ""),
            tag.raw.value.to_string(),
        )
    });
    tags.collect()
}

/// The loop that `LOOPSTART` marks with `LOOPLENGTH` or `LOOPEND`, in frames or as `1:23.4`.
fn looped(tags: &HashMap<String, String>, sound: &Pcm) -> Result<Option<Range<usize>>, String> {
    let frames = |name: &str| {
        let read = |text: &String| {
            let seconds = text.split(':').try_fold(0.0, |sum, part| {
                Some(sum * 60.0 + part.trim().parse::<f64>().ok()?)
            });
            let timed = seconds
                .filter(|it| *it >= 0.0)
                .map(|it| (it * f64::from(sound.rate)).round() as usize);
            (text.trim().parse().ok().or(timed))
                .ok_or_else(|| format!("its {name} is \"{text}\", which is no place in it"))
        };
        tags.get(name).map(read).transpose()
    };
    let (start, length, end) = (
        frames("LOOPSTART")?,
        frames("LOOPLENGTH")?,
        frames("LOOPEND")?,
    );
    if start.or(length).or(end).is_none() {
        return Ok(None);
    }
    let (start, total) = (start.unwrap_or(0), sound.frames());
    let end = length
        .filter(|&it| it != 0)
        .map(|it| start.saturating_add(it))
        .or(end)
        .filter(|&it| it != 0);
    // An encoder may drop a little of the end.
    match end.unwrap_or(total) {
        end if start < end.min(total) && end <= total + sound.rate as usize / 20 => {
            Ok(Some(start..end.min(total)))
        }
        end => Err(format!(
            "its loop is from frame {start} to {end}, but it has {total} frames"
        )),
    }
}
