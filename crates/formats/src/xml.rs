//! XML elements with typed attributes and line numbers. Names match in any letter case.

use crate::{Error, Result, text};
use alloc::{format, string::String};
use core::{cell::Cell, ops::RangeInclusive};
use roxmltree::{Document, Node};

/// The parser recurses once for each level, and the DOS stack is small.
const MAX_DEPTH: usize = 32;
/// The parser compares each attribute of an element with all the others.
const MAX_ATTRIBUTES: usize = 64;

/// Parses `file` and hands `read` its root element, which must have one of the names in `roots`.
pub(crate) fn read<T>(
    file: &[u8],
    roots: &[&str],
    read: impl FnOnce(Element) -> Result<T>,
) -> Result<T> {
    let root = roots[0];
    let whole = text::decode(file)?;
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
    check_limits(body).map_err(|(offset, cause)| Error::at_line(lines.at(offset), cause))?;
    let document = Document::parse(body).map_err(|error| {
        use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
        let line = match error {
            UnclosedRootNode | UnexpectedEndOfStream => lines.at(body.trim_end().len()),
            _ => first_line + error.pos().row - 1,
        };
        Error::at_line(line, format!("not valid XML: {error}"))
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

/// Refuses what would exhaust the parser's stack or time, giving the offset and the cause.
fn check_limits(text: &str) -> core::result::Result<(), (usize, String)> {
    const SKIPPED: [(&str, &str); 3] = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
    let mut depth = 0usize;
    let mut rest = text;
    while let Some((_, tag)) = rest.split_once('<') {
        let offset = text.len() - tag.len();
        let skipped = SKIPPED
            .iter()
            .find_map(|(open, close)| Some((tag.strip_prefix(open)?, close)));
        if let Some((inside, close)) = skipped {
            rest = inside.split_once(close).map_or("", |(_, after)| after);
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
            depth = depth.saturating_sub(1);
        } else if !tag[..length].ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            let cause = format!("elements nest more than {MAX_DEPTH} deep; is a \"/>\" missing?");
            return Err((offset, cause));
        }
        rest = &tag[length..];
    }
    Ok(())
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

#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    node: Node<'a, 'a>,
    lines: &'a Lines<'a>,
}

impl<'a> Element<'a> {
    pub fn is(self, name: &str) -> bool {
        self.node.tag_name().name().eq_ignore_ascii_case(name)
    }

    pub fn line(self) -> u32 {
        self.lines.at(self.node.range().start)
    }

    /// An error whose cause is this element's tag followed by `predicate`.
    pub fn error(self, predicate: &str) -> Error {
        Error::at_line(
            self.line(),
            format!("<{}> {predicate}", self.node.tag_name().name()),
        )
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let elements = self.node.children().filter(Node::is_element);
        elements.map(move |node| Self { node, ..self })
    }

    /// The name and trimmed value of each attribute that is not empty.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let all = self.node.attributes();
        all.map(|it| (it.name(), it.value().trim()))
            .filter(|(_, value)| !value.is_empty())
    }

    /// An attribute's trimmed value. An empty one counts as absent.
    pub fn optional(self, name: &str) -> Option<&'a str> {
        let attribute = self
            .node
            .attributes()
            .find(|it| it.name().eq_ignore_ascii_case(name))?;
        Some(attribute.value().trim()).filter(|value| !value.is_empty())
    }

    pub fn required(self, name: &str) -> Result<&'a str> {
        self.optional(name).ok_or_else(|| self.lacks(name))
    }

    /// The error for an absent attribute.
    pub fn lacks(self, name: &str) -> Error {
        self.error(&format!("needs a \"{name}\" attribute"))
    }

    pub fn number<T>(self, name: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: Copy + Into<i32> + TryFrom<i32>,
    {
        text::number(name, self.required(name)?, range).map_err(|cause| self.error(&cause))
    }

    pub fn optional_number<T>(self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: Copy + Into<i32> + TryFrom<i32>,
    {
        self.optional(name)
            .map(|_| self.number(name, range))
            .transpose()
    }
}
