//! Gathers a map with its tilesets and templates, and has the `tiled` crate read them.
//!
//! That crate sees only checked copies, in which each file, image and layer is named by its index
//! in a list here. Those lists hold what it would lose: lines, first gids and the layers' cells.

use super::data::{self, Chunk, GID_BITS};
use super::xml::{Element, Place};
use super::{Budget, schema};
use crate::files::{self, Files};
use crate::{Error, Result};
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

/// The most layers, or tilesets, that a map may have.
const MAX_PARTS: usize = 1024;

pub struct Source {
    pub map: tiled::Map,
    pub notes: Notes,
}

#[derive(Default)]
pub struct Notes {
    /// Each tileset, template and at last the map, as the `tiled` crate gets it.
    documents: Vec<(Place, String)>,
    /// Those of the map's tilesets, ascending.
    pub first_gids: Vec<u32>,
    pub images: Vec<ImageNote>,
    /// Layers and groups, in the order of the file.
    pub layers: Vec<LayerNote>,
}

pub struct ImageNote {
    pub place: Place,
    pub path: String,
    /// What the file claims, which may be out of date.
    pub size: (u16, u16),
}

pub struct LayerNote {
    pub place: Place,
    /// For a tile layer.
    pub chunks: Option<Vec<Chunk>>,
    pub objects: Vec<Place>,
}

impl Notes {
    pub fn place_of(&self, document: &Path) -> &Place {
        &self.documents[index(document)].0
    }
}

/// The index that stands for a file.
pub fn index(name: &Path) -> usize {
    let index = name.to_str().and_then(|it| it.parse().ok());
    index.expect("every file was renamed to its index")
}

pub fn load(files: &mut Files, path: &Path, budget: &mut Budget) -> Result<Source> {
    let mut gatherer = Gatherer {
        files,
        budget,
        notes: Notes::default(),
        known: HashMap::new(),
        chunkless_size: (0, 0),
    };
    let root = gatherer.parse(path, "map")?;
    let name = gatherer.map(root)?.to_string();
    let notes = gatherer.notes;
    let reader = |name: &Path| io::Result::Ok(notes.documents[index(name)].1.as_bytes());
    let map = tiled::Loader::with_reader(reader).load_tmx_map(name);
    let map = map.map_err(|error| Error::in_file(path, error))?;
    Ok(Source { map, notes })
}

struct Gatherer<'a> {
    files: &'a mut Files,
    budget: &'a mut Budget,
    notes: Notes,
    /// The document that each file became, by its path and root.
    known: HashMap<(PathBuf, &'static str), usize>,
    /// The size of the map, or 0, 0 if it is infinite.
    chunkless_size: (u16, u16),
}

impl Gatherer<'_> {
    fn parse(&mut self, path: &Path, root: &str) -> Result<Element> {
        let mut root = Element::parse(path, &self.files.read(path)?, root)?;
        schema::clean(&mut root)?;
        Ok(root)
    }

    fn add(&mut self, root: &Element) -> usize {
        let documents = &mut self.notes.documents;
        documents.push((root.place.clone(), root.to_string()));
        documents.len() - 1
    }

    /// The document for a file that `user` names. `prepare` makes it, if it is new.
    fn linked(
        &mut self,
        user: &Element,
        written: &str,
        root: &'static str,
        prepare: fn(&mut Self, Element) -> Result<usize>,
    ) -> Result<usize> {
        let path = files::find(&user.place.file, written)
            .map_err(|cause| user.place.error(format!("the {root} {cause}")))?;
        if !path.is_file() {
            return Err(user
                .place
                .error(format!("the {root} \"{written}\" is not a file")));
        }
        let key = (path.canonicalize().unwrap_or_else(|_| path.clone()), root);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let element = self.parse(&path, root)?;
        let document = prepare(self, element)?;
        self.known.insert(key, document);
        Ok(document)
    }

    fn map(&mut self, mut map: Element) -> Result<usize> {
        let orientation = map.get("orientation").unwrap_or("orthogonal").trim();
        if !orientation.eq_ignore_ascii_case("orthogonal") {
            return Err(map.error(format!(
                "is {orientation}, but only orthogonal maps can be used"
            )));
        }
        map.set("orientation", "orthogonal");
        map.set("version", "1.0");
        if map.get("infinite") != Some("1") {
            self.chunkless_size = (map.number("width")?, map.number("height")?);
        }
        let mut tilesets = Vec::new();
        for tileset in map.take_children("tileset") {
            if tilesets.len() == MAX_PARTS {
                return Err(tileset.error(format!("is past the limit of {MAX_PARTS} tilesets")));
            }
            tilesets.push(self.tileset_link(tileset)?);
        }
        tilesets.sort_by_key(|it| it.0);
        self.notes.first_gids = tilesets.iter().map(|it| it.0).collect();
        self.layers(&mut map)?;
        map.children
            .splice(..0, tilesets.into_iter().map(|it| it.1));
        Ok(self.add(&map))
    }

    /// The first gid of a `<tileset>`, and a link in its place, even if it was embedded.
    fn tileset_link(&mut self, tileset: Element) -> Result<(u32, Element)> {
        let first_gid = tileset.number("firstgid")?;
        let mut link = Element::new("tileset", &tileset.place);
        let document = match tileset.get("source") {
            Some(written) => self.linked(&tileset, written, "tileset", Self::tileset)?,
            None => self.tileset(tileset)?,
        };
        link.set("firstgid", first_gid);
        link.set("source", document);
        Ok((first_gid, link))
    }

    fn tileset(&mut self, mut tileset: Element) -> Result<usize> {
        let is_sheet = tileset.children.iter().any(|it| it.name == "image");
        for side in ["tilewidth", "tileheight"] {
            if is_sheet && tileset.number::<u16>(side)? == 0 {
                return Err(tileset.error(format!("{side} is 0")));
            }
            tileset.set(side, tileset.number_or(side, 0)?);
        }
        // As in Tiled, the image itself says how many there are.
        tileset.set("tilecount", 0);
        tileset.set("columns", 0);
        self.images(&mut tileset)?;
        for child in &mut tileset.children {
            self.images(child)?;
            if child.name == "tileoffset" {
                child.set("x", child.number_or("x", 0)?);
                child.set("y", child.number_or("y", 0)?);
            }
        }
        Ok(self.add(&tileset))
    }

    fn images(&mut self, parent: &mut Element) -> Result<()> {
        for image in parent.children.iter_mut().filter(|it| it.name == "image") {
            self.notes.images.push(ImageNote {
                place: image.place.clone(),
                path: image.required("source")?.into(),
                size: (image.number_or("width", 0)?, image.number_or("height", 0)?),
            });
            image.set("source", self.notes.images.len() - 1);
            image.set("width", 0);
            image.set("height", 0);
        }
        Ok(())
    }

    fn template(&mut self, mut template: Element) -> Result<usize> {
        let Some(mut object) = template.take_children("object").pop() else {
            return Err(template.error("has no <object>"));
        };
        if object.get("template").is_some() {
            return Err(object.error("is in a template, so it cannot have one"));
        }
        let mut first_gid = None;
        if let Some(tileset) = template.take_children("tileset").pop() {
            let (gid, link) = self.tileset_link(tileset)?;
            template.children.push(link);
            first_gid = Some(gid);
        }
        // The `tiled` crate counts a template's gids from 1.
        let gid = checked_gid(&object, first_gid)?;
        if gid != 0 {
            object.set("gid", gid + 1 - first_gid.unwrap_or(1));
        }
        template.children.push(object);
        Ok(self.add(&template))
    }

    fn layers(&mut self, parent: &mut Element) -> Result<()> {
        for layer in parent
            .children
            .iter_mut()
            .filter(|it| it.name != "properties")
        {
            if self.notes.layers.len() == MAX_PARTS {
                return Err(layer.error(format!("is past the limit of {MAX_PARTS} layers")));
            }
            let mut note = LayerNote {
                place: layer.place.clone(),
                chunks: None,
                objects: Vec::new(),
            };
            if layer.name == "layer" {
                note.chunks = Some(self.chunks(layer)?);
            }
            for object in layer.children.iter_mut().filter(|it| it.name == "object") {
                note.objects.push(object.place.clone());
                self.object(object)?;
            }
            // Before Tiled 0.15, an image layer had a position in place of an offset.
            for (old, new) in [("x", "offsetx"), ("y", "offsety")] {
                if let (Some(value), None) = (layer.take(old), layer.get(new)) {
                    layer.set(new, value);
                }
            }
            self.images(layer)?;
            layer.set("id", self.notes.layers.len());
            self.notes.layers.push(note);
            if layer.name == "group" {
                self.layers(layer)?;
            }
        }
        Ok(())
    }

    fn chunks(&mut self, layer: &mut Element) -> Result<Vec<Chunk>> {
        let size = match self.chunkless_size {
            (0, 0) => (0, 0),
            (width, height) => (
                layer.number_or("width", width)?,
                layer.number_or("height", height)?,
            ),
        };
        layer.set("width", 0);
        layer.set("height", 0);
        match layer.take_children("data").first() {
            Some(data) => data::read(data, size, self.budget),
            None => Ok(Vec::new()),
        }
    }

    fn object(&mut self, object: &mut Element) -> Result<()> {
        if object.get("gid").is_some() {
            object.set(
                "gid",
                checked_gid(object, self.notes.first_gids.first().copied())?,
            );
        }
        if let Some(written) = object.get("template") {
            let document = self.linked(object, written, "template", Self::template)?;
            let inherited = self.notes.documents[document].1.len();
            self.budget.spend(inherited, &object.place)?;
            object.set("template", document);
        }
        Ok(())
    }
}

/// An object's gid with its flips, or 0.
fn checked_gid(object: &Element, first_gid: Option<u32>) -> Result<u32> {
    const HEXAGONAL_TURN: u32 = 1 << 28;
    let gid = object.number_or("gid", 0)?;
    match gid & GID_BITS {
        0 => Ok(0),
        tile if first_gid.is_some_and(|first| tile >= first) => Ok(gid & !HEXAGONAL_TURN),
        tile => Err(object.error(format!("has gid {tile}, which is in no tileset"))),
    }
}
