//! XML elements with typed attributes and line numbers. Names match in any letter case.

use crate::error::{Error, Result};
use crate::text;
use alloc::{format, string::String, vec::Vec};
use core::{cell::Cell, ops::RangeInclusive};
use roxmltree::{Document, Node, ParsingOptions};

/// The parser recurses once for each level, and the DOS stack is small.
const MAX_DEPTH_ON_DOS: usize = 32;
/// The parser compares each attribute of an element with all the others.
const MAX_ATTRIBUTES: usize = 64;

/// Like [`parse`], within the limits of a file that DOS may have to read.
pub(crate) fn read<T>(
    file: &[u8],
    roots: &[&str],
    read: impl FnOnce(Element) -> Result<T>,
) -> Result<T> {
    parse(&text::decode(file)?, roots, MAX_DEPTH_ON_DOS, read)
}

/// Parses a text and hands `read` its root element, which must have one of the names in `roots`.
pub fn parse<T>(
    whole: &str,
    roots: &[&str],
    max_depth: usize,
    read: impl FnOnce(Element) -> Result<T>,
) -> Result<T> {
    let root = roots[0];
    // XML forbids blank lines before the declaration, but people leave them.
    let body = whole.trim_start();
    if body.is_empty() {
        return Err(Error::at_line(
            1,
            format!("the file is empty, where <{root}> is expected"),
        ));
    }
    let first_line = 1 + newlines(&whole.as_bytes()[..whole.len() - body.len()]);
    let lines = Lines {
        text: body.as_bytes(),
        last: Cell::new((0, first_line)),
    };
    let unclosed = check_limits(body, max_depth)
        .map_err(|(offset, cause)| Error::at_line(lines.at(offset), cause))?;
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(body, options).map_err(|error| {
        use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
        match error {
            UnclosedRootNode | UnexpectedEndOfStream => {
                let name = unclosed.map_or(root, tag_name);
                Error::at_line(
                    lines.at(body.trim_end().len()),
                    format!("the file ends before </{name}>"),
                )
            }
            _ => Error::at_line(
                first_line + error.pos().row - 1,
                format!("not valid XML: {error}"),
            ),
        }
    })?;
    let element = Element {
        node: document.root_element(),
        lines: &lines,
    };
    if !roots.iter().any(|name| element.is(name)) {
        return Err(element.error(&format!("is the root element, where <{root}> is expected")));
    }
    read(element)
}

/// Refuses what would exhaust the parser's stack, time or memory, giving the offset and the cause.
/// Otherwise it gives the last tag that is left open.
fn check_limits(
    text: &str,
    max_depth: usize,
) -> core::result::Result<Option<&str>, (usize, String)> {
    let (mut open, mut rest) = (Vec::new(), text);
    // Tags are close together, where a plain loop is quicker than a search.
    while let Some(start) = rest.bytes().position(|byte| byte == b'<') {
        let tag = &rest[start + 1..];
        let offset = text.len() - tag.len();
        let close = match tag.as_bytes() {
            [b'!', b'-', b'-', ..] => Some((3, "-->")),
            [b'!', b'[', ..] => Some((2, "]]>")),
            [b'?', ..] => Some((1, "?>")),
            [b'!', b'E', b'N', ..] => return Err((offset, "<!ENTITY> is not supported".into())),
            // A document type may hold further tags.
            [b'!', ..] => Some((1, "")),
            _ => None,
        };
        if let Some((start, close)) = close {
            rest = tag[start..]
                .split_once(close)
                .map_or("", |(_, after)| after);
            continue;
        }
        let (length, attributes) = measure_tag(tag.as_bytes());
        if attributes > MAX_ATTRIBUTES {
            return Err((
                offset,
                format!("an element has more than {MAX_ATTRIBUTES} attributes"),
            ));
        }
        if tag.starts_with('/') {
            open.pop();
        } else if !tag[..length].ends_with('/') {
            open.push(tag);
        }
        if open.len() > max_depth {
            let name = tag_name(tag);
            let cause = format!("<{name}> nests more than {max_depth} deep; is a \"/>\" missing?");
            return Err((offset, cause));
        }
        rest = &tag[length..];
    }
    Ok(open.pop())
}

fn tag_name(tag: &str) -> &str {
    let end = tag.bytes().position(|byte| byte <= b' ' || byte == b'>');
    &tag[..end.unwrap_or(tag.len())]
}

/// The length of a tag up to its `>`, and how many quoted values it has.
fn measure_tag(tag: &[u8]) -> (usize, usize) {
    let mut values = 0;
    let mut bytes = tag.iter();
    while let Some(&byte) = bytes.next() {
        match byte {
            b'>' => return (tag.len() - bytes.len() - 1, values),
            b'"' | b'\'' => values += usize::from(bytes.any(|&inside| inside == byte)),
            _ => {}
        }
    }
    (tag.len(), values)
}

fn newlines(text: &[u8]) -> u32 {
    text.iter().filter(|&&byte| byte == b'\n').count() as u32
}

/// Turns offsets into lines. It counts from the last answer, so a pass over a file is linear.
struct Lines<'a> {
    text: &'a [u8],
    last: Cell<(usize, u32)>,
}

impl Lines<'_> {
    fn at(&self, offset: usize) -> u32 {
        let (from, line) = self.last.get();
        let line = if offset >= from {
            line + newlines(&self.text[from..offset])
        } else {
            line - newlines(&self.text[offset..from])
        };
        self.last.set((offset, line));
        line
    }
}

/// An element of a parsed file.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    lines: &'a Lines<'a>,
}

impl<'a> Element<'a> {
    /// Its name as it is written.
    #[inline]
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// Whether it has this name.
    pub fn is(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    /// The line that it starts on.
    pub fn line(self) -> u32 {
        self.lines.at(self.node.range().start)
    }

    /// An error whose cause is this element's tag followed by `predicate`.
    pub fn error(self, predicate: &str) -> Error {
        Error::at_line(self.line(), format!("<{}> {predicate}", self.name()))
    }

    /// The text directly inside it, in pieces, each with the line that it starts on.
    pub fn texts(self) -> impl Iterator<Item = (u32, &'a str)> {
        let texts = self.node.children().filter(Node::is_text);
        texts.filter_map(move |node| Some((self.lines.at(node.range().start), node.text()?)))
    }

    /// Whether nothing at all is inside it.
    pub(crate) fn is_empty(self) -> bool {
        !self.node.has_children()
    }

    /// An error if there is text directly inside it.
    pub(crate) fn refuse_text(self) -> Result<()> {
        for node in self.node.children().filter(Node::is_text) {
            let whole = node.text().unwrap_or_default();
            let text = whole.trim_ascii_start();
            if !text.is_empty() {
                let start = text.lines().next().unwrap_or_default();
                let blank = &whole.as_bytes()[..whole.len() - text.len()];
                let line = self.lines.at(node.range().start) + newlines(blank);
                let start: String = start.trim_ascii_end().chars().take(40).collect();
                let cause = format!("<{}> cannot hold the text \"{start}\"", self.name());
                return Err(Error::at_line(line, cause));
            }
        }
        Ok(())
    }

    /// The elements directly inside it.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let elements = self.node.children().filter(Node::is_element);
        elements.map(move |node| Self { node, ..self })
    }

    /// The name and trimmed value of each attribute that is not empty.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let all = self.verbatim_attributes();
        all.map(|(name, value)| (name, value.trim()))
            .filter(|(_, value)| !value.is_empty())
    }

    /// The name and value of each attribute, as they are written.
    pub fn verbatim_attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let all = self.node.attributes();
        all.map(|attribute| (attribute.name(), attribute.value()))
    }

    /// An attribute's trimmed value. An empty one counts as absent.
    pub fn optional(self, name: &str) -> Option<&'a str> {
        Some(self.verbatim(name)?.trim()).filter(|value| !value.is_empty())
    }

    /// An attribute's value as it is written.
    #[inline]
    pub fn verbatim(self, name: &str) -> Option<&'a str> {
        let mut attributes = self.node.attributes();
        let found = attributes.find(|attribute| attribute.name().eq_ignore_ascii_case(name));
        found.map(|attribute| attribute.value())
    }

    /// Like [`optional`](Self::optional), for one that must be there.
    pub fn required(self, name: &str) -> Result<&'a str> {
        self.optional(name).ok_or_else(|| self.lacks(name))
    }

    /// The error for an absent attribute.
    pub fn lacks(self, name: &str) -> Error {
        self.error(&format!("needs a \"{name}\" attribute"))
    }

    /// An attribute that must be a whole number within `range`.
    pub fn number<T>(self, name: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: Copy + Into<i32> + TryFrom<i32>,
    {
        text::number(name, self.required(name)?, range).map_err(|cause| self.error(&cause))
    }

    /// Like [`number`](Self::number), for one that may be absent.
    pub fn optional_number<T>(self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: Copy + Into<i32> + TryFrom<i32>,
    {
        self.optional(name)
            .map(|_| self.number(name, range))
            .transpose()
    }
}
