//! The attributes that tell how to convert a file. One that its importer never asks for is an error.

use crate::{Error, Result, picture::Rgb};
use mode13_formats::{ini, manifest::Entry};
use std::{cell::RefCell, ops::RangeInclusive};

/// Those that apply to only some of the files that their element can name, and to which.
const USES: [(&[&str], &str); 9] = [
    (&["rate", "channels"], "recorded sound"),
    (&["bank"], "a MIDI file"),
    (
        &["tag", "slice"],
        "an Aseprite file that is not cut into frames",
    ),
    (&["filter"], "a picture with \"resize\""),
    (
        &["chars", "letters"],
        "a BMFont, a TTF or OTF font, or a grid of letters",
    ),
    (&["size"], "a TTF or OTF font"),
    (
        &[
            "width",
            "height",
            "margin",
            "spacing",
            "proportional",
            "transparent",
        ],
        "a grid of letters in a picture",
    ),
    (&["level"], "an LDtk project"),
    (
        &["solid", "one-way"],
        "an LDtk project; in Tiled, give the tiles that property",
    ),
];

pub struct Options<'a> {
    given: &'a [(String, String)],
    asked: RefCell<Vec<&'static str>>,
}

impl<'a> Options<'a> {
    pub fn of(entry: &'a Entry) -> Self {
        Self::new(&entry.options)
    }

    pub fn new(given: &'a [(String, String)]) -> Self {
        let asked = RefCell::default();
        Self { given, asked }
    }

    pub fn text(&self, name: &'static str) -> Option<&'a str> {
        self.asked.borrow_mut().push(name);
        let found = self
            .given
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// `expected` follows "must be" in the message.
    pub fn parsed<T>(
        &self,
        name: &'static str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let read = |value| {
            let refuse = || Error::new(format!("{name} is \"{value}\", but must be {expected}"));
            parse(value).ok_or_else(refuse)
        };
        self.text(name).map(read).transpose()
    }

    /// A multiple of `step`.
    pub fn number(
        &self,
        name: &'static str,
        range: RangeInclusive<u16>,
        step: u16,
    ) -> Result<Option<u16>> {
        let (low, high) = (*range.start(), *range.end());
        let between = if high - low == step { "or" } else { "to" };
        self.parsed(name, &format!("{low} {between} {high}"), |value| {
            let number = value.parse().ok();
            number.filter(|it| range.contains(it) && it % step == 0)
        })
    }

    pub fn switch(&self, name: &'static str) -> Result<Option<bool>> {
        self.parsed(name, "yes or no", ini::switch)
    }

    pub fn color(&self, name: &'static str) -> Result<Option<Rgb>> {
        self.parsed(name, "a colour such as #FF00FF", parse_color)
    }

    pub fn refuse_unused(&self) -> Result<()> {
        for (name, _) in self.given {
            let is_it = |known: &&str| known.eq_ignore_ascii_case(name);
            let only_for = USES.iter().find(|(names, _)| names.iter().any(is_it));
            if let Some((_, only_for)) = only_for.filter(|_| !self.asked.borrow().iter().any(is_it))
            {
                return Err(Error::new(format!("\"{name}\" is only for {only_for}")));
            }
        }
        Ok(())
    }
}

pub fn parse_color(text: &str) -> Option<Rgb> {
    let digits = Some(text.trim_start_matches('#')).filter(|it| it.len() == 6)?;
    let [_, color @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(color)
}
