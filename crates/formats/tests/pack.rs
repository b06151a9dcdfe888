//! Packs: what goes in comes out, and damage is an error.

use mode13_audio::{Channels, Samples, Sound};
use mode13_formats::asset::{Animation, Asset, Bitmap, Cel, Glyphs};
use mode13_formats::manifest::Kind;
use mode13_formats::pack::{Entry, Index, Stored};
use mode13_gfx::Playback;
use proptest::{collection::vec, prelude::*, sample, test_runner::RngSeed};

fn assets() -> Vec<Asset> {
    let bitmap = Bitmap {
        width: 40,
        height: 20,
        pixels: (0..800).map(|at| (at / 100 * (at % 3)) as u8).collect(),
    };
    vec![
        Asset::Palette(Box::new([[1, 2, 3]; 256])),
        Asset::Image(bitmap.clone()),
        Asset::Sprite(Animation {
            center: None,
            frames: vec![Cel::trimmed(&bitmap, 50)],
            play: Playback::Once,
            size: Some((40, 20)),
        }),
        Asset::Font(Glyphs {
            height: 20,
            spacing: -1,
            ink: Some(3),
            glyphs: vec![('é', bitmap)],
            is_cp437: false,
            placements: Default::default(),
        }),
        Asset::Sound(
            Sound::new(Samples::U8(vec![1, 2, 3, 4]), Channels::Mono, 8000)
                .and_then(|sound| sound.with_loop(1..3))
                .unwrap(),
        ),
        Asset::Sound(Sound::new(Samples::I16(vec![-5, 300]), Channels::Stereo, 8000).unwrap()),
    ]
}

/// A pack, after other bytes as in an .EXE.
fn packed(assets: &[Asset]) -> Vec<u8> {
    let (mut pack, mut index) = (Vec::new(), Index::default());
    for Stored { bytes, coding } in assets.iter().map(Stored::new) {
        index.entries.push(Entry {
            kind: Kind::Data,
            name: "name".into(),
            path: "path".into(),
            palette: Some(0),
            needs: index.entries.first().map(|_| 0).into_iter().collect(),
            is_eager: false,
            offset: pack.len(),
            coding,
        });
        pack.extend(bytes);
    }
    pack.extend(index.ending(pack.len()));
    [b"MZ and more".to_vec(), pack].concat()
}

fn unpacked(mut file: &[u8]) -> mode13_formats::Result<Vec<Asset>> {
    let end = file.len();
    let index = Index::read(&mut file, end)?.unwrap_or_default();
    index.entries.iter().map(|it| it.load(&mut file)).collect()
}

#[test]
fn each_kind_comes_back() {
    assert_eq!(unpacked(&packed(&assets())), Ok(assets()));
}

#[test]
fn only_what_gains_is_compressed() {
    let mut state = 1_u32;
    let noise = std::iter::repeat_with(|| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 24) as u8
    });
    let noise: Vec<_> = noise.take(200_000).collect();
    let stored = Stored::new(&Asset::Data(noise.clone()));
    assert_eq!(stored.bytes.len(), stored.coding.len);
    // Both parts are longer than one step holds.
    let mixed = [Asset::Data([noise, vec![7; 200_000]].concat())];
    let file = packed(&mixed);
    assert!(file.len() < 200_300);
    assert!(unpacked(&file).unwrap() == mixed);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 1000, ..Default::default() })]

    #[test]
    fn repeats_come_back(pieces in vec((vec(190..194_u8, 1..9), 1..70_usize), 0..12)) {
        let bytes = pieces.iter().flat_map(|(piece, times)| piece.repeat(*times));
        let pixels: Vec<_> = bytes.collect();
        let image = Bitmap { width: pixels.len() as u16, height: 1, pixels: pixels.clone() };
        let data = vec![Asset::Data(pixels), Asset::Image(image)];
        prop_assert_eq!(unpacked(&packed(&data)), Ok(data));
    }

    #[test]
    fn damage_never_panics(changes in vec(any::<(sample::Index, u8)>(), 1..4), cut in 0..400_usize) {
        let mut file = packed(&assets());
        for (place, byte) in changes {
            *place.get_mut(&mut file) = byte;
        }
        for asset in [&file[..], &file[cut..]].into_iter().flat_map(unpacked).flatten() {
            if let Asset::Image(image) = asset {
                prop_assert_eq!(image.pixels.len(), usize::from(image.width) * usize::from(image.height));
            }
        }
    }
}
