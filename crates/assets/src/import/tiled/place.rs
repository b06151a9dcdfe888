//! Where in its files a map says something, and how much it has asked for.

use crate::error::{Error, Result};
use std::{fmt, path::Path, rc::Rc};

/// The most that a map may come to: its cells, pictures and properties together.
const MAX_MEGABYTES: usize = 128;

/// A line of a file.
#[derive(Clone)]
pub struct Place {
    pub file: Rc<Path>,
    pub line: u32,
}

impl Place {
    pub fn error(&self, cause: impl fmt::Display) -> Error {
        Error::at_line(&self.file, self.line, cause)
    }
}

/// How many bytes a map has come to so far. A small file can ask for a great many.
#[derive(Default)]
pub struct Budget(usize);

impl Budget {
    pub fn spend(&mut self, bytes: usize, place: &Place) -> Result<()> {
        self.0 = self.0.saturating_add(bytes);
        match self.0 <= MAX_MEGABYTES << 20 {
            true => Ok(()),
            false => Err(place.error(format!(
                "this takes the map past the limit of {MAX_MEGABYTES} MB"
            ))),
        }
    }
}
