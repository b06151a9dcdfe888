//! An element of one of Tiled's files, with attributes of Tiled's types.

use super::from_json;
use crate::error::{Error, Result};
use crate::import::map::document::Pair;
use crate::import::map::json::Source;
use crate::import::map::place::Place;
use crate::{files::Files, picture::Rgba};
use mode13_formats::{text, xml};
use std::{fmt::Display, path::Path, rc::Rc, str::FromStr};

const MAX_DEPTH: usize = 64;
/// No coordinate, size or factor is further from 0 than this.
const MAX_NUMBER: f32 = 1e8;

/// A type of attribute, as Tiled writes it or as people type it.
pub trait Attribute: Sized {
    /// Follows "must be" in a message.
    fn expected() -> String;
    fn parse(text: &str) -> Option<Self>;
}

macro_rules! whole_numbers {
    ($($number:ty),*) => {$(
        impl Attribute for $number {
            fn expected() -> String {
                format!("a whole number from {} to {}", Self::MIN, Self::MAX)
            }

            fn parse(text: &str) -> Option<Self> {
                text.parse().ok()
            }
        }
    )*};
}

whole_numbers!(u16, i16, u32, i32, std::num::NonZeroU16);

impl Attribute for f64 {
    fn expected() -> String {
        format!("a number from -{MAX_NUMBER} to {MAX_NUMBER}")
    }

    fn parse(text: &str) -> Option<Self> {
        let number = f32::from_str(&text.replace(',', ".")).ok()?;
        (number.abs() <= MAX_NUMBER).then_some(number.into())
    }
}

impl Attribute for bool {
    fn expected() -> String {
        "0, 1, true or false".into()
    }

    fn parse(text: &str) -> Option<Self> {
        text::choice(
            text,
            &[("1", true), ("true", true), ("0", false), ("false", false)],
        )
    }
}

impl Attribute for Rgba {
    fn expected() -> String {
        "a colour as #RRGGBB or #AARRGGBB".into()
    }

    fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        match digits.len() {
            6 => Some([red, green, blue, u8::MAX]),
            8 => Some([red, green, blue, alpha]),
            _ => None,
        }
    }
}

impl Attribute for Vec<Pair> {
    fn expected() -> String {
        "points such as \"0,0 16,8\"".into()
    }

    fn parse(text: &str) -> Option<Self> {
        let point = |pair: &str| {
            pair.split_once(',')
                .and_then(|(x, y)| f64::parse(x).zip(f64::parse(y)))
        };
        text.split_whitespace().map(point).collect()
    }
}

/// The error follows the name of what has this text.
pub fn parse<T: Attribute>(text: &str) -> std::result::Result<T, String> {
    T::parse(text.trim()).ok_or_else(|| format!("is \"{text}\", but must be {}", T::expected()))
}

/// It is in the shape of Tiled's XML, even if the file is JSON. Names match in any letter case.
#[derive(Default)]
pub struct Element {
    pub tag: String,
    pub line: u32,
    pub attributes: Vec<(String, String)>,
    /// In pieces, each with the line that it starts on.
    pub texts: Vec<(u32, String)>,
    pub children: Vec<Element>,
}

impl From<xml::Element<'_>> for Element {
    fn from(element: xml::Element) -> Self {
        let attributes = element.verbatim_attributes();
        Self {
            tag: element.name().into(),
            line: element.line(),
            attributes: attributes
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
            texts: element
                .texts()
                .map(|(line, text)| (line, text.into()))
                .collect(),
            children: element.children().map(Self::from).collect(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub element: &'a Element,
    file: &'a Rc<Path>,
}

/// Parses a file, and hands `read` its root element, which must be named `root`.
pub fn open<T>(
    files: &mut Files,
    path: &Path,
    root: &str,
    read: impl FnOnce(&mut Files, Node) -> Result<T>,
) -> Result<T> {
    let (bytes, file) = (files.read(path)?, &path.into());
    let in_file = |error| Error::in_file(path, error);
    let text = text::decode_any_size(&bytes).map_err(in_file)?;
    let element = &match text.trim_start().starts_with('{') {
        true => from_json::root(&Source::new(path, text.into()).root()?, root)?,
        false => xml::parse(&text, &[root], MAX_DEPTH, |root| Ok(root.into())).map_err(in_file)?,
    };
    read(files, Node { element, file })
}

impl<'a> Node<'a> {
    pub fn place(self) -> Place {
        Place {
            file: self.file.clone(),
            line: self.element.line,
        }
    }

    /// `cause` follows the element's name.
    pub fn error(self, cause: impl Display) -> Error {
        self.place().error(format!("<{}> {cause}", self.tag()))
    }

    pub fn tag(self) -> &'a str {
        &self.element.tag
    }

    pub fn is(self, tag: &str) -> bool {
        self.tag().eq_ignore_ascii_case(tag)
    }

    /// An attribute's value as it is written.
    pub fn verbatim(self, name: &str) -> Option<&'a str> {
        let mut all = self.element.attributes.iter();
        all.find_map(|(own, value)| own.eq_ignore_ascii_case(name).then_some(value.as_str()))
    }

    /// An attribute's trimmed value. An empty one counts as absent.
    pub fn optional(self, name: &str) -> Option<&'a str> {
        Some(self.verbatim(name)?.trim()).filter(|value| !value.is_empty())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        (self.element.children.iter()).map(move |element| Self { element, ..self })
    }

    /// The children that have this name.
    pub fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.is(name))
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.all(name).last()
    }

    pub fn text(self) -> String {
        self.element
            .texts
            .iter()
            .map(|(_, text)| text.as_str())
            .collect()
    }

    pub fn name(self) -> &'a str {
        self.verbatim("name").unwrap_or("")
    }

    /// Tiled calls it "type" for objects and tiles, except in version 1.9.
    pub fn class(self) -> &'a str {
        let class = self.verbatim("class");
        class.or(self.verbatim("type")).unwrap_or("")
    }

    /// `text`, which the message calls `name`, as a `T`.
    pub fn parse<T: Attribute>(self, name: &str, text: &str) -> Result<T> {
        parse(text).map_err(|cause| self.error(format!("{name} {cause}")))
    }

    pub fn get<T: Attribute>(self, name: &str) -> Result<Option<T>> {
        let text = self.optional(name);
        text.map(|text| self.parse(name, text)).transpose()
    }

    pub fn or<T: Attribute>(self, name: &str, default: T) -> Result<T> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    pub fn pair<T: Attribute>(self, [x, y]: [&str; 2], default: (T, T)) -> Result<(T, T)> {
        Ok((self.or(x, default.0)?, self.or(y, default.1)?))
    }

    pub fn required<T: Attribute>(self, name: &str) -> Result<T> {
        let lacks = || self.error(format!("needs a \"{name}\" attribute"));
        self.get(name)?.ok_or_else(lacks)
    }

    /// The value beside the attribute's word. The first is the default.
    pub fn choice<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let word = self.optional(name).unwrap_or(choices[0].0);
        text::choice(word, choices).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
            self.error(format!(
                "{name} is \"{word}\", but must be one of: {}",
                words.join(", ")
            ))
        })
    }
}
