//! Outlined and shadowed fonts, and numbers.

use mode13_gfx::{Align, Font, Image, Surface};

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
