//! Palettes, and the tables made from them, against plain arithmetic.

use mode13_gfx::{BlendTable, Font, Image, Palette, Rgb};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Spread out, crowded or full of repeats.
fn palette() -> impl Strategy<Value = Palette> {
    let masks = prop::sample::select(vec![0xFF, 0xFF, 0xFC, 0x3F, 0xC0, 0x83, 0]);
    (prop::collection::vec(any::<Rgb>(), 256), masks).prop_map(|(colors, mask)| {
        Palette::new(std::array::from_fn(|i| colors[i].map(|level| level & mask)))
    })
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    let square = |i: usize| u32::from(a[i].abs_diff(b[i])).pow(2);
    3 * square(0) + 4 * square(1) + 2 * square(2)
}

fn nearest(palette: &Palette, first: u8, wanted: Rgb) -> u8 {
    let pixels = first..=255;
    pixels
        .min_by_key(|&it| distance(palette[it], wanted))
        .unwrap()
}

fn mix(from: Rgb, to: Rgb, amount: u8) -> [f64; 3] {
    let share = f64::from(amount) / 255.0;
    [0, 1, 2].map(|i| f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn fades_are_even_and_reach_their_ends(from in palette(), to in palette(), amount: u8) {
        prop_assert_eq!(&from.mixed(&to, 0), &from);
        prop_assert_eq!(&from.mixed(&to, 255), &to);
        prop_assert_eq!(from.faded(to[0], amount), from.mixed(&Palette::new([to[0]; 256]), amount));
        let mixed = from.mixed(&to, amount);
        for pixel in 0..=255 {
            let ideal = mix(from[pixel], to[pixel], amount);
            prop_assert!((0..3).all(|i| (f64::from(mixed[pixel][i]) - ideal[i]).abs() <= 1.0));
        }
    }

    #[test]
    fn tables_name_the_nearest_colour_but_make_no_holes(own in palette(), other in palette(), amount: u8) {
        let table = own.match_table(&other);
        for pixel in 0..=255 {
            let wanted = other[pixel];
            prop_assert_eq!(own.nearest(wanted), nearest(&own, 0, wanted));
            let expected = if wanted == own[pixel] { pixel } else { nearest(&own, pixel.min(1), wanted) };
            prop_assert_eq!(table[usize::from(pixel)], expected);
        }
        prop_assert_eq!(own.tint_table(other[0], 0), std::array::from_fn(|pixel| pixel as u8));
        prop_assert_eq!(own.tint_table(other[0], 255), own.table(|_| other[0]));
        prop_assert_eq!(own.tint_table(other[0], amount), own.match_table(&own.faded(other[0], amount)));
    }

    #[test]
    fn a_blend_is_the_nearest_colour_to_the_middle_of_its_cell(palette in palette()) {
        let middle = |cell: u32| [0, 5, 10].map(|shift| (cell >> shift) as u8 % 32 * 8 + 4);
        let mut cells = 0..;
        let table = BlendTable::from_colors(&palette, |_, _| middle(cells.next().unwrap()));
        for (&pixel, cell) in table.entries().as_flattened().iter().zip(0..1 << 15) {
            prop_assert_eq!(pixel, palette.nearest(middle(cell)));
        }
    }

    #[test]
    fn translucency_is_close_to_the_ideal(palette in palette(), opacity: u8) {
        let table = BlendTable::translucent(&palette, opacity);
        for (drawn, covered) in (0..=255).flat_map(|a| (a % 16..=255).step_by(16).map(move |b| (a, b))) {
            let pixel = table.entries()[usize::from(drawn)][usize::from(covered)];
            let ideal = mix(palette[covered], palette[drawn], opacity).map(|it| it.round() as u8);
            let error = |pixel: u8| f64::from(distance(palette[pixel], ideal)).sqrt();
            // Twice the way to a cell's middle, which with rounding is 5 levels in each channel.
            prop_assert!(error(pixel) <= error(palette.nearest(ideal)) + 2.0 * 15.0);
            prop_assert!(drawn != covered || pixel == drawn);
        }
    }

    #[test]
    fn cycling_moves_only_its_range(before in palette(), first: u8, last: u8, steps: i32) {
        let mut after = before.clone();
        after.cycle(first..=last, steps);
        let len = i64::from(last) + 1 - i64::from(first);
        for pixel in 0..=255 {
            let to = match (first..=last).contains(&pixel) {
                true => first + (i64::from(pixel - first) + i64::from(steps)).rem_euclid(len) as u8,
                false => pixel,
            };
            prop_assert_eq!(after[to], before[pixel]);
        }
        after.copy_range(first..=last, &before);
        prop_assert_eq!(after, before);
    }
}

#[test]
fn no_opacity_and_full_opacity_are_exact() {
    let table = |opacity| BlendTable::translucent(&Palette::default(), opacity);
    assert!(table(0) == BlendTable::from_fn(|_, covered| covered));
    assert!(table(255) == BlendTable::from_fn(|drawn, _| drawn));
}

#[test]
fn gradients_include_both_ends() {
    let mut palette = Palette::default();
    palette.set_gradient(253.., [0, 255, 9], [255, 0, 9]);
    assert_eq!(
        palette.range(253..),
        [[0, 255, 9], [128, 128, 9], [255, 0, 9]]
    );
    palette.set_gradient(4..5, [1; 3], [2; 3]);
    palette.set_gradient(5..5, [3; 3], [3; 3]);
    assert_eq!(palette.range(4..=5), [[1; 3], Palette::default()[5]]);
}

#[test]
fn a_swap_spreads_one_range_over_another() {
    assert_eq!(Palette::swap_table(1..4, 10..13)[..5], [0, 10, 11, 12, 4]);
    assert_eq!(
        Palette::swap_table(1..5, 254..)[..6],
        [0, 254, 254, 255, 255, 5]
    );
    assert_eq!(Palette::swap_table(1..3, 9..9)[..3], [0, 1, 2]);
}

#[test]
fn a_recoloured_font_keeps_its_ink() {
    let glyph = Image::new(3, 1, vec![0, 7, 2]).unwrap();
    let font = Font::new([('a', glyph)], 1, 2, Some(7)).recolored(&[9; 256]);
    assert_eq!(font.glyph('a').unwrap().pixels(), [0, 7, 9]);
    assert_eq!((font.ink(), font.advance('a')), (Some(7), 5));
}
