//! The classes of a Tiled project, whose members have defaults that a map's files leave out.

use super::node;
use crate::error::{Error, Result};
use crate::files::{self, Files};
use crate::import::map::json::Source;
use crate::import::map::place::{Budget, Place};
use crate::import::map::properties::{Classes, Written};
use mode13_gfx::map::Properties;
use serde_json::Value as Json;
use std::path::{Path, PathBuf};
use std::{collections::HashMap, fs};

/// How deep classes and lists may be within each other.
const MAX_DEPTH: usize = 16;

/// Those of the projects in a map's folder, or else in the nearest one above it that has any.
pub fn classes(files: &mut Files, map: &Path, budget: &mut Budget) -> Result<Classes> {
    let mut all = Classes::default();
    for path in projects(map) {
        for (name, members) in read(files, &path, budget)? {
            if *all.0.entry(name.clone()).or_insert(members.clone()) != members {
                let cause = format!(
                    "the class \"{name}\" has a second, different definition in this folder"
                );
                return Err(Error::in_file(&path, cause));
            }
        }
    }
    Ok(all)
}

fn projects(map: &Path) -> Vec<PathBuf> {
    let map = std::path::absolute(map).unwrap_or_default();
    let folder = map.parent().and_then(|folder| folder.canonicalize().ok());
    for folder in folder.unwrap_or_default().ancestors() {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        // Names that start with a dot are the leavings of editors and of macOS.
        let shown = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        let mut found: Vec<_> = (shown.map(|entry| entry.path()))
            .filter(|path| files::extension(path) == "tiled-project")
            .collect();
        if !found.is_empty() || folder.join(".git").exists() {
            found.sort();
            return found;
        }
    }
    Vec::new()
}

fn read(files: &mut Files, path: &Path, budget: &mut Budget) -> Result<Vec<(String, Properties)>> {
    let source = Source::open(files, path)?;
    let root = source.root()?;
    let mut types = Vec::new();
    for class in root.objects("propertyTypes")? {
        if class.get::<String>("type")?.as_deref() == Some("class") {
            types.push((
                class.required::<String>("name")?,
                class.json.parse::<Json>()?,
                class.place(),
            ));
        }
    }
    let mut reader = Reader {
        types: types
            .iter()
            .map(|(name, class, _)| (name.as_str(), class))
            .collect(),
        budget,
    };
    let mut classes = Vec::new();
    for (name, class, place) in &types {
        let mut members = Written::default();
        reader.add_members(class, &[], "", (place, 0), &mut members)?;
        classes.push((name.to_owned(), members.values()));
    }
    // Before Tiled 1.9, the classes of objects and tiles had a file of their own.
    if let Some(written) = root.find("objectTypesFile").filter(|it| it.text != r#""""#) {
        let types = files::find(path, &written.word()?)
            .map_err(|cause| written.place().error(format!("the object types {cause}")))?;
        let inner = Classes(classes.iter().cloned().collect());
        node::open(files, &types, "objecttypes", |_, root| {
            for class in root.all("objecttype") {
                let mut members = Written::default();
                members.add_all(class, "", "default")?;
                classes.push((class.name().into(), inner.resolve("", &members)));
            }
            Ok(())
        })?;
    }
    Ok(classes)
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

struct Reader<'a> {
    types: HashMap<&'a str, &'a Json>,
    budget: &'a mut Budget,
}

/// The class that is being read, and how deep in it a member is.
type Within<'a> = (&'a Place, usize);

impl Reader<'_> {
    /// Adds each member of a class. Each of `values` may override its default, and the last wins.
    fn add_members(
        &mut self,
        class: &Json,
        values: &[&Json],
        prefix: &str,
        within: Within,
        all: &mut Written,
    ) -> Result<()> {
        for member in items(&class["members"]) {
            let name = member["name"].as_str().unwrap_or("");
            let mut own = vec![&member["value"]];
            own.extend(values.iter().map(|values| &values[name]));
            own.retain(|value| !value.is_null());
            self.add(member, &own, format!("{prefix}{name}"), within, all)?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        member: &Json,
        values: &[&Json],
        name: String,
        (place, depth): Within,
        all: &mut Written,
    ) -> Result<()> {
        let wrong =
            |cause: String| place.error(format!("the member \"{name}\" of this class {cause}"));
        if depth > MAX_DEPTH {
            return Err(wrong(format!("nests more than {MAX_DEPTH} deep")));
        }
        let (value, within) = (
            values.last().copied().unwrap_or(&Json::Null),
            (place, depth + 1),
        );
        match member["type"].as_str().unwrap_or("string") {
            "class" => {
                self.budget.spend(name.len() + size_of::<Json>(), place)?;
                let class = member["propertyType"]
                    .as_str()
                    .or(member["propertytype"].as_str());
                // Tiled keeps such a member when its class is deleted, and shows nothing in it.
                let class = class.and_then(|class| self.types.get(class).copied());
                self.add_members(
                    class.unwrap_or(&Json::Null),
                    values,
                    &format!("{name}."),
                    within,
                    all,
                )
            }
            "list" => items(value).enumerate().try_for_each(|(index, item)| {
                self.add(
                    item,
                    &[&item["value"]],
                    format!("{name}.{index}"),
                    within,
                    all,
                )
            }),
            kind => {
                let text = match value {
                    Json::Null => String::new(),
                    Json::String(text) => text.clone(),
                    other => other.to_string(),
                };
                self.budget
                    .spend(name.len() + text.len() + size_of::<Json>(), place)?;
                all.set(name.clone(), kind, text).map_err(wrong)
            }
        }
    }
}
