//! BENCH.EXE draws what its cases define, whatever the seed. `ceilings/` tests its timings.

use benchmarks::{cases::checksum, voices, workload::Random};
use gfx_checks::{Plain, flipped};
use mode13::{Samples, gfx::*};
use mode13_emulator_tests::{Machine, Package, Program, folder, on_each};
use std::{collections::BTreeMap, f64::consts::TAU};

/// The workload's own checksums for seed 1. Rotation has none, as it depends on rounding.
const PUBLISHED: [(&str, u32); 15] = [
    ("1", 0xE4B2_9C65),
    ("2", 0xF3FA_0792),
    ("3", 0xF3FA_0792),
    ("4a", 0x7333_6B17),
    ("4b", 0x32BA_7BAF),
    ("5a", 0x0BA0_37A6),
    ("5b", 0x8023_56BA),
    ("5c", 0xA9E3_7FEF),
    ("5d", 0xBA53_5C8D),
    ("6", 0xC910_E096),
    ("7a", 0xFB24_A94D),
    ("7b", 0xDB3D_0BA7),
    ("8a", 0x25A9_B144),
    ("8c", 0x6B96_D80D),
    ("10", 0xC32D_8D7F),
];
/// Case 8b with seed 1, in double precision.
const IDEAL_ROTATION: u32 = 0x8083_5BEC;
/// How many of its 64,000 pixels Allegro 4.2.2 gets wrong.
const MOST_MISPLACED: usize = 49;
const SEEDS: [u32; 3] = [1, 2_718_281, u32::MAX];

/// The background after `count` operations.
fn batch(seed: u32, count: usize, mut operation: impl FnMut(&mut Plain, usize)) -> Plain {
    let mut plain = Plain::new(320, 200, Random(seed).background().pixels().to_vec());
    (0..count).for_each(|index| operation(&mut plain, index));
    plain
}

/// The picture that each case leaves.
fn references(seed: u32) -> BTreeMap<&'static str, Plain> {
    let random = Random(seed);
    let ((tiles, cells), (font, lines)) = (random.tiles(), random.text());
    let (large, small) = (random.disc(32), random.disc(16));
    let [at_16, at_32, at_48, at_64] = [16, 32, 48, 64].map(|size| random.positions(size, size));
    let (at_64_48, edges) = (random.positions(64, 48), random.edge_positions());
    let (segments, table) = (random.segments(), random.blend_table());
    let mirrored = flipped(&large, Flip::X);

    let area = |at: Point, width, height| Rect::new(at.x, at.y, width, height);
    let blend = |own: u8, covered: u8| table.entries()[usize::from(own)][usize::from(covered)];
    let tile_screen = |to: &mut Plain| {
        for (column, row) in (0..13).flat_map(|row| (0..21).map(move |column| (column, row))) {
            let tile = &tiles[cells.get((column, row)).index().unwrap()];
            to.draw_opaque(tile, Point::new(16 * column - 5, 16 * row - 3));
        }
    };
    let line =
        |to: &mut Plain, index: usize, y| to.draw_text(&font, &lines[index], Point::new(0, y), 15);
    let frame = |to: &mut Plain| {
        tile_screen(to);
        at_32[..64].iter().for_each(|&at| to.draw(&large, at));
        line(to, 0, 0);
        line(to, 1, 192);
    };
    let turn = |to: &mut Plain, i: usize| {
        to.draw_rotated(
            &large,
            at_48[i] + Point::new(24, 24),
            Angle(i as u16 * 256),
            100,
        );
    };
    let each = |operation: &dyn Fn(&mut Plain, usize)| batch(seed, 256, operation);
    BTreeMap::from([
        ("1", batch(seed, 1, |to, _| to.fill_rect(to.clip(), 42))),
        ("2", batch(seed, 0, |_, _| ())),
        ("3", batch(seed, 0, |_, _| ())),
        (
            "4a",
            each(&|to, i| to.draw_opaque(&tiles[i % 64], at_16[i])),
        ),
        ("4b", batch(seed, 1, |to, _| tile_screen(to))),
        ("5a", each(&|to, i| to.draw(&large, at_32[i]))),
        ("5b", each(&|to, i| to.draw(&small, at_16[i]))),
        ("5c", each(&|to, i| to.draw(&large, edges[i]))),
        ("5d", each(&|to, i| to.draw(&mirrored, at_32[i]))),
        ("6", batch(seed, 25, |to, i| line(to, i, 8 * i as i32))),
        (
            "7a",
            each(&|to, i| to.fill_rect(area(at_64_48[i], 64, 48), i as u8)),
        ),
        (
            "7b",
            each(&|to, i| to.draw_line(segments[i][0], segments[i][1], i as u8)),
        ),
        (
            "8a",
            each(&|to, i| to.draw_scaled(&large, area(at_64[i], 64, 64))),
        ),
        ("8b", each(&turn)),
        ("8c", each(&|to, i| to.draw_mixed(&large, at_32[i], blend))),
        ("10", batch(seed, 1, |to, _| frame(to))),
    ])
}

fn ideal_rotation(seed: u32) -> Plain {
    let (disc, places) = (Random(seed).disc(32), Random(seed).positions(48, 48));
    batch(seed, 256, |to, index| {
        let (sin, cos) = (TAU * index as f64 / 256.0).sin_cos();
        let corner = (places[index].x.into(), places[index].y.into());
        to.shade(corner, (48, 48), |Point { x, y }, _| {
            let (a, b) = (f64::from(x) - 23.5, f64::from(y) - 23.5);
            let (u, v) = (16.0 + a * cos + b * sin, 16.0 - a * sin + b * cos);
            disc.pixel((u.floor() as i32, v.floor() as i32))
                .filter(|&pixel| pixel != TRANSPARENT)
        });
    })
}

fn mixed_on_the_host(seed: u32) -> [(&'static str, u32); 3] {
    let samples = Random(seed).samples();
    let second = |rate: fn(u32) -> u32, smooth| {
        let sounds = voices::sounds(&samples, 8, |data| Samples::U8(data.into()), rate);
        let mut mixer = voices::looping(&sounds);
        mixer.smooth = smooth;
        let mut output = vec![[0; 2]; voices::RATE.get() as usize];
        output
            .chunks_mut(voices::BLOCK)
            .for_each(|block| _ = mixer.mix(block));
        voices::checksum(&output)
    };
    [
        ("9a", second(|_| 11_025, false)),
        ("9b", second(voices::uneven_rate, false)),
        ("9c", second(voices::uneven_rate, true)),
    ]
}

#[test]
fn checksums_are_the_published_ones_and_those_of_the_references() {
    let bench = Program::new(Package::new("bench").bin("bench").build());
    let programs = SEEDS.map(|seed| bench.clone().args([seed.to_string()]));
    on_each([Machine::default()], |machine| {
        for (seed, run) in SEEDS
            .into_iter()
            .zip(machine.run_in(folder(), programs.clone()))
        {
            assert_eq!(run.exit_code, Some(0), "{run}");
            let printed = |case: &str| {
                let mut lines = run
                    .stdout
                    .lines()
                    .map(|line| line.split('\t').collect::<Vec<_>>());
                u32::from_str_radix(lines.find(|fields| fields[0] == case)?.get(2)?, 16).ok()
            };
            for (case, plain) in references(seed) {
                let expected = Some(checksum(plain.pixels()));
                assert_eq!(printed(case), expected, "case {case}, seed {seed}: {run}");
            }
            // The host's mixer, which other tests hold to a reference, has no assembly.
            for (case, expected) in mixed_on_the_host(seed) {
                assert_eq!(printed(case), Some(expected), "case {case}, seed {seed}");
            }
            // Another seed gives other pictures, except for the plain fill.
            for (case, published) in PUBLISHED {
                let is_same = printed(case) == Some(published);
                assert_eq!(
                    is_same,
                    seed == 1 || case == "1",
                    "case {case}, seed {seed}: {run}"
                );
            }
        }
    });
}

/// The other test shows that BENCH.EXE draws the reference's picture.
#[test]
fn rotation_is_close_to_the_ideal() {
    assert_eq!(checksum(ideal_rotation(1).pixels()), IDEAL_ROTATION);
    for seed in SEEDS {
        let (drawn, ideal) = (&references(seed)["8b"], ideal_rotation(seed));
        let pairs = drawn.pixels().iter().zip(ideal.pixels());
        let misplaced = pairs.filter(|(drawn, ideal)| drawn != ideal).count();
        println!("seed {seed}: {misplaced} of 64,000 pixels differ from the ideal");
        assert!(misplaced <= MOST_MISPLACED);
    }
}
