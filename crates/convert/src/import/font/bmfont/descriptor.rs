//! The .fnt file, which says where each glyph is.
//!
//! `bmfont_rs` reads the binary kind. It refuses text and XML that real tools write, with keys of
//! their own, negative spacing or a character -1, so the few keys that matter are picked out here.

use bmfont_rs::{Char, Chnl, LoadSettings};
use mode13_formats::{Error, Place, Result, text, xml};
use std::collections::{BTreeMap, HashMap};

const BINARY: &[u8] = b"BMF";
const MAX_DEPTH: usize = 32;
const MAX_KEYS: usize = 64;

#[derive(Default)]
pub struct Descriptor {
    has_common: bool,
    pub line_height: u16,
    /// Whether each channel of a page holds other glyphs.
    pub packed: bool,
    /// The file of each, by number.
    pub pages: HashMap<u8, (String, Place)>,
    pub chars: Vec<(Char, Place)>,
    /// By the ids of the first and second characters.
    pub kerning: BTreeMap<(i64, i64), i16>,
}

/// The other kind of font has no line height.
pub fn is_bmfont(file: &[u8]) -> bool {
    const KEY: &[u8] = b"lineHeight";
    let mut words = file[..file.len().min(4096)].windows(KEY.len());
    file.starts_with(BINARY) || words.any(|word| word.eq_ignore_ascii_case(KEY))
}

impl Descriptor {
    pub fn read(file: &[u8]) -> Result<Self> {
        if file.starts_with(BINARY) {
            return Self::binary(file);
        }
        let (mut font, text) = (Self::default(), text::decode_any_size(file)?);
        if text.trim_start().starts_with('<') {
            xml::parse(&text, &["font"], MAX_DEPTH, |root| font.add_children(root))?;
        } else {
            for (line, text) in text::lines(&text) {
                font.add(&Record::read(line, text)?)?;
            }
        }
        if !font.has_common {
            let cause = "there is no \"common\" line; save the font as BMFont text in UTF-8, XML \
                         or binary";
            return Err(Error::at_line(1, cause));
        }
        Ok(font)
    }

    /// The elements of XML have the same words as the lines of text.
    fn add_children(&mut self, parent: xml::Element) -> Result<()> {
        parent.children().try_for_each(|element| {
            let (line, name, values) = (
                element.line(),
                element.name(),
                element.attributes().collect(),
            );
            self.add(&Record { line, name, values })?;
            self.add_children(element)
        })
    }

    fn add(&mut self, record: &Record) -> Result<()> {
        let place = Place::Line(record.line);
        if record.is("common") {
            self.has_common = true;
            self.line_height = record.number("lineHeight")?;
            self.packed = record.get("packed") == Some("1");
        } else if record.is("page") {
            let name = record.required("file")?.into();
            self.pages.insert(record.number("id")?, (name, place));
        } else if record.is("char") && record.get("id") != Some("-1") {
            self.chars.push((record.char()?, place));
        } else if record.is("kerning") {
            let pair = (record.number("first")?, record.number("second")?);
            self.kerning.insert(pair, record.number("amount")?);
        }
        Ok(())
    }

    fn binary(file: &[u8]) -> Result<Self> {
        let lenient = LoadSettings::default().ignore_counts();
        let font =
            bmfont_rs::binary::from_bytes_ext(file, &lenient.allow_string_control_characters());
        let font =
            font.map_err(|cause| Error::at_byte(0, format!("not a valid BMFont: {cause}")))?;
        let place = Place::Byte(0);
        let pages = font.pages.into_iter().map(|name| (name, place));
        Ok(Self {
            has_common: true,
            line_height: font.common.line_height,
            packed: font.common.packed,
            pages: (0..=u8::MAX).zip(pages).collect(),
            chars: font.chars.into_iter().map(|it| (it, place)).collect(),
            kerning: (font.kernings.iter())
                .map(|pair| ((pair.first.into(), pair.second.into()), pair.amount))
                .collect(),
        })
    }
}

/// A word, and the keys and values that follow it.
struct Record<'a> {
    line: u32,
    name: &'a str,
    values: Vec<(&'a str, &'a str)>,
}

impl<'a> Record<'a> {
    fn read(line: u32, text: &'a str) -> Result<Self> {
        let word = |text: &'a str| text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let ((name, mut rest), mut values) = (word(text), Vec::new());
        while let Some((before, after)) = rest.split_once('=') {
            if values.len() == MAX_KEYS {
                let cause = format!("there are more than {MAX_KEYS} keys");
                return Err(Error::at_line(line, cause));
            }
            let after = after.trim_start();
            let value;
            (value, rest) = match after.chars().next() {
                Some(quote @ ('"' | '\'')) => after[1..].split_once(quote).unwrap_or(("", "")),
                _ => word(after),
            };
            let key = before.split_whitespace().next_back().unwrap_or("");
            values.push((key, value.trim()));
        }
        Ok(Self { line, name, values })
    }

    fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        let found = self.values.iter().find(|it| it.0.eq_ignore_ascii_case(key));
        found.map(|&(_, value)| value)
    }

    fn required(&self, key: &str) -> Result<&'a str> {
        let missing = || Error::at_line(self.line, format!("{} has no \"{key}\"", self.name));
        self.get(key).ok_or_else(missing)
    }

    /// Tools that scale fonts write fractions, which are rounded.
    fn number<T: TryFrom<i64>>(&self, key: &str) -> Result<T> {
        let text = self.required(key)?;
        let value = text.replace(',', ".").parse().ok();
        let value = value.filter(|it: &f64| it.is_finite());
        let value = value.and_then(|it| T::try_from(it.round() as i64).ok());
        value.ok_or_else(|| {
            let cause = format!("{key} is \"{text}\", which is not a number or is out of range");
            Error::at_line(self.line, cause)
        })
    }

    fn char(&self) -> Result<Char> {
        let optional = |key| self.get(key).map_or(Ok(0u8), |_| self.number(key));
        Ok(Char {
            id: self.number("id")?,
            x: self.number("x")?,
            y: self.number("y")?,
            width: self.number("width")?,
            height: self.number("height")?,
            xoffset: self.number("xoffset")?,
            yoffset: self.number("yoffset")?,
            xadvance: self.number("xadvance")?,
            page: optional("page")?,
            chnl: Chnl::try_from(optional("chnl")?).unwrap_or(Chnl::ALL),
        })
    }
}
