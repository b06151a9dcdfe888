//! XML as a tree that knows its lines, and that can be changed and written again.

use crate::{Error, Result};
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};
use std::{fmt, path::Path, rc::Rc, str::FromStr};

const MAX_DEPTH: usize = 64;
const MAX_ATTRIBUTES: usize = 64;

/// A line of a file.
#[derive(Clone)]
pub struct Place {
    pub file: Rc<Path>,
    line: u32,
}

impl Place {
    pub fn error(&self, cause: impl fmt::Display) -> Error {
        Error::at_line(&self.file, self.line, cause)
    }

    /// The same file, some lines further on.
    pub fn below(&self, lines: usize) -> Self {
        Self {
            file: self.file.clone(),
            line: self.line + lines as u32,
        }
    }
}

pub struct Element {
    pub name: String,
    pub place: Place,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Self>,
    pub text: String,
}

impl Element {
    /// The root of a file, which must be named `root`. What surrounds it is ignored.
    pub fn parse(path: &Path, bytes: &[u8], root: &str) -> Result<Self> {
        let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
        let text = text.trim_start_matches('\u{feff}');
        let mut place = Place {
            file: path.into(),
            line: 1,
        };
        let kind = match text.trim_start().as_bytes() {
            [b'{', ..] => Some("JSON"),
            _ if bytes.iter().take(4).any(|&byte| byte == 0) => Some("binary or UTF-16"),
            _ => None,
        };
        if let Some(kind) = kind {
            return Err(place.error(format!("the file is {kind}; save it from Tiled as XML")));
        }
        let mut reader = quick_xml::Reader::from_str(text);
        reader.expand_empty_elements(true);
        let (mut open, mut counted) = (Vec::<Self>::new(), 0);
        loop {
            let start = reader.buffer_position().clamp(counted, text.len());
            place = place.below(newlines(&text.as_bytes()[counted..start]));
            counted = start;
            let invalid = |error| place.error(format!("not valid XML: {error}"));
            match (reader.read_event().map_err(invalid)?, open.last_mut()) {
                (Event::Start(tag), _) => {
                    let element = Self::opened(&tag, &place)?;
                    if open.is_empty() && element.name != root {
                        let cause = format!("is the root element, where <{root}> is expected");
                        return Err(element.error(cause));
                    }
                    if open.len() == MAX_DEPTH {
                        return Err(element.error(format!("nests more than {MAX_DEPTH} deep")));
                    }
                    open.push(element);
                }
                (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                    (Some(child), Some(parent)) => parent.children.push(child),
                    (Some(root), None) => return Ok(root),
                    (None, _) => {}
                },
                (Event::Text(text), Some(parent)) => {
                    parent.text += &text.unescape().map_err(invalid)?;
                }
                (Event::CData(text), Some(parent)) => {
                    parent.text += &String::from_utf8_lossy(&text);
                }
                (Event::Eof, Some(Self { name, .. })) => {
                    return Err(place.error(format!("the file ends before </{name}>")));
                }
                (Event::Eof, None) => return Err(place.error(format!("the file has no <{root}>"))),
                _ => {}
            }
        }
    }

    fn opened(tag: &BytesStart, place: &Place) -> Result<Self> {
        let name = |bytes: &[u8]| String::from_utf8_lossy(bytes).to_ascii_lowercase();
        let mut element = Self::new(&name(tag.name().as_ref()), place);
        for attribute in tag.attributes() {
            let invalid = |error| element.error(format!("is not valid XML: {error}"));
            let attribute = attribute.map_err(|error| invalid(error.into()))?;
            let value = attribute.unescape_value().map_err(invalid)?;
            if element.attributes.len() == MAX_ATTRIBUTES {
                return Err(element.error(format!("has more than {MAX_ATTRIBUTES} attributes")));
            }
            element.set(&name(attribute.key.as_ref()), value);
        }
        Ok(element)
    }

    pub fn new(name: &str, place: &Place) -> Self {
        Self {
            name: name.into(),
            place: place.clone(),
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
        }
    }

    /// `cause` follows the element's name.
    pub fn error(&self, cause: impl fmt::Display) -> Error {
        self.place.error(format!("<{}> {cause}", self.name))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|it| it.0 == name);
        found.map(|(_, value)| value.as_str())
    }

    pub fn required(&self, name: &str) -> Result<&str> {
        self.get(name)
            .ok_or_else(|| self.error(format!("has no \"{name}\" attribute")))
    }

    /// A whole number that must be there.
    pub fn number<T: FromStr>(&self, name: &str) -> Result<T> {
        let text = self.required(name)?;
        let wrong = |_| self.error(format!("{name} is \"{text}\", not a whole number in range"));
        text.trim().parse().map_err(wrong)
    }

    pub fn number_or<T: FromStr>(&self, name: &str, default: T) -> Result<T> {
        self.get(name).map_or(Ok(default), |_| self.number(name))
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let index = self.attributes.iter().position(|it| it.0 == name)?;
        Some(self.attributes.remove(index).1)
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.take(name);
        self.attributes.push((name.into(), value.to_string()));
    }

    /// Removes the children that have this name.
    pub fn take_children(&mut self, name: &str) -> Vec<Self> {
        self.children.extract_if(.., |it| it.name == name).collect()
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "<{}", self.name)?;
        for (name, value) in &self.attributes {
            write!(f, " {name}=\"{}\"", escape(value))?;
        }
        // The `tiled` crate would take the end tag of a link to a tileset for that of the map.
        if self.children.is_empty() && self.text.is_empty() {
            return f.write_str("/>");
        }
        f.write_str(">")?;
        if self.children.is_empty() {
            f.write_str(&escape(&self.text))?;
        }
        self.children.iter().try_for_each(|child| child.fmt(f))?;
        write!(f, "</{}>", self.name)
    }
}

pub fn newlines(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}
