//! Two XML fonts, both grown from the engine's built-in one.

use crate::picture::{Color, Picture, gradient};
use mode13_gfx::{Font, Surface};
use std::fmt::Write;

pub struct FontFiles {
    pub name: &'static str,
    pub xml: String,
    pub sheet: Picture,
}

pub fn plain() -> FontFiles {
    // Its one colour comes right after the transparent one.
    pack("PLAIN", r#"padding="1" replace-color="1""#, |glyph| glyph)
}

pub fn gold() -> FontFiles {
    const GOLD: [Color; 4] = [0xFFFFFF, 0xFFE66B, 0xF5902E, 0xD8405A];
    pack("GOLD", r#"padding="0""#, |glyph| {
        let fill = |y| gradient(&GOLD, f64::from(y) / 15.0);
        glyph.doubled().embossed(fill, 0x4A1840, 0)
    })
}

/// A line of text in the built-in font.
pub fn lettering(text: &str, color: Color) -> Picture {
    let font = Font::built_in_proportional();
    let size = font.measure(text);
    let mut surface = Surface::new(size.width as u16, size.height as u16);
    surface.draw_text(&font, text, (0, 0), 1);
    Picture::from_fn(size.width, size.height, |x, y| {
        (surface.pixel((x, y)) == Some(1)).then_some(color)
    })
}

fn pack(name: &'static str, attributes: &str, style: fn(Picture) -> Picture) -> FontFiles {
    const PER_ROW: i32 = 16;
    let glyphs: Vec<_> = (' '..='~')
        .map(|character| {
            (
                character,
                style(lettering(&character.to_string(), 0xFFFFFF)),
            )
        })
        .collect();
    // No glyph is wider than it is tall.
    let cell = glyphs[0].1.height;
    let rows = glyphs.len() as i32 / PER_ROW + 1;
    let mut sheet = Picture::from_fn(PER_ROW * cell, rows * cell, |_, _| None);
    let mut xml = format!("<font image=\"{name}.PCX\" height=\"{cell}\" {attributes}>\n");
    for ((character, glyph), index) in glyphs.iter().zip(0..) {
        let (x, y) = (index % PER_ROW * cell, index / PER_ROW * cell);
        sheet.stamp(glyph, x, y);
        let (code, width) = (u32::from(*character), glyph.width);
        writeln!(
            xml,
            r#"<char code="{code}" x="{x}" y="{y}" width="{width}"/>"#
        )
        .unwrap();
    }
    xml += "</font>\n";
    FontFiles { name, xml, sheet }
}
