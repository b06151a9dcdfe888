//! What the last build made of each file.

use crate::files::Stamp;
use crate::palette::Usage;
use mode13_formats::{manifest::Kind, pack::Stored, wire, wire::Wire};
use std::{collections::HashMap, env, fs, path::Path};

/// The outcome of one job.
#[derive(Clone, Default)]
pub struct Record {
    /// The files that it read.
    pub stamps: Vec<Stamp>,
    pub usage: Usage,
    /// What the palette meant to it when it was painted.
    pub coloring: Vec<u8>,
    pub parts: Vec<Made>,
}

/// A resource as the pack stores it.
#[derive(Clone)]
pub struct Made {
    pub suffix: Option<String>,
    pub stored: Stored,
    pub needs: Vec<(Kind, Stored)>,
}

wire!(struct Record { stamps, usage, coloring, parts });
wire!(struct Made { suffix, stored, needs });

/// Records by the [key](crate::job::Job::key) of their job.
pub type Records = HashMap<String, Record>;

type Contents = (Option<String>, Vec<(String, Record)>);

/// Another converter may make something else of the same files.
fn converter() -> Option<String> {
    let program = env::current_exe().ok()?;
    let modified = program.metadata().ok()?.modified().ok()?;
    Some(format!("{program:?} {modified:?}"))
}

/// Those whose files have not changed. A cache that is absent or damaged holds none.
pub fn load(path: &Path) -> Records {
    let contents = Contents::from_bytes(fs::read(path).unwrap_or_default()).ok();
    let contents = contents.filter(|(stamp, _)| stamp.is_some() && *stamp == converter());
    let records = contents.into_iter().flat_map(|(_, records)| records);
    let is_current = |stamp: &Stamp| stamp.is_current("".as_ref());
    records
        .filter(|(_, record)| record.stamps.iter().all(is_current))
        .collect()
}

pub fn save(path: &Path, records: Vec<(String, Record)>) -> std::io::Result<()> {
    let contents: Contents = (converter(), records);
    fs::write(path, contents.to_bytes())
}
