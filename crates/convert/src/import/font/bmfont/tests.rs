use super::*;
use crate::import::samples::{self, corpus, finished, mutations};
use crate::{import::font::read, options::Options};
use mode13_formats::asset::{Asset, Glyphs};
use mode13_gfx::Placement;
use png::{BitDepth, ColorType};

const TEXT: &str = "info face=\"It's\" size=-8 padding=0,0,0,0 spacing=-2,-2
common lineHeight=3 base=2 pages=1 packed=0
page id=0 file=\"Page One.png\"
chars count=99
char id=-1 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=0
char id=32 x=9 y=9 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=0
char id=65 x=0 y=0 width=3 height=1 xoffset=-2 yoffset=1 xadvance=1 page=0 chnl=4 letter=\"A\"
char id=196 x=1 y=0 width=2 height=1 xoffset=-5 yoffset=-1 xadvance=2.0 page=0 chnl=2
kernings count=3
kerning first=65 second=196 amount=-1
kerning first=65 second=66 amount=-2
kerning first=-1 second=65 amount=1
";
/// A pixel that does not show, and two that do.
const GREY: (ColorType, &[u8]) = (ColorType::Grayscale, &[9, 200, 255]);

fn import(
    descriptor: &[u8],
    (kind, row): (ColorType, &[u8]),
    chars: Option<&str>,
) -> Result<Glyphs> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.fnt");
    let page = samples::png(3, kind, BitDepth::Eight, row, None);
    std::fs::write(folder.path().join("page one.png"), page).unwrap();
    std::fs::write(&path, descriptor).unwrap();
    font_at(&path, chars)
}

fn font_at(path: &Path, chars: Option<&str>) -> Result<Glyphs> {
    let options = Vec::from_iter(chars.map(|chars| ("chars".into(), chars.into())));
    match finished(read(&mut Files::default(), path, &Options::new(&options))?)
        .remove(0)
        .asset
    {
        Asset::Font(glyphs) => Ok(glyphs),
        other => panic!("{other:?}"),
    }
}

fn shapes(font: &Glyphs) -> Vec<(char, u16, &[u8])> {
    let glyphs = font.glyphs.iter();
    glyphs
        .map(|(character, it)| (*character, it.width, &it.pixels[..]))
        .collect()
}

fn xml() -> String {
    let tags = TEXT.lines().skip(1).map(|line| {
        let words = line.replace("Page One.png", "*").replace('"', "");
        let words = words.split(' ').map(|word| match word.split_once('=') {
            Some((key, value)) => format!("{key}='{}'", value.replace('*', "Page One.png")),
            None => word.into(),
        });
        format!("<{}/>", words.collect::<Vec<_>>().join("\n"))
    });
    let tags = tags.collect::<Vec<_>>().concat();
    format!("<?xml version='1.0'?><font><!-- <char id='x'/> -->{tags}</font>")
}

#[test]
fn glyphs_are_placed_and_kerned_as_the_file_says() {
    let font = import(TEXT.as_bytes(), GREY, None).unwrap();
    assert_eq!((font.height, font.spacing, font.ink), (3, 0, Some(255)));
    assert_eq!(
        shapes(&font),
        [
            (' ', 3, &[0, 0, 0][..]),
            ('A', 2, &[0, 0, 255, 255]),
            ('Ä', 7, &[255, 255, 0, 0, 0, 0, 0])
        ]
    );
    let placed = |offset, advance, kerning| Placement {
        offset,
        advance,
        kerning,
    };
    assert_eq!(
        font.placements.clone().into_vec().unwrap(),
        [
            (' ', placed((-1, 0), 2, vec![])),
            ('A', placed((-1, 0), 1, vec![('Ä', -1)])),
            ('Ä', placed((-5, -1), 2, vec![]))
        ]
    );
    let from_dos = format!("\u{feff}{}\x1A", TEXT.replace('\n', "\r\n\r\n"));
    for variant in [from_dos, xml()] {
        assert!(is_bmfont(variant.as_bytes()));
        assert_eq!(import(variant.as_bytes(), GREY, None).unwrap(), font);
    }
    assert!(!is_bmfont(
        b"<font image='a' height='8'><char code='65'/></font>"
    ));
}

#[test]
fn a_shadow_that_every_glyph_casts_is_spacing() {
    let text = TEXT.replace("xoffset=-2", "xoffset=-1");
    let font = import(text.as_bytes(), GREY, Some("32-126")).unwrap();
    assert_eq!((font.spacing, font.placements.is_empty()), (-1, true));
}

#[test]
fn colours_and_packed_channels_are_told_apart() {
    let page = (
        ColorType::Rgba,
        &[0, 0, 0, 0, 200, 0, 0, 255, 7, 200, 0, 255][..],
    );
    let coloured = import(TEXT.as_bytes(), page, Some("0xC4")).unwrap();
    assert_eq!(
        (shapes(&coloured), coloured.ink),
        (vec![('Ä', 7, &[200, 7, 0, 0, 0, 0, 0][..])], None)
    );
    let packed = TEXT.replace("packed=0", "packed=1");
    let packed = import(packed.as_bytes(), page, Some("65, 160-255")).unwrap();
    assert_eq!(
        shapes(&packed),
        [
            ('A', 2, &[0, 0, 255, 0][..]),
            ('Ä', 6, &[255, 0, 0, 0, 0, 0])
        ]
    );
}

#[test]
fn faults_are_named() {
    for (from, to, chars, message) in [
        (
            "width=3",
            "width=4",
            None,
            "a.fnt: line 7: char 65 of 4x1 at 0,0 is outside its 3x1 page",
        ),
        (
            "Page One",
            "Two",
            None,
            "a.fnt: line 3: \"Two.png\": file not found",
        ),
        (
            "page=0 chnl=4",
            "page=1",
            None,
            "line 7: char 65 is on page 1",
        ),
        ("xadvance=2.0", "", None, "line 8: char has no \"xadvance\""),
        ("amount=-2", "", None, "line 11: kerning has no \"amount\""),
        ("x=9", "x=nine", None, "line 6: x is \"nine\""),
        (
            "-2 yoffset=1",
            "-30000 yoffset=30000",
            None,
            "above the limit",
        ),
        ("", "", Some("9-1"), "chars has \"9-1\""),
        (
            "",
            "",
            Some("1-9"),
            "no characters among those of \"chars\"",
        ),
    ] {
        let error = import(TEXT.replace(from, to).as_bytes(), GREY, chars).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn mutations_never_panic() {
    let mut font = bmfont_rs::Font::default();
    font.pages.push("page one.png".into());
    let chars = Descriptor::read(TEXT.as_bytes()).unwrap().chars;
    font.chars.extend(chars.iter().map(|(entry, _)| entry));
    font.kernings.push(bmfont_rs::Kerning::new(65, 196, -1));
    let binary = bmfont_rs::binary::to_vec(&font).unwrap();
    for original in [binary, TEXT.into(), xml().into()] {
        let placements = |file| import(file, GREY, None).unwrap().placements;
        assert_eq!(placements(&original), placements(TEXT.as_bytes()));
        let refused = mutations(&original, 600).filter(|file| import(file, GREY, None).is_err());
        assert!(refused.count() > 0);
    }
}

#[test]
fn corpus_fonts_have_their_letters() {
    let Some(folder) = corpus("bmfont") else {
        return;
    };
    for (name, height) in [
        ("eightbit-atari-regular", 32),
        ("marediv", 32),
        ("pixantiqua", 32),
        ("proggy_clean_13", 13),
    ] {
        let font = font_at(&folder.join(format!("{name}.fnt")), Some("65-90")).unwrap();
        assert_eq!((font.height, font.glyphs.len()), (height, 26), "{name}");
        let inked =
            |(_, bitmap): &(_, formats::asset::Bitmap)| bitmap.pixels.contains(&font.ink.unwrap());
        assert!(font.glyphs.iter().all(inked), "{name}");
    }
}
