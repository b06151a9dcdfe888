//! `cargo dos build` and `cargo dos scan`.

use anyhow::{Result, ensure};
use cargo_dos::{Build, scan};
use std::io::{self, Write};
use std::{ffi::OsString, path::PathBuf};

pub fn build(args: Vec<OsString>) -> Result<()> {
    for program in Build::new(".").args(args).run()? {
        writeln!(io::stdout(), "{}", program.display())?;
    }
    Ok(())
}

pub fn scan_files(files: &[PathBuf]) -> Result<()> {
    files.iter().try_for_each(|file| {
        let findings = scan::scan_file(file)?;
        ensure!(findings.is_empty(), scan::describe(file, &findings));
        Ok(())
    })
}
