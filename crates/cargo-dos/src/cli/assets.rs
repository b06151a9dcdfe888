//! `cargo dos inspect` and `cargo dos pack`.

use super::facts;
use anyhow::{Context, Result};
use std::io::{self, Write};
use std::{fs, path::Path};

pub fn inspect(file: &Path, as_json: bool) -> Result<()> {
    let found = mode13_assets::inspect(file)?;
    let text = match as_json {
        true => format!("{}\n", facts::to_json(&found)),
        false => facts::to_text(&found),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

pub fn pack(file: &Path, output: &Path) -> Result<()> {
    let pack = mode13_assets::pack(file)?;
    fs::write(output, &pack.bytes).with_context(|| output.display().to_string())?;
    eprintln!("Packed {} bytes as {}", pack.bytes.len(), output.display());
    Ok(())
}
