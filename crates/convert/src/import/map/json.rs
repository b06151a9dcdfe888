//! JSON whose values know their lines. Each is parsed when it is asked for.

use super::place::Place;
use crate::{Error, Result, files::Files};
use mode13_formats::text;
use serde::de::{Deserialize, DeserializeOwned};
use serde_json::value::RawValue;
use std::{collections::BTreeMap, fmt::Display, path::Path, rc::Rc};

/// Each level is scanned once for each that is around it.
const MAX_DEPTH: usize = 128;

pub struct Source {
    file: Rc<Path>,
    text: String,
    line_ends: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Json<'a> {
    source: &'a Source,
    pub text: &'a str,
    depth: usize,
}

/// An object. A field that is `null` counts as absent.
pub struct Fields<'a> {
    pub json: Json<'a>,
    pub all: BTreeMap<String, Json<'a>>,
}

impl Source {
    pub fn open(files: &mut Files, path: &Path) -> Result<Self> {
        let bytes = files.read(path)?;
        let text = text::decode_any_size(&bytes).map_err(|error| Error::in_file(path, error))?;
        Ok(Self::new(path, text.into()))
    }

    pub fn new(path: &Path, text: String) -> Self {
        Self {
            file: path.into(),
            line_ends: text.match_indices('\n').map(|(at, _)| at).collect(),
            text,
        }
    }

    pub fn root(&self) -> Result<Fields<'_>> {
        let root = serde_json::from_str::<&RawValue>(&self.text).map_err(|error| {
            Error::at_line(
                &self.file,
                error.line().max(1) as u32,
                format!("not valid JSON: {}", cause(&error)),
            )
        })?;
        Json {
            source: self,
            text: root.get(),
            depth: 0,
        }
        .fields()
    }
}

fn cause(error: &serde_json::Error) -> String {
    let mut message = error.to_string();
    message.truncate(message.rfind(" at line ").unwrap_or(message.len()));
    message
}

impl<'a> Json<'a> {
    pub fn place(self) -> Place {
        let offset = self.text.as_ptr().addr() - self.source.text.as_ptr().addr();
        Place {
            file: self.source.file.clone(),
            line: self.source.line_ends.partition_point(|&end| end < offset) as u32 + 1,
        }
    }

    pub fn parse<T: Deserialize<'a>>(self) -> Result<T> {
        if self.depth > MAX_DEPTH {
            return Err(self
                .place()
                .error(format!("this nests more than {MAX_DEPTH} deep")));
        }
        serde_json::from_str(self.text).map_err(|error| {
            let mut place = self.place();
            place.line += error.line().saturating_sub(1) as u32;
            place.error(cause(&error))
        })
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    /// A string without its quotes, or any other value as it is written.
    pub fn word(self) -> Result<String> {
        if self.text.starts_with('"') {
            self.parse()
        } else {
            Ok(self.text.into())
        }
    }

    pub fn fields(self) -> Result<Fields<'a>> {
        let all = self.parse::<BTreeMap<String, &RawValue>>()?.into_iter();
        let all = all.map(|(name, value)| (name, self.inner(value)));
        Ok(Fields {
            json: self,
            all: all.filter(|(_, value)| !value.is_null()).collect(),
        })
    }

    pub fn items(self) -> Result<Vec<Self>> {
        Ok(self
            .parse::<Vec<_>>()?
            .into_iter()
            .map(|item| self.inner(item))
            .collect())
    }

    fn inner(self, value: &'a RawValue) -> Self {
        Self {
            text: value.get(),
            depth: self.depth + 1,
            ..self
        }
    }
}

impl<'a> Fields<'a> {
    pub fn place(&self) -> Place {
        self.json.place()
    }

    pub fn error(&self, cause: impl Display) -> Error {
        self.place().error(cause)
    }

    pub fn find(&self, name: &str) -> Option<Json<'a>> {
        self.all.get(name).copied()
    }

    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.find(name).map(Json::parse).transpose()
    }

    pub fn or<T: DeserializeOwned>(&self, name: &str, default: T) -> Result<T> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    pub fn required<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        self.get(name)?
            .ok_or_else(|| self.error(format!("\"{name}\" is missing")))
    }

    pub fn object(&self, name: &str) -> Result<Option<Self>> {
        self.find(name).map(Json::fields).transpose()
    }

    /// Those of a list, which may be absent.
    pub fn objects(&self, name: &str) -> Result<Vec<Self>> {
        let items = self.find(name).map(Json::items).transpose()?;
        items.into_iter().flatten().map(Json::fields).collect()
    }
}
