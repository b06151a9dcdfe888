//! Every draw against a per-pixel reference, and the behaviour of sprites and fonts.

use std::collections::HashSet;

use mode13_gfx::{Font, Frame, Image, Playback, Point, Rect, Sprite, Surface};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PAPER: u8 = 9;

fn coordinate() -> impl Strategy<Value = i32> {
    prop_oneof![8 => -12..24, 1 => i32::MIN..i32::MIN + 9, 1 => i32::MAX - 9..=i32::MAX]
}

fn rect() -> impl Strategy<Value = Rect> {
    [coordinate(), coordinate(), coordinate(), coordinate()]
        .prop_map(|[x, y, width, height]| Rect::new(x, y, width, height))
}

fn clip() -> impl Strategy<Value = Rect> {
    prop_oneof![Just(Rect::new(0, 0, 16, 12)), rect()]
}

fn image() -> impl Strategy<Value = Image> {
    (0..20u16, 0..20u16).prop_flat_map(|(width, height)| {
        prop::collection::vec(0..4u8, usize::from(width * height))
            .prop_map(move |pixels| Image::new(width, height, pixels).unwrap())
    })
}

fn covers(area: Rect, at: Point) -> bool {
    let within = |start: i32, length: i32, at: i32| {
        (0..i64::from(length)).contains(&(i64::from(at) - i64::from(start)))
    };
    within(area.x, area.width, at.x) && within(area.y, area.height, at.y)
}

fn check(clip: Rect, draw: impl FnOnce(&mut Surface), expected: impl Fn(Point) -> Option<u8>) {
    let mut surface = Surface::new(16, 12);
    surface.clear(PAPER);
    surface.clipped(clip, draw);
    assert_eq!(surface.clip(), surface.bounds());
    let reference = Image::from_fn(16, 12, |at| {
        expected(at).filter(|_| covers(clip, at)).unwrap_or(PAPER)
    });
    assert_eq!(Image::from(surface), reference);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn fills_match_the_reference(clip in clip(), area in rect()) {
        check(clip, |s| s.fill_rect(area, 1), |at| covers(area, at).then_some(1));
        check(clip, |s| s.clear(1), |_| Some(1));
        check(clip, |s| s.set_pixel(area.origin(), 1), |at| (at == area.origin()).then_some(1));
    }

    #[test]
    fn draws_match_the_reference(clip in clip(), image in image(), x in coordinate(), y in coordinate()) {
        let source = |at| image.pixel(at - Point::new(x, y));
        check(clip, |s| s.draw_opaque(&image, (x, y)), source);
        check(clip, |s| s.draw(&image, (x, y)), |at| source(at).filter(|&color| color != 0));
        let mut copy = Surface::new(16, 12);
        copy.draw_opaque(&image, (0, 0));
        check(clip, |s| s.copy_from(&copy, (0, 0)), |at| copy.pixel(at));
        check(clip, |s| s.copy_from(&copy, (x, y)), |at| copy.pixel(at - Point::new(x, y)));
    }

    #[test]
    fn a_crop_is_inside_its_image_or_refused(image in image(), area in rect()) {
        match image.crop(area) {
            Some(part) => prop_assert_eq!(part, Image::from_fn(area.width as u16, area.height as u16, |at| {
                image.pixel(at + area.origin()).unwrap()
            })),
            None => prop_assert_ne!(image.bounds().intersection(area), Some(area)),
        }
    }
}

fn sprite(durations: &[u32], playback: Playback) -> Option<Sprite> {
    let frames = durations
        .iter()
        .zip(1..)
        .map(|(&duration_ms, color)| Frame {
            image: Image::from_fn(1, 1, |_| color),
            offset: Point::new(color.into(), -1),
            duration_ms,
        });
    Sprite::new(frames.collect(), playback)
}

#[test]
fn sprites_play_in_their_order() {
    let order = |durations: &[u32], playback| {
        let sprite = sprite(durations, playback).unwrap();
        (0..9).map(|ms| sprite.index_at(ms)).collect::<Vec<_>>()
    };
    assert_eq!(
        order(&[1, 2, 1], Playback::Forward),
        [0, 1, 1, 2, 0, 1, 1, 2, 0]
    );
    assert_eq!(
        order(&[1, 2, 1], Playback::PingPong),
        [0, 1, 1, 2, 1, 1, 0, 1, 1]
    );
    assert_eq!(
        order(&[1, 2, 1], Playback::Once),
        [0, 1, 1, 2, 2, 2, 2, 2, 2]
    );
    assert_eq!(order(&[3], Playback::PingPong), [0; 9]);
    assert_eq!(order(&[0, 0], Playback::Forward), [0; 9]);
    assert_eq!(order(&[u32::MAX, u32::MAX], Playback::Forward), [0; 9]);
    assert!(sprite(&[], Playback::PingPong).is_none());
}

#[test]
fn a_sprite_is_drawn_at_its_frames_offset() {
    let sprite = sprite(&[5, 5], Playback::Forward).unwrap();
    let everywhere = Rect::new(0, 0, 16, 12);
    check(
        everywhere,
        |s| s.draw_sprite(&sprite, (3, 3), 7),
        |at| (at == Point::new(5, 2)).then_some(2),
    );
}

#[test]
fn text_is_spaced_recoloured_and_measured() {
    let glyph = |pixels: &[u8]| Image::new(pixels.len() as u16, 1, pixels.to_vec()).unwrap();
    let font = Font::new(
        [('A', glyph(&[7, 0, 3])), ('?', glyph(&[4]))],
        1,
        1,
        Some(7),
    );
    let mut surface = Surface::new(6, 2);
    surface.draw_text(&font, "A%\r\n a", (0, 0), 5);
    assert_eq!(surface.pixels(), [5, 0, 3, 0, 4, 0, 0, 5, 0, 3, 0, 0]);
    assert_eq!(font.measure("A%\r\n a"), Rect::new(0, 0, 5, 2));
    assert_eq!(font.measure(""), Rect::default());
}

#[test]
fn the_built_in_font_tells_its_characters_apart() {
    assert_eq!(Font::built_in().measure("Wig"), Rect::new(0, 0, 24, 8));
    assert_eq!(
        Font::built_in_proportional().measure("Wig"),
        Rect::new(0, 0, 16, 8)
    );
    let font = Font::built_in();
    let shapes = font.characters().map(|character| {
        let mut cell = Surface::new(8, 8);
        cell.draw_text(&font, &character.to_string(), (0, 0), 1);
        cell.pixels().to_vec()
    });
    // Only Ð and Đ look the same.
    assert_eq!(shapes.collect::<HashSet<_>>().len(), 313 - 1);
    assert!(font.characters().is_sorted());
    let accented: String = ('À'..='ſ').chain("–—‘’‚“”„…€¿".chars()).collect();
    let lacking = [font.glyph('?'), font.glyph(' ')];
    assert!(
        accented
            .chars()
            .all(|own| !lacking.contains(&font.glyph(own)))
    );
}

#[test]
fn scaling_takes_the_nearest_pixel() {
    let source = Image::from_fn(7, 5, |at| (at.y * 7 + at.x) as u8);
    for (width, height) in [(0, 3), (3, 0), (1, 1), (3, 2), (7, 5), (20, 11)] {
        let expected = Image::from_fn(width, height, |at| {
            let from = (at.x * 7 / i32::from(width), at.y * 5 / i32::from(height));
            source.pixel(from).unwrap()
        });
        assert_eq!(source.scaled(width, height), expected);
    }
    assert_eq!(source.scaled(0, 0).scaled(2, 1).pixels(), [0, 0]);
}

#[test]
fn a_built_in_font_is_as_if_made_of_its_glyphs() {
    for (font, spacing) in [(Font::built_in(), 0), (Font::built_in_proportional(), 1)] {
        let glyphs = (font.characters()).map(|own| (own, font.glyph(own).unwrap().clone()));
        let made = Font::new(glyphs, 8, spacing, font.ink());
        for character in '\0'..'\u{200}' {
            assert_eq!(font.glyph(character), made.glyph(character));
            assert_eq!(font.advance(character), made.advance(character));
        }
    }
}

#[test]
fn particles_hold_the_sparks_of_a_text_mode_too() {
    let mut particles = mode13_gfx::Particles::new(8);
    mode13_gfx::Spark::new((2, 2), &[('+', 15), ('*', 7)]).burst(&mut particles);
    for (character, count) in [('+', 4), ('*', 8), ('*', 0)] {
        let mut cells = mode13_gfx::Cells::new(5, 5);
        particles.draw_cells(&mut cells);
        assert_eq!(cells.to_string().matches(character).count(), count);
        particles.update();
    }
}
