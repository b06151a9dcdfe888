//! Where in its files a map says something, and how much it has asked for.

use crate::error::{Error, Result};
use std::{fmt, path::Path, rc::Rc};

/// The most that a map may come to: its cells, pictures and properties together.
const MAX_MEGABYTES: usize = 128;
/// The same for all the levels of a project.
const MAX_PROJECT_MEGABYTES: usize = 1024;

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
pub struct Budget {
    spent: usize,
    on_earlier_maps: usize,
}

impl Budget {
    pub fn spend(&mut self, bytes: usize, place: &Place) -> Result<()> {
        self.spent = self.spent.saturating_add(bytes);
        let (what, limit) = if self.spent > MAX_MEGABYTES << 20 {
            ("map", MAX_MEGABYTES)
        } else if self.spent + self.on_earlier_maps > MAX_PROJECT_MEGABYTES << 20 {
            ("project", MAX_PROJECT_MEGABYTES)
        } else {
            return Ok(());
        };
        Err(place.error(format!(
            "this takes the {what} past the limit of {limit} MB"
        )))
    }

    pub fn begin_map(&mut self) {
        self.on_earlier_maps += std::mem::take(&mut self.spent);
    }
}
