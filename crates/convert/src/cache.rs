//! What the last build made of each file.

use crate::files::Stamp;
use crate::palette::Usage;
use crate::store::{Kept, Store};
use mode13_formats::{manifest::Kind, wire, wire::Wire};
use std::{collections::HashMap, env, fs};

const FILE: &str = "records";

/// The outcome of one job.
#[derive(Clone, Default)]
pub struct Record {
    /// The files that it read.
    pub stamps: Vec<Stamp>,
    pub usage: Usage,
    pub is_dithered: bool,
    /// What the palette meant to it when it was painted.
    pub coloring: Vec<u8>,
    pub parts: Vec<Made>,
}

/// A resource as the pack stores it.
#[derive(Clone)]
pub struct Made {
    pub suffix: Option<String>,
    pub kept: Kept,
    pub needs: Vec<(Kind, Kept)>,
}

wire!(struct Record { stamps, usage, is_dithered, coloring, parts });
wire!(struct Made { suffix, kept, needs });

/// Records by the [key](crate::job::Job::key) of their job.
pub type Records = HashMap<String, Record>;

type Contents = (Option<String>, Vec<(String, Record)>);

/// Another converter may make something else of the same files.
fn converter(store: &Store) -> Option<String> {
    let program = env::current_exe().ok()?;
    let modified = program.metadata().ok()?.modified().ok()?;
    Some(format!("{program:?} {modified:?} {}", store.is_compact))
}

/// Those whose files have not changed. A cache that is absent or damaged holds none.
pub fn load(store: &Store) -> Records {
    let contents = Contents::from_bytes(fs::read(store.folder.join(FILE)).unwrap_or_default()).ok();
    let contents = contents.filter(|(stamp, _)| stamp.is_some() && *stamp == converter(store));
    let records = contents.into_iter().flat_map(|(_, records)| records);
    let is_current = |stamp: &Stamp| stamp.is_current("".as_ref());
    let is_there =
        |made: &Made| store.has(&made.kept) && made.needs.iter().all(|it| store.has(&it.1));
    records
        .filter(|(_, record)| record.stamps.iter().all(is_current))
        .filter(|(_, record)| record.parts.iter().all(is_there))
        .collect()
}

pub fn save(store: &Store, records: Vec<(String, Record)>) -> std::io::Result<()> {
    let contents: Contents = (converter(store), records);
    fs::write(store.folder.join(FILE), contents.to_bytes())
}
