//! TrueType and OpenType fonts, hinted for one bit a pixel.

use super::glyph::{CLEAR, Glyph, WHITE};
use super::{Typeface, chars::Chars, kerning, outline::Outline, too_large};
use crate::picture::Rgba;
use mode13_formats::MAX_PIXELS;
use mode13_gfx::Rect;
use skrifa::bitmap::{BitmapData, BitmapStrike};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, HintingInstance, Target};
use skrifa::{FontRef, GlyphId, MetadataProvider};

/// With ASCII and Latin-1, these are what a font gives if no characters are named.
const PUNCTUATION: &str = "ŒœŸ–—‘’‚“”„…€";
const MAX_CHARACTERS: usize = char::MAX as usize;
/// The sizes that a pixel font may be drawn for.
const PIXEL_SIZES: std::ops::RangeInclusive<u16> = 4..=64;

pub fn is_scalable(file: &[u8]) -> bool {
    matches!(
        file.first_chunk(),
        Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf")
    )
}

fn open(file: &[u8]) -> Result<FontRef<'_>, String> {
    FontRef::from_index(file, 0).map_err(|cause| format!("the font is damaged: {cause}"))
}

/// How many characters it has, and its size if it is a pixel font. The error is a cause.
pub fn describe(file: &[u8]) -> Result<(usize, Option<u16>), String> {
    open(file).map(|font| {
        (
            font.charmap().mappings().take(MAX_CHARACTERS).count(),
            own_size(&font),
        )
    })
}

/// `size` is the pixels of an em. The error is a cause.
pub fn read(file: &[u8], size: Option<u16>, chars: &Chars) -> Result<Typeface, String> {
    let font = open(file)?;
    let (strikes, own_size) = (font.bitmap_strikes(), own_size(&font));
    let only_strike = strikes.get(0).filter(|_| strikes.len() == 1);
    let size = size.or(own_size).or(only_strike.map(|it| it.ppem() as u16));
    let size = size.ok_or("it is not a pixel font, so give it a \"size\" in pixels, such as 16")?;
    let strike = strikes.iter().find(|it| it.ppem() == f32::from(size));
    let is_exact = own_size.is_some_and(|own| size % own == 0);

    let (size, plain) = (Size::new(size.into()), LocationRef::default());
    let (outlines, metrics) = (font.outline_glyphs(), font.metrics(size, plain));
    // A font whose hints cannot run is drawn without them, as FreeType does.
    let hints = HintingInstance::new(&outlines, size, plain, Target::Mono).ok();
    let (hints, advances) = (
        hints.filter(|_| own_size.is_none()),
        font.glyph_metrics(size, plain),
    );
    let baseline = (metrics.ascent - 0.01).ceil() as i32;
    let draw = |character: char, id: GlyphId| {
        let advance = advances.advance_width(id).unwrap_or(0.0);
        if let Some((area, pixels, own)) = strike.as_ref().and_then(|it| bitmap(it, id)) {
            return Ok((area, pixels, own.unwrap_or(advance)));
        }
        let refuse =
            |cause: &dyn std::fmt::Display| format!("\"{character}\" cannot be drawn: {cause}");
        let glyph = outlines
            .get(id)
            .ok_or_else(|| refuse(&"it has no outline, and no bitmap of this size"))?;
        let settings = hints
            .as_ref()
            .map_or(DrawSettings::unhinted(size, plain), DrawSettings::from);
        let mut outline = Outline::default();
        let hinted = glyph
            .draw(settings, &mut outline)
            .map_err(|cause| refuse(&cause))?;
        let (area, pixels) = outline
            .filled(is_exact)
            .ok_or_else(|| refuse(&"it is too large"))?;
        let advance = hinted
            .advance_width
            .filter(|_| hints.is_some())
            .unwrap_or(advance);
        Ok::<_, String>((area, pixels, advance))
    };

    let ids = characters(&font, chars);
    let (mut glyphs, mut pixel_count) = (Vec::new(), 0);
    for &(character, id) in &ids {
        let (mut area, pixels, advance) = draw(character, id)?;
        (area.y, pixel_count) = (area.y + baseline, pixel_count + pixels.len());
        if pixel_count > MAX_PIXELS {
            return Err(too_large());
        }
        glyphs.push(Glyph::new(character, advance.round() as i16, area, &pixels));
    }
    Ok(Typeface {
        glyphs,
        line_height: (metrics.ascent - metrics.descent + metrics.leading)
            .round()
            .max(1.0) as u16,
        kerning: kerning::pairs(&font, &ids, size.linear_scale(metrics.units_per_em)),
    })
}

/// Those that are wanted and that the font has, in order.
fn characters(font: &FontRef, chars: &Chars) -> Vec<(char, GlyphId)> {
    let map = font.charmap();
    let is_usual = |it: char| it <= 'ÿ' || PUNCTUATION.contains(it);
    let codes = map.mappings().take(MAX_CHARACTERS).map(|(code, _)| code);
    // A symbol font has its characters at F000h and up, and answers for them from 0 too.
    let all = codes.chain(0..256).filter_map(char::from_u32);
    let all = all
        .filter(|&it| !it.is_control() && chars.allows(it) && (chars.is_given() || is_usual(it)));
    let mut all: Vec<_> = all
        .filter_map(|it| Some((it, map.map(it).filter(|&id| id != GlyphId::NOTDEF)?)))
        .collect();
    all.sort();
    all.dedup();
    all
}

/// The size at which the letters are made of whole pixels, if it is a pixel font.
fn own_size(font: &FontRef) -> Option<u16> {
    let (map, outlines) = (font.charmap(), font.outline_glyphs());
    let (size, plain) = (Size::unscaled(), LocationRef::default());
    let letters = ('0'..='9').chain('A'..='Z').chain('a'..='z');
    let outline = |letter| {
        let mut outline = Outline::default();
        let glyph = outlines.get(map.map(letter)?)?;
        glyph
            .draw(DrawSettings::unhinted(size, plain), &mut outline)
            .ok()?;
        Some(outline)
    };
    let all: Vec<_> = letters.filter_map(outline).collect();
    let units = f32::from(font.metrics(size, plain).units_per_em);
    // A few letters of many such fonts have a stray point.
    let fits = |&size: &u16| {
        10 * all
            .iter()
            .filter(|it| it.is_on_grid(units / f32::from(size)))
            .count()
            > 9 * all.len()
    };
    PIXEL_SIZES.clone().find(fits)
}

/// A glyph that the font has ready drawn, and its advance.
fn bitmap(strike: &BitmapStrike, id: GlyphId) -> Option<(Rect, Vec<Rgba>, Option<f32>)> {
    let glyph = strike.get(id)?;
    let BitmapData::Mask(mask) = glyph.data else {
        return None;
    };
    let shades = mask.decode(glyph.width, glyph.height).ok()?.into_iter();
    let (left, top) = (glyph.inner_bearing_x as i32, -glyph.inner_bearing_y as i32);
    let area = Rect::new(left, top, glyph.width as i32, glyph.height as i32);
    let pixels = shades.map(|shade| if shade < 128 { CLEAR } else { WHITE });
    Some((area, pixels.collect(), glyph.advance))
}
