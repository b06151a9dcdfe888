//! PCX, VOC and raw palettes.

mod common;

use common::{pcx, voc};
use mode13_formats::{self as formats, Pixels, Samples};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

fn samples(blocks: &[(u8, &[u8])]) -> Samples {
    formats::voc::decode(&voc(blocks)).unwrap().samples
}

fn refusal(blocks: &[(u8, &[u8])]) -> String {
    formats::voc::decode(&voc(blocks)).unwrap_err().to_string()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_indexed_layout_round_trips(
        runs in vec((any::<u8>(), prop_oneof![3 => 1..3usize, 1 => 1..90usize]), 1..200),
        width in 1..70usize,
        height in 1..30usize,
        padding in 0..3usize,
        (bits, planes) in prop::sample::select(&[(1usize, 1usize), (1, 2), (1, 3), (1, 4), (2, 1), (2, 2), (4, 1), (8, 1)][..]),
    ) {
        let pixels = runs.iter().flat_map(|&(value, count)| vec![value >> (8 - bits * planes); count]);
        let pixels: Vec<u8> = pixels.cycle().take(width * height).collect();
        let stride = (width * bits).div_ceil(8) + padding;
        let mut rows = vec![0; stride * planes * height];
        for (index, &pixel) in pixels.iter().enumerate() {
            let (y, bit) = (index / width, index % width * bits);
            for plane in 0..planes {
                let part = pixel >> (plane * bits) << (8 - bits);
                rows[(y * planes + plane) * stride + bit / 8] |= part >> (bit % 8);
            }
        }
        let file = pcx((width as u16, height as u16), bits as u8, planes as u8, stride as u16, &rows);
        prop_assert_eq!(formats::pcx::decode(&file).unwrap().pixels, Pixels::Indexed(pixels));
    }
}

#[test]
fn pcx_palette_survives_padding_and_is_missed_when_cut() {
    let file = pcx((2, 1), 8, 1, 2, &[1, 2]);
    let clean = formats::pcx::decode(&file).unwrap();
    assert_eq!(clean.palette[1], [1, 12, 254]);
    for padding in 1..6 {
        assert_eq!(
            formats::pcx::decode(&[&file[..], &vec![0x1A; padding]].concat()).unwrap(),
            clean
        );
    }
    assert!((0..file.len()).all(|length| formats::pcx::decode(&file[..length]).is_err()));
}

#[test]
fn pcx_may_be_uncompressed_and_have_alpha() {
    let mut file = pcx((1, 1), 8, 4, 1, &[]);
    file[2] = 0;
    file.extend([200, 201, 202, 9]);
    assert_eq!(
        formats::pcx::decode(&file).unwrap().pixels,
        Pixels::Rgb(vec![[200, 201, 202]])
    );
}

#[test]
fn pcx_sizes_are_checked() {
    let cause = |side| {
        formats::pcx::decode(&pcx((side, side), 8, 1, side, &[0]))
            .unwrap_err()
            .cause
    };
    assert!(cause(4096).contains("ends before the last row"));
    assert!(cause(4097).contains("limit"));
}

#[test]
fn raw_palettes_have_6_or_8_bits() {
    assert_eq!(formats::pal::decode(&[63; 768]).unwrap(), [[255; 3]; 256]);
    assert_eq!(formats::pal::decode(&[64; 768]).unwrap(), [[64; 3]; 256]);
    assert!(
        formats::pal::decode(&[0; 767])
            .unwrap_err()
            .cause
            .contains("767")
    );
}

#[test]
fn voc_blocks_are_joined_repeated_and_padded() {
    let blocks: [(u8, &[u8]); 7] = [
        (5, b"hi\0"),
        (1, &[156, 0, 1]),
        (6, &[2, 0]),
        (2, &[2, 3]),
        (7, &[]),
        (4, &[1, 0]),
        (3, &[1, 0, 156]),
    ];
    assert_eq!(
        samples(&blocks),
        Samples::U8(vec![1, 2, 3, 2, 3, 2, 3, 128, 128])
    );
    assert_eq!(
        samples(&[(6, &[255, 255]), (1, &[156, 0, 7]), (7, &[])]),
        Samples::U8(vec![7])
    );
}

#[test]
fn voc_extended_block_overrides_the_next() {
    let sound =
        formats::voc::decode(&voc(&[(8, &[0, 0xCE, 0, 1]), (1, &[0, 0, 1, 2, 3, 4, 5])])).unwrap();
    assert_eq!((sound.rate, sound.channels, sound.frames()), (10_000, 2, 2));
}

#[test]
fn voc_codecs() {
    let block = |bits, codec, data: &[u8]| {
        [&[0x10, 0x27, 0, 0, bits, 1, codec, 0, 0, 0, 0, 0], data].concat()
    };
    let split = samples(&[
        (9, &block(16, 4, &[1, 0, 0xFE])),
        (2, &[0xFF]),
        (1, &[156, 0, 129]),
    ]);
    assert_eq!(split, Samples::I16(vec![1, -2, 256]));
    assert_eq!(
        samples(&[(9, &block(8, 6, &[0xD5, 0x2A]))]),
        Samples::I16(vec![8, -32256])
    );
    assert_eq!(
        samples(&[(9, &block(8, 7, &[0xFF, 0x00]))]),
        Samples::I16(vec![0, -32124])
    );
    assert_eq!(
        samples(&[(1, &[156, 1, 128, 0x7A])]),
        Samples::U8(vec![128, 135, 131])
    );
}

#[test]
fn voc_faults_are_named() {
    assert!(refusal(&[(1, &[156, 0, 1]), (1, &[56, 0, 1])]).starts_with("byte 33: the rate"));
    assert!(refusal(&[(2, &[1])]).contains("none precede"));
    assert!(refusal(&[(1, &[156, 5, 1])]).contains("codec 5"));
    assert!(
        refusal(&[
            (1, &[156, 0]),
            (6, &[0, 200]),
            (3, &[255, 255, 0]),
            (7, &[])
        ])
        .contains("limit")
    );
}

#[test]
fn mutations_never_panic() {
    let rows: Vec<u8> = (0..480u32)
        .map(|index| (index * index / 700) as u8)
        .collect();
    let sound: [(u8, &[u8]); 8] = [
        (8, &[0, 0x9C, 0, 0]),
        (1, &[156, 0, 1, 2]),
        (6, &[2, 0]),
        (1, &[156, 2, 128, 255, 9]),
        (3, &[9, 0, 156]),
        (7, &[]),
        (9, &[0x10, 0x27, 0, 0, 16, 1, 4, 0, 0, 0, 0, 0, 1, 2, 3]),
        (2, &[4]),
    ];
    let files = [
        pcx((39, 12), 8, 1, 40, &rows),
        pcx((20, 8), 8, 3, 20, &rows),
        pcx((75, 12), 1, 4, 10, &rows),
        voc(&sound),
        b"JASC-PAL\n0100\n2\n1 2 3\n4 5 6\n".to_vec(),
        b"; c\n[Sound]\nSBPort='2' ; c\nSBIRQ=7\n[Input]\nUseMouse=1".to_vec(),
        b"<font image='a' height='8'><!-- c -->\n<char code='65' x='0' y='0' width='5'/></font>".to_vec(),
        b"<resources><image name='a' path='b' palette='c'/><sprite name='s' image='a' duration='0.5'>
          <frame x='0' y='0' width='1' height='1' offset-x='-4'/></sprite></resources>".to_vec(),
    ];
    let accepted = |file: &[u8]| {
        let image = formats::pcx::decode(file).is_ok() | formats::pal::decode(file).is_ok();
        let xml = formats::font::decode(file).is_ok() | formats::manifest::decode(file).is_ok();
        image | xml | formats::voc::decode(file).is_ok() | formats::config::decode(file).is_ok()
    };
    let mut state = 13u64;
    let mut below = |limit: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % limit
    };
    for original in files {
        assert!(accepted(&original));
        let refused = (0..5000).filter(|_| {
            let mut file = original.clone();
            for _ in 0..=below(3) {
                let at = below(file.len().min(200));
                file[at] = [
                    0,
                    255,
                    below(10) as u8,
                    below(256) as u8,
                    file[below(file.len())],
                ][below(5)];
            }
            file.truncate(below(file.len() * 8));
            !accepted(&file)
        });
        assert!(refused.count() > 0);
    }
}
