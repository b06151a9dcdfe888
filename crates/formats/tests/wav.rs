//! WAV files, as another library writes them.

use hound::{SampleFormat, WavSpec, WavWriter};
use mode13_formats::{Samples, wav::decode};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use std::io::Cursor;

fn wav(samples: &[i16], channels: u16, bits: u16, sample_format: SampleFormat) -> Vec<u8> {
    let spec = WavSpec {
        channels,
        sample_rate: 96_000,
        bits_per_sample: bits,
        sample_format,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    for &sample in samples {
        match sample_format {
            SampleFormat::Int => writer.write_sample(i32::from(sample) << 16 >> (32 - bits)),
            SampleFormat::Float => writer.write_sample(f32::from(sample) / 32768.0),
        }
        .unwrap();
    }
    writer.finalize().unwrap();
    file.into_inner()
}

fn plain() -> Vec<u8> {
    wav(&[1, -2, 3], 1, 16, SampleFormat::Int)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_width_round_trips(frames in vec(any::<[i16; 2]>(), 0..40), channels in 1..3u16) {
        let samples = frames.as_flattened();
        let narrow = samples.iter().map(|it| (it >> 8) as u8 ^ 0x80).collect();
        let sound = decode(&wav(samples, channels, 8, SampleFormat::Int)).unwrap();
        prop_assert_eq!((sound.rate, sound.channels), (96_000, channels as u8));
        prop_assert_eq!(sound.samples, Samples::U8(narrow));
        let integers = [16, 24, 32].map(|bits| (bits, SampleFormat::Int));
        for (bits, format) in integers.into_iter().chain([(32, SampleFormat::Float)]) {
            let sound = decode(&wav(samples, channels, bits, format)).unwrap();
            prop_assert_eq!(sound.samples, Samples::I16(samples.to_vec()));
        }
    }

    #[test]
    fn a_garbled_file_is_refused_or_playable(changes in vec((0..50usize, any::<u8>()), 1..4)) {
        let mut file = plain();
        changes.into_iter().for_each(|(offset, byte)| file[offset] = byte);
        if let Ok(sound) = decode(&file) {
            prop_assert!(sound.rate > 0 && sound.frames() <= 6);
        }
    }
}

#[test]
fn other_chunks_padding_and_an_open_length_change_nothing() {
    let file = plain();
    let tagged = [&file[..36], b"LIST\x03\0\0\0abc\0", &file[36..], b"junk"].concat();
    let streamed = [&file[..40], &[0xFF; 4], &file[44..]].concat();
    for variant in [tagged, streamed] {
        assert_eq!(decode(&variant).unwrap(), decode(&file).unwrap());
    }
}

#[test]
fn a_bad_file_is_explained() {
    let file = plain();
    assert!((0..file.len()).all(|length| decode(&file[..length]).is_err()));
    for (offset, bytes, message) in [
        (8, &b"AVI "[..], "byte 0: this is not a WAV file"),
        (
            20,
            &[17],
            "byte 20: format 17 with 16 bits is not supported",
        ),
        (22, &[6], "byte 22: there are 6 channels"),
        (24, &[0; 4], "byte 24: the rate is 0"),
        (32, &[4], "byte 32: the size of a frame"),
        (36, b"date", "byte 50: the file has no data chunk"),
        (40, &[9], "byte 36: a chunk of 9 bytes is cut off after 6"),
    ] {
        let mut file = file.clone();
        file[offset..][..bytes.len()].copy_from_slice(bytes);
        let error = decode(&file).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
