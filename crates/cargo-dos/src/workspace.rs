//! Making room for a new game in the workspaces around it.
//!
//! A game is a workspace of its own, for its profiles' sake. Cargo refuses such a package where the
//! `members` of another workspace take it in.

use crate::{cargo, files};
use anyhow::{Result, ensure};
use std::{fs, path::Path};
use toml_edit::{Array, DocumentMut, value};

/// Mends each workspace that the new `game` has upset, and returns a note of how.
///
/// `top` is the outermost folder that holds nothing but the game.
pub(crate) fn fit(game: &Path, top: &Path) -> Result<Option<String>> {
    let (game, top) = (dunce::canonicalize(game)?, dunce::canonicalize(top)?);
    let mut notes = Vec::new();
    'roots: for root in top.ancestors().skip(1) {
        let path = root.join("Cargo.toml");
        // Cargo alone knows what the globs and the lists come to.
        let is_upset = || {
            let complaint = cargo::metadata(root).err().map(|error| error.to_string());
            complaint.is_some_and(|text| text.contains(&*top.to_string_lossy()))
        };
        let Some(original) = fs::read_to_string(&path).ok().filter(|_| is_upset()) else {
            continue;
        };
        // A glob may also match a folder that was made on the way to the game.
        for folder in game
            .ancestors()
            .take_while(|folder| folder.starts_with(&top))
        {
            let Some(excluding) = with_exclusion(&original, folder.strip_prefix(root)?) else {
                continue 'roots;
            };
            replace(&path, &excluding)?;
            if !is_upset() {
                notes.push(format!(
                    "added it to `workspace.exclude` in {}",
                    path.display()
                ));
                continue 'roots;
            }
        }
        // `exclude` does not hold against a member that is listed by name, or is inside one.
        replace(&path, &original)?;
        join(&game)?;
        ensure!(
            !is_upset(),
            "the `members` of {} match folders of the new game that are no packages: move {} elsewhere",
            path.display(),
            game.display()
        );
        notes.push(format!(
            "it is a member of {}, so its profiles are in its .cargo/config.toml",
            path.display()
        ));
        break;
    }
    Ok((!notes.is_empty()).then(|| notes.join("\n")))
}

fn with_exclusion(manifest: &str, folder: &Path) -> Option<String> {
    let mut document: DocumentMut = manifest.parse().ok()?;
    let workspace = document.get_mut("workspace")?.as_table_like_mut()?;
    let list = workspace.entry("exclude").or_insert(value(Array::new()));
    let parts: Vec<_> = folder.iter().map(|part| part.to_string_lossy()).collect();
    list.as_array_mut()?.push(parts.join("/"));
    let text = document.to_string();
    Some(match manifest.contains("\r\n") {
        true => text.replace("\r\n", "\n").replace('\n', "\r\n"),
        false => text,
    })
}

/// Cargo ignores a member's own profiles and patches, but not those of its configuration.
fn join(game: &Path) -> Result<()> {
    let paths = ["Cargo.toml", ".cargo/config.toml"].map(|name| game.join(name));
    let mut manifest: DocumentMut = fs::read_to_string(&paths[0])?.parse()?;
    manifest.remove("workspace");
    let mut config: DocumentMut = fs::read_to_string(&paths[1])?.parse()?;
    config.remove("profile");
    for profile in ["dev", "release"] {
        manifest["profile"][profile]["panic"] = value("abort");
    }
    let mut moved = DocumentMut::new();
    moved.extend(
        ["profile", "patch"]
            .into_iter()
            .flat_map(|key| manifest.remove_entry(key)),
    );
    replace(&paths[1], &format!("{config}{moved}"))?;
    replace(&paths[0], &manifest.to_string())
}

/// Rewrites a file where it really is, and keeps its permissions.
fn replace(path: &Path, text: &str) -> Result<()> {
    let permissions = path.metadata()?.permissions();
    files::write(&dunce::canonicalize(path)?, text.as_bytes())?;
    Ok(fs::set_permissions(path, permissions)?)
}
