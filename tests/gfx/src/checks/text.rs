//! Text in made-up fonts.

use crate::{Random, Stage};
use alloc::{string::String, vec::Vec};
use mode13_gfx::*;

/// `Ã` and `©` have the codes of the bytes that `é` is made of.
const CHARACTERS: [char; 14] = [
    'a', 'A', 'b', 'C', '1', '?', ' ', '\t', '\r', '\0', 'é', 'Ã', '©', '🦀',
];

fn glyphs(random: &mut Random) -> Vec<(char, Image)> {
    let cell = random
        .one_in(3)
        .then(|| (random.between(1, 9), random.between(1, 9)));
    let colors = random.pick(&[1, 3, 255]);
    let mut glyphs = Vec::new();
    for character in CHARACTERS.into_iter().chain(['\n']) {
        let (width, height) = cell.unwrap_or((random.between(0, 13), random.between(0, 10)));
        let shape = random.image_of(width, height);
        let table = core::array::from_fn(|color| 1 + (color % colors) as u8);
        if !random.one_in(6) {
            glyphs.push((character, shape.recolored(&table)));
        }
    }
    glyphs
}

fn text(random: &mut Random) -> String {
    let (mut text, is_ascii) = (String::new(), random.one_in(2));
    for _ in 0..random.pick(&[0, 1, 5, 20, 90]) {
        match random.between(0, 39) {
            0 => text.push('\n'),
            1 => text.push_str("\r\n"),
            2 => text.push(random.pick(&['B', 'c', 'z', '\u{2003}', 'ß'])),
            _ if is_ascii => text.push(random.pick(&CHARACTERS[..7])),
            _ => text.push(random.pick(&CHARACTERS)),
        }
    }
    text
}

fn draw_texts(random: &mut Random, font: &Font) {
    let mut stage = Stage::new(random);
    for _ in 0..4 {
        let (text, any) = (text(random), random.color());
        let color = random.pick(&[any, any, any, TRANSPARENT]);
        let width = random.pick(&[8, 100]);
        let at = stage.place(random, width, 10);
        stage.check(
            format_args!("{text:?} at {at:?}, lines {} apart", font.height()),
            |plain| plain.draw_text(font, &text, at, color),
            |surface| surface.draw_text(font, &text, at, color),
        );
    }
}

pub fn any_font(random: &mut Random) {
    let mut measure = |low, high| match random.one_in(16) {
        true => random.extreme(),
        false => random.between(low, high),
    };
    let (height, spacing) = (measure(-2, 12), measure(-4, 4));
    let ink = random.pick(&[Some(1), Some(1), Some(2), Some(TRANSPARENT), None]);
    let font = Font::new(glyphs(random), height, spacing, ink);
    draw_texts(random, &font);
}

pub fn built_in(random: &mut Random) {
    let font = random.pick(&[Font::built_in, Font::built_in_proportional])();
    draw_texts(random, &font);
}

/// The references trust the font's choice of glyph and its advance, so this checks those.
pub fn stand_ins(random: &mut Random) {
    let (glyphs, spacing) = (glyphs(random), random.between(-3, 3));
    let font = Font::new(glyphs.clone(), 10, spacing, None);
    let own = |wanted| glyphs.iter().find(|it| it.0 == wanted).map(|it| &it.1);
    for character in CHARACTERS
        .into_iter()
        .chain(['B', 'c', 'z', '\u{2003}', 'ß'])
    {
        let expected = own(character)
            .or(own(character.to_ascii_uppercase()))
            .or(own(character.to_ascii_lowercase()))
            .or(own(if character.is_whitespace() { ' ' } else { '?' }));
        assert_eq!(font.glyph(character), expected, "{character:?}");
        assert_eq!(
            font.advance(character),
            expected.map_or(5, Image::width) + spacing
        );
    }
}
