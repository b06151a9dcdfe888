//! Building a game for watching, and finding what it is built from.

use crate::build::{self, Build, Failed};
use crate::{cargo, files};
use anyhow::Result;
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const ENGINE: &str = "mode13";
/// What cargo itself builds.
const BUILT: [&str; 5] = ["rlib", "rmeta", "so", "dylib", "dll"];

/// The outcome of a build.
pub struct Built {
    pub program: PathBuf,
    pub image: Vec<u8>,
    /// That of its resources, if it has just one.
    pub manifest: Option<PathBuf>,
    /// Every file and folder that cargo looks at, those of the assets too.
    inputs: Vec<PathBuf>,
    out_dirs: Vec<PathBuf>,
}

/// Cargo's option for the engine's part in watching, if the package uses the engine.
pub fn feature(folder: &Path, package: Option<&str>) -> Result<Option<String>> {
    let metadata = cargo::metadata(folder)?;
    let packages = || metadata["packages"].as_array().into_iter().flatten();
    let home = |it: &Value| {
        let manifest = Path::new(it["manifest_path"].as_str()?);
        dunce::canonicalize(manifest.parent()?).ok()
    };
    let here = |above| packages().find(|it| home(it).as_deref() == Some(above));
    let defaults = metadata["workspace_default_members"].as_array();
    let chosen = match package {
        Some(name) => packages().find(|it| it["name"] == name),
        None => (folder.ancestors().find_map(here))
            .or_else(|| packages().find(|it| defaults.is_some_and(|all| all.contains(&it["id"])))),
    };
    let dependencies = chosen.and_then(|it| it["dependencies"].as_array());
    let mut dependencies = dependencies.into_iter().flatten();
    let engine = dependencies.find(|it| it["name"] == ENGINE && it["kind"].is_null());
    let name = engine.map(|it| it["rename"].as_str().unwrap_or(ENGINE));
    Ok(name.map(|name| format!("--features={name}/watch")))
}

pub fn build(build: &Build) -> Result<Built> {
    let (programs, messages) = build.run_as(build::with_diagnostics())?;
    for warning in diagnostics(&messages, "warning") {
        eprint!("{}", warning["rendered"].as_str().unwrap_or_default());
    }
    let program = Build::only(&programs)?;
    let manifests = build::scripts(&messages);
    let manifests =
        manifests.filter_map(|(package, out)| mode13_convert::manifest_of(package, out));
    let manifests: Vec<_> = manifests.collect();
    let is_local = |it: &&Value| {
        it["package_id"]
            .as_str()
            .is_some_and(|id| id.starts_with("path+"))
    };
    let packages = messages.iter().filter(is_local);
    let packages = packages.filter_map(|it| it["manifest_path"].as_str().map(PathBuf::from));
    let listed = files::read(&program.with_extension("d"))?;
    let listed = dependencies(&String::from_utf8_lossy(&listed));
    Ok(Built {
        image: files::read(&program)?,
        program,
        manifest: <[_; 1]>::try_from(manifests).ok().map(|[only]| only),
        inputs: listed.into_iter().chain(packages).collect(),
        out_dirs: build::scripts(&messages).map(|it| it.1.into()).collect(),
    })
}

impl Built {
    /// Whether the build makes a file, so that it changes without any edit.
    pub fn makes(&self, path: &Path) -> bool {
        let is_library = BUILT
            .iter()
            .any(|&it| path.extension() == Some(it.as_ref()));
        is_library || self.out_dirs.iter().any(|out| path.starts_with(out))
    }

    /// What it is built from, but for `assets` and their folders.
    pub fn code(&self, assets: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
        let real = |path: &Path| dunce::canonicalize(path).ok();
        let assets = assets.iter().flat_map(|it| [Some(&**it), it.parent()]);
        let assets: BTreeSet<_> = assets.flatten().filter_map(real).collect();
        let inputs = self.inputs.iter().filter(|path| !self.makes(path));
        let inputs = inputs.filter(|path| real(path).is_none_or(|it| !assets.contains(&it)));
        inputs.flat_map(|path| walk(path)).collect()
    }
}

/// A file, or a folder and what it holds, without what is hidden or built.
pub fn walk(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !is_hidden && !entry.path().join("CACHEDIR.TAG").exists()
    };
    let entries = WalkDir::new(path).into_iter().filter_entry(is_wanted);
    entries.flatten().map(DirEntry::into_path)
}

/// The sources of the packages that did not compile, which may be outside the project's folder.
pub fn culprits(error: &anyhow::Error) -> impl Iterator<Item = PathBuf> {
    let messages = error.downcast_ref().into_iter().flat_map(|Failed(all)| all);
    let errors = messages.filter(|it| it["message"]["level"] == "error");
    let roots = errors.filter_map(|it| Path::new(it["target"]["src_path"].as_str()?).parent());
    let files = roots.collect::<BTreeSet<_>>().into_iter().flat_map(walk);
    files.filter(|path| path.extension() == Some("rs".as_ref()))
}

/// What fits on the game's screen of why a build failed.
pub fn summary(error: &anyhow::Error) -> String {
    let Some(Failed(messages)) = error.downcast_ref() else {
        return format!("{error:#}");
    };
    let Some(first) = diagnostics(messages, "error").next() else {
        return "The build failed: see the terminal.".into();
    };
    let mut spans = first["spans"].as_array().into_iter().flatten();
    let place = spans.find(|span| span["is_primary"] == true).map(|span| {
        let file = span["file_name"].as_str().unwrap_or_default();
        format!("{file}:{}\n", span["line_start"])
    });
    place.unwrap_or_default() + first["message"].as_str().unwrap_or_default()
}

fn diagnostics<'a>(messages: &'a [Value], level: &'a str) -> impl Iterator<Item = &'a Value> {
    let all = messages.iter().map(|it| &it["message"]);
    all.filter(move |it| it["level"] == level)
}

/// The paths after the colon of a rule for `make`.
fn dependencies(rule: &str) -> Vec<PathBuf> {
    let rule = rule.replace("\\ ", "\0");
    let words = rule.split([' ', '\n']).skip(1).filter(|it| !it.is_empty());
    words.map(|it| it.replace('\0', " ").into()).collect()
}

#[test]
fn paths_in_a_rule_may_have_spaces_and_drives() {
    let found = dependencies("C:\\my\\ game\\a.exe: C:\\my\\ game\\main.rs /b.rs\n");
    assert_eq!(found, ["C:\\my game\\main.rs", "/b.rs"].map(PathBuf::from));
}
