//! Which characters of a font an entry asks for.

use super::glyph::Glyph;
use crate::{Error, Result, options::Options};
use std::{collections::HashSet, ops::RangeInclusive};

pub struct Chars {
    /// From `chars`, such as `32-126,169`.
    ranges: Vec<RangeInclusive<char>>,
    /// From `letters`, in their order.
    letters: Vec<char>,
    is_letter: HashSet<char>,
}

impl Chars {
    pub fn of(options: &Options) -> Result<Self> {
        let code = |text: &str| {
            let text = text.trim().to_ascii_lowercase();
            char::from_u32(match text.strip_prefix("0x").or(text.strip_prefix("u+")) {
                Some(hex) => u32::from_str_radix(hex, 16).ok()?,
                None => text.parse().ok()?,
            })
        };
        let parts = options
            .text("chars")
            .unwrap_or("")
            .split(',')
            .map(str::trim);
        let ranges = parts.filter(|it| !it.is_empty()).map(|part| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let range = code(first).zip(code(last)).map(|(first, last)| first..=last);
            range.filter(|range| !range.is_empty()).ok_or_else(|| {
                Error::new(format!(
                    "chars has \"{part}\", but takes codes and rising ranges, like 32-126,169; list characters in \"letters\""
                ))
            })
        });
        let letters: Vec<_> = options.text("letters").unwrap_or("").chars().collect();
        Ok(Self {
            ranges: ranges.collect::<Result<_>>()?,
            is_letter: letters.iter().copied().collect(),
            letters,
        })
    }

    pub fn is_given(&self) -> bool {
        !self.ranges.is_empty() || !self.letters.is_empty()
    }

    /// If none is named, any is allowed. With `letters`, so is the space between them.
    pub fn allows(&self, character: char) -> bool {
        !self.is_given()
            || self.ranges.iter().any(|range| range.contains(&character))
            || self.is_letter.contains(&character)
            || character == ' ' && !self.letters.is_empty()
    }

    /// Those of `chars`, and then those of `letters`.
    pub fn in_order(&self) -> impl Iterator<Item = char> {
        self.ranges
            .iter()
            .cloned()
            .flatten()
            .chain(self.letters.iter().copied())
    }

    /// A range may have gaps in the font, but no letter may be missing. The error is a cause.
    pub fn check(&self, sorted: &[Glyph]) -> std::result::Result<(), String> {
        let is_missing = |letter: &&char| {
            **letter != ' '
                && sorted
                    .binary_search_by_key(*letter, |it| it.character)
                    .is_err()
        };
        match self.letters.iter().filter(is_missing).collect::<String>() {
            missing if !missing.is_empty() => {
                Err(format!("the font lacks these letters: {missing}"))
            }
            _ if sorted.is_empty() && self.is_given() => {
                Err("the font has no characters among those of \"chars\"".into())
            }
            _ if sorted.is_empty() => Err("the font has no characters".into()),
            _ => Ok(()),
        }
    }
}
