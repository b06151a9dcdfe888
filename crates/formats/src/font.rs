//! XML fonts: where each character lies on an image.

use crate::error::Result;
use crate::{manifest, xml};
use alloc::{format, string::String, vec::Vec};

/// A bitmap font of variable width.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Font {
    /// The path of the image, relative to the font's file.
    pub image: String,
    /// The height of every glyph, at least 1.
    pub height: u8,
    /// The gap after every glyph.
    pub padding: u8,
    /// The palette index that coloured text replaces.
    pub replace_color: Option<u8>,
    /// The glyphs in file order; no two have the same code.
    pub glyphs: Vec<Glyph>,
    /// The line of the root element, for messages.
    pub line: u32,
}

/// One character's place on the font's image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// The character, in code page 437.
    pub code: u8,
    /// The left edge.
    pub x: u16,
    /// The top edge.
    pub y: u16,
    /// The width in pixels.
    pub width: u8,
    /// The line that defines it, for messages.
    pub line: u32,
}

/// Reads an XML font.
pub fn decode(file: &[u8]) -> Result<Font> {
    xml::read(file, &["font"], |root| {
        manifest::check_font(root)?;
        let mut font = Font {
            image: root.required("image")?.into(),
            height: root.number("height", 1..=u8::MAX)?,
            padding: root.optional_number("padding", 0..=u8::MAX)?.unwrap_or(0),
            replace_color: root
                .optional_number("replace-color", 0..=u8::MAX)?
                .filter(|&it| it != 0),
            glyphs: Vec::new(),
            line: root.line(),
        };
        let mut defined_on = [None; 256];
        for element in root.children().filter(|element| element.is("char")) {
            let glyph = Glyph {
                code: element.number("code", 0..=u8::MAX)?,
                x: element.number("x", 0..=u16::MAX)?,
                y: element.number("y", 0..=u16::MAX)?,
                width: element.number("width", 0..=u8::MAX)?,
                line: element.line(),
            };
            if let Some(line) = defined_on[usize::from(glyph.code)].replace(glyph.line) {
                return Err(
                    element.error(&format!("code {} is already on line {line}", glyph.code))
                );
            }
            font.glyphs.push(glyph);
        }
        if font.glyphs.is_empty() {
            return Err(root.error("has no <char>"));
        }
        Ok(font)
    })
}
