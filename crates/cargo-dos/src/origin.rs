//! Where this tool was installed from, and so where its projects find the engine.

use anyhow::{Result, bail};
use serde_json::Value;
use shell_words::quote;
use std::path::{Path, PathBuf};
use std::{collections::BTreeSet, env, fs};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const CRATES_IO: &str = "https://github.com/rust-lang/crates.io-index";

/// A source of the engine's crates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A copy of the repository.
    Checkout(PathBuf),
    /// A git repository.
    Git {
        /// Its address.
        url: String,
        /// The commit.
        rev: String,
    },
    /// A folder in which the packaged crates are unpacked.
    Packages(PathBuf),
    /// A registry, by the address of its index unless it is crates.io.
    Registry(Option<String>),
}

impl Origin {
    /// Goes by cargo's record of the install, and otherwise by where the tool was built.
    pub fn find() -> Result<Self> {
        let recorded = env::current_exe().ok().and_then(|it| recorded_source(&it));
        if let Some(origin) = recorded.as_deref().and_then(Self::from_source) {
            return Ok(origin);
        }
        let built_in = Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut folders = built_in.ancestors().skip(1).take(2);
        match folders.find_map(Self::in_folder) {
            Some(origin) => Ok(origin),
            None => bail!(
                "the engine is no longer beside {}, where this tool was built: install the tool again",
                built_in.display()
            ),
        }
    }

    /// The checkout, or the unpacked crates, in a folder.
    pub fn in_folder(folder: &Path) -> Option<Self> {
        if folder.join("crates/engine/Cargo.toml").exists() {
            return Some(Self::Checkout(folder.into()));
        }
        unpacked(folder, "mode13").map(|_| Self::Packages(folder.into()))
    }

    /// Reads a source as cargo writes one, unless it is a path.
    fn from_source(source: &str) -> Option<Self> {
        match source.split_once('+')? {
            ("git", address) => {
                let (address, rev) = address.rsplit_once('#')?;
                Some(Self::Git {
                    url: address.split('?').next()?.into(),
                    rev: rev.into(),
                })
            }
            ("registry", CRATES_IO) => Some(Self::Registry(None)),
            ("registry", index) => Some(Self::Registry(Some(index.into()))),
            ("sparse", _) => Some(Self::Registry(Some(source.into()))),
            _ => None,
        }
    }

    /// The line of a `Cargo.toml` that depends on one of the crates.
    pub fn dependency(&self, name: &str) -> String {
        self.dependency_with(name, &[])
    }

    /// The same, with some of its features.
    pub fn dependency_with(&self, name: &str, features: &[&str]) -> String {
        let version = format!("version = {}", quoted(VERSION));
        let mut keys = match self {
            Self::Checkout(root) => path_to(&root.join(folder_of(name))),
            Self::Git { url, rev } => format!("git = {}, rev = {}", quoted(url), quoted(rev)),
            Self::Registry(Some(index)) => format!("{version}, registry-index = {}", quoted(index)),
            Self::Packages(_) | Self::Registry(None) => version,
        };
        if !features.is_empty() {
            keys += &format!(", features = {}", Value::from(features));
        }
        format!("{name} = {{ {keys} }}")
    }

    /// The command that installs this tool from it.
    pub fn install_command(&self) -> String {
        let path = |it: PathBuf| format!("--path {}", quote(&it.to_string_lossy()));
        let source = match self {
            Self::Checkout(root) => path(root.join("crates/cargo-dos")),
            Self::Packages(folder) => path(folder.join(format!("cargo-dos-{VERSION}"))),
            Self::Git { url, rev } => format!("cargo-dos --git {} --rev {rev}", quote(url)),
            Self::Registry(None) => format!("cargo-dos@{VERSION}"),
            Self::Registry(Some(it)) => format!("cargo-dos@{VERSION} --index {}", quote(it)),
        };
        format!("cargo install --locked {source}")
    }

    /// Whether only this machine can reach it.
    pub fn is_local(&self) -> bool {
        match self {
            Self::Checkout(_) | Self::Packages(_) => true,
            Self::Git { url, .. } => url.starts_with("file:"),
            Self::Registry(_) => false,
        }
    }

    /// What must end a `Cargo.toml` for those lines to resolve. It may be nothing.
    pub fn patches(&self) -> String {
        let Self::Packages(folder) = self else {
            return String::new();
        };
        let line = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let name = name.trim_end_matches(&format!("-{VERSION}"));
            let is_engine = name.starts_with("mode13") || name.starts_with("ia32-dos");
            // Cargo warns of a patch that nothing uses.
            let is_wanted = is_engine && !["mode13-convert", "mode13-harness"].contains(&name);
            let crate_folder = unpacked(folder, name).filter(|_| is_wanted)?;
            Some(format!("{name}.{}\n", path_to(&crate_folder)))
        };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let lines: String = BTreeSet::from_iter(entries.filter_map(line))
            .into_iter()
            .collect();
        format!("\n[patch.crates-io]\n{lines}")
    }
}

/// The source in the `.crates2.json` of the folder that `tool` is installed in.
fn recorded_source(tool: &Path) -> Option<String> {
    let record = fs::read(tool.parent()?.with_file_name(".crates2.json")).ok()?;
    let record: Value = serde_json::from_slice(&record).ok()?;
    let prefix = format!("{} {VERSION} (", env!("CARGO_PKG_NAME"));
    let mut installs = record["installs"].as_object()?.keys();
    let source = installs.find_map(|it| it.strip_prefix(&prefix)?.strip_suffix(')'))?;
    Some(source.into())
}

/// A crate's folder in the repository.
fn folder_of(name: &str) -> String {
    match name.rsplit_once('-') {
        None => "crates/engine".into(),
        Some((_, "rt")) => ".".into(),
        Some((_, last)) => format!("crates/{last}"),
    }
}

fn unpacked(folder: &Path, name: &str) -> Option<PathBuf> {
    let folders = [format!("{name}-{VERSION}"), name.into()].map(|it| folder.join(it));
    folders
        .into_iter()
        .find(|it| it.join("Cargo.toml").exists())
}

fn path_to(folder: &Path) -> String {
    format!("path = {}", quoted(&folder.to_string_lossy()))
}

/// A string of JSON, which TOML and YAML read too.
pub fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}
