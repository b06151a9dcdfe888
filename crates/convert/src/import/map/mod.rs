//! Maps from Tiled and LDtk.
//!
//! `tiled` or `ldtk` reads the files into a `document`, and `convert` makes the game's map of that.
//! The `tiled` crate is not used: its errors have no lines, and it trusts the sizes that a file claims.

mod art;
mod collision;
mod convert;
mod document;
mod effects;
mod json;
mod layers;
mod ldtk;
mod objects;
mod outline;
mod place;
mod pose;
mod properties;
mod tiled;
mod tiles;
mod tints;
mod translucency;

pub use document::{Content, Document};

use super::{Import, Part};
use crate::{Error, Result, files::Files, options::Options, sniff};
use mode13_formats::{manifest::Kind, text};
use place::Budget;
use std::path::Path;

/// A level of a project that has several has its name.
pub type Level = (Option<String>, Document);

/// Reads the one map of a Tiled file, or each level of an LDtk project.
pub fn load(files: &mut Files, path: &Path, options: &Options) -> Result<Vec<Level>> {
    let (file, budget) = (files.read(path)?, &mut Budget::default());
    let text = text::decode_any_size(&file).ok();
    match text.filter(|text| text.trim_start().starts_with(['<', '{'])) {
        Some(text) if ldtk::is_project(&text) => ldtk::load(files, path, options, budget),
        Some(_) if !sniff::is_known_by_name(path) => {
            Ok(vec![(None, tiled::load(files, path, budget)?)])
        }
        _ => Err(sniff::unreadable(path, &file, Some(Kind::Map))),
    }
}

pub fn read(files: &mut Files, path: &Path, options: &Options) -> Result<Import> {
    let (mut pictures, mut finishes) = (Vec::new(), Vec::new());
    let budget = &mut Budget::default();
    for (suffix, document) in load(files, path, options)? {
        budget.begin_map();
        let import = convert::import(&document, files, budget)?;
        finishes.push((suffix, import.pictures.len(), import.finish));
        pictures.extend(import.pictures);
    }
    if finishes.is_empty() {
        return Err(Error::in_file(path, "the project has no levels"));
    }
    Ok(Import::new(pictures, |bitmaps| {
        let (mut bitmaps, mut parts) = (bitmaps.into_iter(), Vec::new());
        for (suffix, count, finish) in finishes {
            let own = finish(bitmaps.by_ref().take(count).collect())?.into_iter();
            parts.extend(own.map(|part| Part {
                suffix: suffix.clone(),
                ..part
            }));
        }
        Ok(parts)
    }))
}
