//! PCX, BMP, VOC and palettes.

mod common;

use common::{bmp, pcx, voc};
use mode13_audio::Samples;
use mode13_formats::{self as formats, Image, Pixels};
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

    #[test]
    fn saved_images_come_back(runs in vec((any::<u8>(), 1..90usize), 1..40), width in 1..140u16, height in 1..9u16) {
        let pixels = runs.iter().flat_map(|&(value, count)| vec![value; count * count / 90 + 1]);
        let pixels: Vec<u8> = pixels.cycle().take(usize::from(width * height)).collect();
        let palette = std::array::from_fn(|index| [index as u8, 7, !index as u8]);
        let image = Image { width, height, pixels: Pixels::Indexed(pixels.clone()), palette };
        for encode in [formats::pcx::encode, formats::bmp::encode] {
            prop_assert_eq!(&Image::decode(&encode(width, height, &pixels, &palette)).unwrap(), &image);
        }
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
fn bmp_runs_literals_and_skips_are_expanded() {
    let pixels = |bits, compression, data: &[u8]| {
        let file = bmp(40, (4, 3), bits, compression, &[0; 4], data);
        Image::decode(&file).unwrap().pixels
    };
    assert_eq!(
        pixels(
            8,
            1,
            &[9, 7, 0, 0, 0, 3, 1, 2, 3, 0, 0, 2, 0, 1, 1, 5, 0, 1]
        ),
        Pixels::Indexed(vec![0, 0, 0, 5, 1, 2, 3, 0, 7, 7, 7, 7])
    );
    assert_eq!(
        pixels(4, 2, &[3, 0x12, 0, 0, 0, 3, 0x45, 0x60, 0, 1]),
        Pixels::Indexed(vec![0, 0, 0, 0, 4, 5, 6, 0, 1, 2, 1, 0])
    );
    assert_eq!(
        pixels(2, 0, &[0x1B, 0, 0, 0, 0xE4, 0, 0, 0, 0xFF]),
        Pixels::Indexed(vec![3, 3, 3, 3, 3, 2, 1, 0, 0, 1, 2, 3])
    );
}

#[test]
fn bmp_alpha_counts_where_it_has_a_mask_and_is_used() {
    let masks = [0xFFu32, 0xFF00, 0xFF_0000, 0xFF00_0000].map(u32::to_le_bytes);
    let pixels = |header, compression, alpha| {
        let data = [1, 2, 3, alpha];
        let file = bmp(header, (1, 1), 32, compression, masks.as_flattened(), &data);
        Image::decode(&file).unwrap().pixels
    };
    assert_eq!(pixels(56, 3, 9), Pixels::Rgba(vec![[1, 2, 3, 9]]));
    assert_eq!(pixels(40, 6, 9), Pixels::Rgba(vec![[1, 2, 3, 9]]));
    assert_eq!(pixels(56, 3, 0), Pixels::Rgb(vec![[1, 2, 3]]));
    assert_eq!(pixels(40, 3, 9), Pixels::Rgb(vec![[1, 2, 3]]));
    assert_eq!(pixels(40, 0, 9), Pixels::Rgb(vec![[3, 2, 1]]));
}

#[test]
fn bmp_faults_are_named() {
    let cause = |size, compression| {
        let file = bmp(40, size, 8, compression, &[0; 4], &[1, 1]);
        Image::decode(&file).unwrap_err().cause
    };
    assert!(cause((4096, 4096), 0).contains("ends before the last row"));
    assert!(cause((2, 2), 1).contains("ends before the last row"));
    assert!(cause((4097, 4096), 0).contains("4097x4096 is not"));
    assert!(cause((1, 1), 4).contains("compression 4"));
    let file = formats::bmp::encode(4, 2, &[1; 8], &[[0; 3]; 256]);
    assert!((0..file.len()).all(|length| Image::decode(&file[..length]).is_err()));
}

const RIFF_PALETTE: &[u8] =
    b"RIFF\x18\0\0\0PAL data\x0C\0\0\0\0\x03\x02\0\x01\x02\x03\0\x04\x05\x06\0";
const GIMP_PALETTE: &[u8] =
    b"GIMP Palette\r\nChannels: RGBA\r\n#\r\n  1 2 3 255\tA: b\r\n\r\n4\t5\t6";

#[test]
fn palettes_give_the_colours_that_they_have() {
    let adobe = [&[1, 2, 3, 4, 5, 6][..], &[0; 762], &[0, 2, 255, 255]].concat();
    for file in [RIFF_PALETTE, GIMP_PALETTE, &adobe] {
        assert_eq!(formats::pal::colors(file).unwrap(), [[1, 2, 3], [4, 5, 6]]);
    }
    let refusal = |lines: &str| {
        let file = format!("GIMP Palette\n{lines}");
        formats::pal::colors(file.as_bytes())
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(&"1 2 3\n".repeat(257)).starts_with("line 258: there are more colours"));
    assert!(refusal("1 2 300").starts_with("line 2: blue is \"300\""));
    assert!(refusal("# none").contains("no colours"));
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
    let endless = voc(&[(1, &[156, 0, 6]), (6, &[255, 255]), (2, &[7]), (7, &[])]);
    let sound = formats::voc::decode(&endless).unwrap();
    assert_eq!(
        (sound.samples, sound.looped),
        (Samples::U8(vec![6, 7]), Some(1..2))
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
        bmp(40, (9, 7), 4, 0, &rows[200..264], &rows),
        bmp(40, (9, 3), 8, 1, &[1; 8], &[3, 1, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 1, 1, 2, 2, 0, 1]),
        bmp(40, (9, 3), 4, 2, &[1; 8], &[3, 1, 0, 3, 1, 2, 0, 0, 0, 2, 1, 1, 2, 2, 0, 1]),
        bmp(56, (5, 4), 16, 3, &[15, 0, 0, 0, 240, 0, 0, 0, 0, 15, 0, 0, 0, 240, 0, 0], &rows),
        RIFF_PALETTE.to_vec(),
        GIMP_PALETTE.to_vec(),
        voc(&sound),
        b"JASC-PAL\n0100\n2\n1 2 3\n4 5 6\n".to_vec(),
        b"; c\n[Sound]\nSBPort='2' ; c\nSBIRQ=7\n[Input]\nUseMouse=1".to_vec(),
        b"<font image='a' height='8'><!-- c -->\n<char code='65' x='0' y='0' width='5'/></font>".to_vec(),
        b"<resources><image name='a' path='b' palette='c'/><sprite name='s' image='a' duration='0.5'>
          <frame x='0' y='0' width='1' height='1' offset-x='-4'/></sprite></resources>".to_vec(),
    ];
    let accepted = |file: &[u8]| {
        let image = Image::decode(file).is_ok() | formats::pal::decode(file).is_ok();
        let manifest = formats::manifest::decode("RES.XML", file, &mut |path| Err(path.into()));
        let xml = formats::font::decode(file).is_ok() | manifest.is_ok();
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
