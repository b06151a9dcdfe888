//! Packaging a game for players: a ZIP, a floppy image and a web page.
//!
//! ```no_run
//! use cargo_dos::package::{Format, Game, OutFolder, Settings};
//!
//! let mut game = Game::new(Settings::titled("Moon Miner"));
//! game.add_program("MOON", "target/i386-dos/release/moon.exe".as_ref())?;
//! OutFolder::open("dist")?.write(&game, Format::Floppy)?;
//! # anyhow::Ok(())
//! ```

mod archive;
mod floppy;
mod game;
mod js_dos;
pub mod names;
mod out;
mod project;
mod settings;
mod setup_exe;
mod texts;
mod web;

pub use game::Game;
pub use out::{Format, OutFolder};
pub use project::Project;
pub use settings::{Extra, Settings};
pub use setup_exe::build_setup;

use anyhow::{Context, Result};
use sha2::{Digest, Sha512};
use std::{collections::BTreeMap, env, fs, path::Path, path::PathBuf};

/// Contents by relative path, with `/` between the parts.
type Files = BTreeMap<String, Vec<u8>>;

/// Tells of progress, as cargo does.
pub fn progress(verb: &str, what: impl std::fmt::Display) {
    eprintln!("{verb:>12} {what}");
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a file whole or not at all, making its folder if need be.
fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let attempt = || {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let work = tempfile::tempdir_in(folder)?;
        let new = work.path().join("new");
        fs::write(&new, contents)?;
        fs::rename(new, path)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

fn sha512(bytes: &[u8]) -> String {
    format!("{:x}", Sha512::digest(bytes))
}

/// Enough of a hash to tell one version of a file from another.
pub(crate) fn fingerprint(bytes: &[u8]) -> String {
    sha512(bytes)[..16].into()
}

fn cache_folder() -> Result<PathBuf> {
    let set = |name| env::var_os(name).filter(|it| !it.is_empty());
    let folder = set("XDG_CACHE_HOME").or_else(|| set("LOCALAPPDATA"));
    let folder = folder.map(PathBuf::from);
    let folder = folder.or_else(|| Some(env::home_dir()?.join(".cache")));
    let folder = folder.context("there is no home folder: set XDG_CACHE_HOME")?;
    Ok(std::path::absolute(folder)?.join("cargo-dos"))
}
