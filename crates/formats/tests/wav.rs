//! WAV files, as another library writes them.

use hound::{SampleFormat, WavSpec, WavWriter};
use mode13_audio::Samples;
use mode13_formats::wav::decode;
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
    fn every_width_round_trips(frames in vec(any::<[i16; 2]>(), 0..40), channels in 1..9u16) {
        let samples = frames.as_flattened();
        let samples = &samples[..samples.len() - samples.len() % usize::from(channels)];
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
            prop_assert!(sound.into_stereo().channels <= 2);
        }
    }
}

#[test]
fn other_chunks_padding_and_an_open_length_change_nothing() {
    let file = plain();
    let tagged = [&file[..36], b"LIST\x03\0\0\0abc\0", &file[36..], b"junk"].concat();
    let streamed = [&file[..40], &[0xFF; 4], &file[44..]].concat();
    let unpadded = [&file[..36], b"LIST\x03\0\0\0abc", &file[36..]].concat();
    let piped = [&file[..40], &0x7FFF_F000u32.to_le_bytes(), &file[44..]].concat();
    for variant in [tagged, streamed, unpadded, piped] {
        assert_eq!(decode(&variant).unwrap(), decode(&file).unwrap());
    }
}

/// A `smpl` chunk. Each loop is its direction, and its first and last frames.
fn smpl(loops: &[[u32; 3]]) -> Vec<u8> {
    let count = loops.len() as u32;
    let mut words = vec![36 + 24 * count, 0, 0, 0, 60, 0, 0, 0, count, 0];
    for &[direction, first, last] in loops {
        words.extend([0, direction, first, last, 0, 0]);
    }
    let bytes = words.into_iter().flat_map(u32::to_le_bytes);
    b"smpl".iter().copied().chain(bytes).collect()
}

#[test]
fn a_length_that_was_never_filled_in_takes_all_samples_and_no_chunk() {
    let tail = [
        &b"LIST\x10\0\0\0INFOISFT\x03\0\0\0ab\0\0"[..],
        &smpl(&[[0, 1, 1]]),
    ]
    .concat();
    for (samples, tail) in [
        (&[1, -2, 3][..], &tail[..]),
        (&[0; 9], &[]),
        (&[], &tail[..24]),
    ] {
        let whole = [&wav(samples, 1, 16, SampleFormat::Int), tail].concat();
        for length in [0, 0x3FFF_FFFF, 0x7FFF_0000, u32::MAX - 36, u32::MAX] {
            let mut file = whole.clone();
            file[4..8].fill(0);
            file[40..44].copy_from_slice(&length.to_le_bytes());
            assert_eq!(decode(&file).unwrap(), decode(&whole).unwrap());
        }
    }
}

#[test]
fn a_length_that_is_too_small_loses_no_samples() {
    let samples: Vec<_> = (0..900).map(|at| at * 31 - 9000).collect();
    let whole = wav(&samples, 1, 16, SampleFormat::Int);
    let mut stale = whole.clone();
    stale[40..44].copy_from_slice(&100u32.to_le_bytes());
    let tagged = [&whole[..], b"ID3", &whole].concat();
    let chunked = [&whole[..], &[0; 3], b"JUNK\0\x02\0\0", &whole[..512]].concat();
    for variant in [stale, tagged, chunked, [&whole[..], &[0; 999]].concat()] {
        assert_eq!(decode(&variant).unwrap(), decode(&whole).unwrap());
    }
}

#[test]
fn a_loop_includes_its_last_frame_and_must_be_playable() {
    let file = plain();
    let looped = |loops: &[[u32; 3]]| {
        let after = decode(&[&file[..], &smpl(loops), b"TAG of a tune"].concat());
        let before = decode(&[&file[..36], &smpl(loops), &file[36..]].concat());
        assert_eq!(after.as_ref().ok(), before.as_ref().ok());
        after.map(|sound| sound.into_sound().looped())
    };
    assert_eq!(looped(&[]), Ok(0..3));
    assert_eq!(looped(&[[0, 0, 1], [0, 2, 2]]), Ok(0..2));
    assert_eq!(looped(&[[0, 0, 0], [1024, 0, 2], [0, 1, 3]]), Ok(1..3));
    for (fields, message) in [
        ([1, 0, 2], "byte 94: the loop plays backward"),
        ([0, 1, 4], "from frame 1 to 4 is not within the 3 frames"),
        ([0, 2, 1], "from frame 2 to 1"),
    ] {
        let error = looped(&[fields]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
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
            "byte 20: format 17 (ADPCM) with 16 bits is not supported",
        ),
        (22, &[33], "byte 22: there are 33 channels"),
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

#[test]
fn rarer_codings_are_read() {
    let samples = |coding: u8, bits: u8, room: u8, data: &[u8]| {
        let mut file = [&plain()[..40], &[data.len() as u8, 0, 0, 0], data].concat();
        (file[20], file[32], file[34]) = (coding, room, bits);
        decode(&file).unwrap().samples
    };
    assert_eq!(samples(1, 4, 1, &[0x30]), Samples::U8(vec![0x30]));
    for (coding, bits, room, data, value) in [
        (1, 12, 2, &[0x10, 2][..], 0x210),
        (1, 20, 4, &[0, 0, 1, 2], 0x201),
        (1, 64, 8, &(-5i64 << 48).to_le_bytes(), -5),
        (3, 64, 8, &0.5f64.to_le_bytes(), 16384),
        (3, 32, 4, &1.5f32.to_le_bytes(), i16::MAX),
        (6, 8, 1, &[0x2A], -32256),
        (7, 8, 1, &[0], -32124),
    ] {
        assert_eq!(samples(coding, bits, room, data), Samples::I16(vec![value]));
    }
}

#[test]
fn surround_is_mixed_to_its_sides() {
    let stereo = |frame: &[i16]| {
        let file = wav(frame, frame.len() as u16, 16, SampleFormat::Int);
        decode(&file).unwrap().into_stereo().samples
    };
    assert_eq!(stereo(&[1, 2]), Samples::I16(vec![1, 2]));
    assert_eq!(stereo(&[100, 0, 300, 0]), Samples::I16(vec![200, 0]));
    assert_eq!(stereo(&[0, 0, 340, 0, 0, 0]), Samples::I16(vec![70, 70]));
    assert_eq!(stereo(&[i16::MIN; 32]), Samples::I16(vec![i16::MIN; 2]));
}
