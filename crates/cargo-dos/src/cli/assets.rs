//! `cargo dos inspect`, `cargo dos pack`, and the work of a game's build script.

use super::facts;
use anyhow::{Context, Result};
use std::io::{self, Write};
use std::{env, path::Path};

pub fn inspect(file: &Path, as_json: bool) -> Result<()> {
    let found = mode13_convert::inspect(file)?;
    let text = match as_json {
        true => format!("{}\n", facts::to_json(&found)),
        false => facts::to_text(&found),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

pub fn pack(file: &Path, output: &Path) -> Result<()> {
    let bytes = mode13_convert::pack_to(file, output)?;
    eprintln!("Packed {bytes} bytes as {}", output.display());
    Ok(())
}

pub fn build(manifest: &Path, is_compact: bool) -> Result<()> {
    let folder = env::var_os("OUT_DIR").context("only a build script can run this")?;
    let directives = mode13_convert::build(manifest, folder.as_ref(), is_compact);
    Ok(io::stdout().write_all(directives.as_bytes())?)
}
