//! Outlined and shadowed fonts, placed glyphs, and numbers.

use mode13_core::math::Random;
use mode13_gfx::{Align, Font, Image, Placement, Point, Rect, Surface};

fn drawn(font: &Font) -> Vec<u8> {
    let mut surface = Surface::new(5, 3);
    surface.draw_text(font, "..", (0, 0), 7);
    surface.pixels().to_vec()
}

#[test]
fn backing_surrounds_letters_and_covers_none() {
    let dot = Font::new([('.', Image::from_fn(1, 1, |_| 1))], 1, 1, Some(1));
    let outlined = [[2, 2, 2, 2, 2], [2, 7, 2, 7, 2], [2, 2, 2, 2, 2]];
    assert_eq!(drawn(&dot.outlined(2)), outlined.as_flattened());
    let shadowed = [[7, 0, 7, 0, 0], [2, 2, 2, 2, 0], [0; 5]];
    assert_eq!(drawn(&dot.shadowed(2)), shadowed.as_flattened());
}

#[test]
fn a_number_looks_like_its_digits() {
    let font = Font::built_in();
    for number in [0, 9, 10, 4070, u32::MAX] {
        let (mut ours, mut text) = (Surface::new(90, 8), Surface::new(90, 8));
        let area = ours.bounds();
        ours.draw_number(&font, number, area, Align::Right, 7);
        text.draw_text_in(&font, &number.to_string(), area, Align::Right, 7);
        assert_eq!(ours.pixels(), text.pixels());
    }
}

#[test]
fn what_is_prepared_makes_no_code_when_it_is_drawn() {
    let (font, image) = (Font::built_in(), Image::from_fn(8, 8, |at| at.x as u8));
    image.prepare();
    font.prepare("Go".chars());
    let prepared = mode13_gfx::code_memory();
    let mut screen = Surface::new(320, 200);
    for _ in 0..3 {
        screen.draw(&image, (0, 0));
        screen.draw_text(&font, "Go", (20, 0), 7);
    }
    assert_eq!(screen.pixel((5, 5)), Some(5));
    assert!(prepared > 0 && mode13_gfx::code_memory() == prepared);
}

/// A character, the size of its solid glyph, its offset and its advance.
type Row = (char, (u16, u16), (i16, i16), i16);

const PLACED: [Row; 6] = [
    (' ', (0, 0), (-1, 0), 3),
    ('A', (5, 6), (-1, 0), 5),
    ('F', (7, 6), (-1, 0), 3),
    ('V', (4, 6), (-1, 0), 5),
    ('Á', (5, 11), (0, -3), 6),
    ('\u{301}', (2, 1), (-4, -2), 0),
];
const KERNING: [(char, char, i16); 4] = [
    ('V', 'Á', -1),
    ('V', ' ', 2),
    ('V', 'A', -2),
    (' ', 'V', -1),
];

fn placed_font() -> Font {
    let glyphs =
        PLACED.map(|(own, (width, height), ..)| (own, Image::from_fn(width, height, |_| 1)));
    Font::new(glyphs, 7, 0, Some(1)).with_placements(PLACED.map(|(own, _, offset, advance)| {
        let pairs = KERNING.iter().filter(|pair| pair.0 == own);
        let kerning = pairs.map(|pair| (pair.1, pair.2)).collect();
        (
            own,
            Placement {
                offset,
                advance,
                kerning,
            },
        )
    }))
}

/// Draws a line by the tables alone, and returns its width.
fn draw_by_hand(on: &mut Surface, line: &str, at: Point) -> i32 {
    let (mut x, mut previous) = (0, '\0');
    for own in line.to_ascii_uppercase().chars() {
        let pair = KERNING
            .iter()
            .find(|pair| (pair.0, pair.1) == (previous, own));
        x += pair.map_or(0, |pair| i32::from(pair.2));
        let &(_, size, offset, advance) = PLACED.iter().find(|row| row.0 == own).unwrap();
        let (left, top) = (at.x + x + i32::from(offset.0), at.y + i32::from(offset.1));
        on.fill_rect(Rect::new(left, top, size.0.into(), size.1.into()), 7);
        (x, previous) = (x + i32::from(advance), own);
    }
    x
}

#[test]
fn placed_glyphs_are_drawn_measured_wrapped_and_aligned_alike() {
    let (font, mut random) = (placed_font(), Random::new(13));
    let characters = [' ', 'A', 'A', 'a', 'F', 'V', 'v', 'Á', '\u{301}', '\n'];
    let (mut ours, mut expected) = (Surface::new(50, 30), Surface::new(50, 30));
    for round in 0..600 {
        let text: String = (0..round % 14)
            .map(|_| characters[random.range(0..10) as usize])
            .collect();
        let at = Point::new(random.range(-12..52), random.range(-16..36));
        ours.clear(0);
        expected.clear(0);
        ours.draw_text(&font, &text, at, 7);
        for (line, row) in text.lines().zip(0..) {
            let width = draw_by_hand(&mut expected, line, at + Point::new(0, 7 * row));
            assert_eq!(font.measure(line).width, width, "{line:?}");
        }
        assert_eq!(ours.pixels(), expected.pixels(), "{text:?} at {at:?}");

        // Spaces at the start of a line could make it too wide.
        let (text, width) = (text.trim_start().replace("\n ", "\nA"), random.range(6..30));
        let area = Rect::new(at.x, at.y, width, font.measure_wrapped(&text, width).height);
        ours.draw_wrapped(&font, &text, area, Align::Right, 7);
        for (line, row) in font.wrap(&text, width).zip(0..) {
            let at = Point::new(area.right() - line.width, at.y + 7 * row);
            assert_eq!(draw_by_hand(&mut expected, line.text, at), line.width);
            assert!(line.width <= width);
        }
        assert_eq!(ours.pixels(), expected.pixels(), "{text:?} in {area:?}");
    }
    assert_eq!(
        [17, 18].map(|width| font.wrap("VA VA", width).count()),
        [2, 1]
    );
}

#[test]
fn placed_text_that_overflows_is_clipped_and_copies_keep_their_places() {
    let (font, mut surface) = (placed_font(), Surface::new(30, 30));
    let area = Rect::new(10, 10, 8, 5);
    surface.draw_text_in(&font, "ÁÁÁ\nÁÁÁ", area, Align::Center, 7);
    assert!(surface.pixels().contains(&7));
    surface.fill_rect(area, 0);
    assert!(!surface.pixels().contains(&7));
    for copy in [font.shadowed(2), font.recolored(&[3; 256])] {
        assert_eq!(
            (copy.offset('Á'), copy.advance('F')),
            (Point::new(0, -3), 3)
        );
        assert_eq!(copy.kerning('v', 'a'), -2);
    }
}
