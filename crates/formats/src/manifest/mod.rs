//! RES.XML: the list of a game's resources, and the SPX files of images and sprites that it names.
//!
//! Each kind of resource has its own names, and names that differ only in letter case are the
//! same name. Paths are as written; [`Manifest::path_of`] resolves them.

mod grid;
mod kind;
mod names;
mod schema;
mod sprite;

pub use grid::Grid;
pub use kind::Kind;
pub use names::Names;
pub use sprite::{Frame, Sprite};

use crate::error::{Error, Result};
use crate::{ini, path, text, xml, xml::Element};
use alloc::{boxed::Box, format, string::String, vec, vec::Vec};
use core::fmt;

/// What a manifest lists.
#[derive(Clone, Debug, Default)]
pub struct Manifest {
    /// The path of the manifest, and then those of its SPX files.
    pub files: Vec<String>,
    /// The resources in file order, and then the palettes that only a `palette` attribute names.
    pub entries: Vec<Entry>,
    /// Where each name is among them.
    pub names: Names,
    /// The palette that the root element gives to all art that names none.
    pub palette: Option<usize>,
}

/// One resource.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What it is.
    pub kind: Kind,
    /// What the game calls it.
    pub name: String,
    /// What it is made from.
    pub source: Source,
    /// The entry of the palette that it is seen in, if it names one.
    pub palette: Option<usize>,
    /// Whether it is loaded at start, and not when first asked for.
    pub is_eager: bool,
    /// The frames and timing, if it is a sprite.
    pub sprite: Option<Box<Sprite>>,
    /// The attributes that tell the build how to convert it, and the game's own, which begin `x-`.
    pub options: Vec<(String, String)>,
    /// Which of [`Manifest::files`] defines it.
    pub file: usize,
    /// On which line.
    pub line: u32,
}

/// What a resource is made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file, relative to the one that names it.
    File(String),
    /// Another entry: the image of a sprite, or the first art to name a palette.
    Entry(usize),
}

/// Why a manifest was refused. Displays as a line for each error, with the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The manifest, or one of its SPX files.
    pub file: String,
    /// The place and cause of each fault. There is at least one.
    pub errors: Vec<Error>,
}

impl Refusal {
    fn new(file: &str, error: Error) -> Self {
        Self {
            file: file.into(),
            errors: vec![error],
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, error) in self.errors.iter().enumerate() {
            let start = if at == 0 { "" } else { "\n" };
            write!(f, "{start}{}: {error}", self.file)?;
        }
        Ok(())
    }
}

/// Gives the contents of an SPX file by its path, or else the cause of the failure.
pub type ReadFile<'a> = &'a mut dyn FnMut(&str) -> core::result::Result<Vec<u8>, String>;

/// Reads the manifest or SPX `file`, which was found at `path`.
///
/// An unknown element or attribute is an error, unless its name begins `x-`.
pub fn decode(path: &str, file: &[u8], read: ReadFile) -> core::result::Result<Manifest, Refusal> {
    let mut reader = Reader::default();
    for (written, line) in reader.add_file(path, file, &["resources", "sprite-xml"])? {
        let own_path = path::join(path, &written);
        let contents = read(&own_path).map_err(|cause| {
            let cause = format!("<sprite-xml> \"{written}\": {cause}");
            Refusal::new(path, Error::at_line(line, cause))
        })?;
        let nested = reader.add_file(&own_path, &contents, &["sprite-xml"])?;
        if let Some(&(_, line)) = nested.first() {
            let cause = "<sprite-xml> belongs in the manifest: one SPX file cannot name another";
            return Err(Refusal::new(&own_path, Error::at_line(line, cause)));
        }
    }
    reader.resolve()
}

impl Manifest {
    /// A manifest that would lie beside the file at `path`, and list it alone.
    pub fn of_file(kind: Kind, name: &str, path: &str) -> Self {
        let mut manifest = Self::default();
        manifest.files.push(path.into());
        let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        manifest.add(Entry {
            sprite: (kind == Kind::Sprite).then(Box::default),
            ..Entry::new(kind, name.into(), Source::File(file_name.into()), 0, 1)
        });
        manifest
    }

    /// The index of the entry of that kind and name, in any letter case.
    pub fn find(&self, kind: Kind, name: &str) -> Option<usize> {
        self.names.find(kind, name, |at| &self.entries[at].name)
    }

    /// The path of the file that an entry comes from, at first or second hand.
    pub fn path_of(&self, index: usize) -> String {
        let entry = &self.entries[index];
        match &entry.source {
            Source::File(written) => path::join(&self.files[entry.file], written),
            Source::Entry(other) => self.path_of(*other),
        }
    }

    fn add(&mut self, entry: Entry) -> usize {
        self.names.add(entry.kind, &entry.name, self.entries.len());
        self.entries.push(entry);
        self.entries.len() - 1
    }
}

impl Entry {
    fn new(kind: Kind, name: String, source: Source, file: usize, line: u32) -> Self {
        Self {
            kind,
            name,
            source,
            palette: None,
            is_eager: false,
            sprite: None,
            options: Vec::new(),
            file,
            line,
        }
    }

    /// The value of one of its [`options`](Self::options).
    pub fn option(&self, name: &str) -> Option<&str> {
        let mut options = self.options.iter();
        let (_, value) = options.find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    /// The name of an option that has no effect unless the build converts the file.
    pub fn conversion(&self) -> Option<&str> {
        let converts = |(name, value): &&(String, String)| match name.eq_ignore_ascii_case("remap")
        {
            true => ini::switch(value) != Some(false),
            false => !schema::is_own(name),
        };
        Some(&self.options.iter().find(converts)?.0)
    }
}

#[derive(Default)]
struct Reader {
    manifest: Manifest,
    /// These may name what is defined further down, so they are resolved afterwards.
    sheets: Vec<(usize, String)>,
    palettes: Vec<(usize, String)>,
    default_palette: Option<String>,
    is_eager: bool,
}

impl Reader {
    /// Returns the path and line of each `<sprite-xml>` in it.
    fn add_file(
        &mut self,
        path: &str,
        file: &[u8],
        roots: &[&str],
    ) -> core::result::Result<Vec<(String, u32)>, Refusal> {
        self.manifest.files.push(path.into());
        let (mut included, mut errors) = (Vec::new(), Vec::new());
        let read = xml::read(file, roots, |root| {
            schema::note(&mut errors, self.add_defaults(root));
            for element in root.children() {
                let name = element.name();
                let index = schema::position(schema::ELEMENTS, name);
                let added = match index.and_then(|at| Kind::ALL.get(at)) {
                    Some(&kind) => self.add_entry(kind, element),
                    None if element.is("sprite-xml") => schema::check_leaf(element, &["path"])
                        .and_then(|()| element.required("path"))
                        .map(|path| included.push((path.into(), element.line()))),
                    None => schema::unknown_child(root, element, schema::ELEMENTS),
                };
                schema::note(&mut errors, added);
            }
            Ok(())
        });
        schema::note(&mut errors, read);
        let file = path.into();
        match errors.is_empty() {
            true => Ok(included),
            false => Err(Refusal { file, errors }),
        }
    }

    fn add_defaults(&mut self, root: Element) -> Result<()> {
        schema::check(root, schema::ROOT)?;
        if self.manifest.files.len() > 1 {
            return schema::exclude(root, schema::ROOT, "a manifest that includes it");
        }
        self.default_palette = root.optional("palette").map(String::from);
        self.is_eager = is_eager(root, root.optional("load"))?.unwrap_or(false);
        Ok(())
    }

    fn add_entry(&mut self, kind: Kind, element: Element) -> Result<()> {
        const KNOWN: [&str; 5] = ["name", "path", "palette", "load", "image"];
        let (mut known, mut options) = ([None; KNOWN.len()], Vec::new());
        // One pass tells that an entry is sound, which spares DOS the full check.
        let (allowed, mut is_plain) = (schema::attributes(kind), element.is_empty());
        for (name, value) in element.attributes() {
            match KNOWN.iter().position(|own| own.eq_ignore_ascii_case(name)) {
                Some(at) => is_plain &= known[at].replace(value).is_none() && at < 2,
                None => {
                    is_plain &= options.is_empty();
                    is_plain &= kind != Kind::Sprite && schema::position(allowed, name).is_some();
                    // What cuts and times a sprite is read below, on DOS too.
                    let converting = if kind == Kind::Sprite {
                        schema::OWN_FILE
                    } else {
                        allowed
                    };
                    if name.eq_ignore_ascii_case("letters") {
                        // A space is a letter too.
                        options.push((name.into(), element.verbatim(name).unwrap_or(value).into()));
                    } else if schema::is_own(name) || schema::position(converting, name).is_some() {
                        options.push((name.into(), value.into()));
                    }
                }
            }
        }
        match kind {
            _ if is_plain => {}
            Kind::Sprite => schema::check(element, allowed)?,
            _ => schema::check_leaf(element, allowed)?,
        }
        let [name, path, palette, load, image] = known;
        let name = name.ok_or_else(|| element.lacks("name"))?;
        let manifest = &mut self.manifest;
        let (index, file) = (manifest.entries.len(), manifest.files.len() - 1);
        if let Some(twin) = manifest.find(kind, name).map(|at| &manifest.entries[at]) {
            let mut cause = format!("name \"{name}\" is already used on line {}", twin.line);
            if twin.file != file {
                cause = format!("{cause} of {}", manifest.files[twin.file]);
            }
            return Err(element.error(&cause));
        }
        let source = match (image, path) {
            (Some(image), _) => {
                schema::exclude(element, schema::OWN_FILE, "\"image\"")?;
                self.sheets.push((index, image.into()));
                Source::Entry(index)
            }
            (None, Some(path)) => Source::File(path.into()),
            (None, None) if kind == Kind::Sprite => {
                return Err(element.error("needs an \"image\" attribute or a \"path\""));
            }
            (None, None) => return Err(element.lacks("path")),
        };
        if let Some(palette) = palette.or(self.default_palette.as_deref())
            && kind.is_art()
            && image.is_none()
        {
            self.palettes.push((index, palette.into()));
        }
        let sprite = (kind == Kind::Sprite).then(|| Sprite::read(element));
        manifest.add(Entry {
            is_eager: is_eager(element, load)?.unwrap_or(self.is_eager),
            sprite: sprite.transpose()?.map(Box::new),
            options,
            ..Entry::new(kind, name.into(), source, file, element.line())
        });
        Ok(())
    }

    fn resolve(self) -> core::result::Result<Manifest, Refusal> {
        let mut manifest = self.manifest;
        for (index, name) in self.palettes {
            let palette = manifest.find(Kind::Palette, &name).unwrap_or_else(|| {
                let first = &manifest.entries[index];
                let source = Source::Entry(index);
                manifest.add(Entry::new(
                    Kind::Palette,
                    name,
                    source,
                    first.file,
                    first.line,
                ))
            });
            manifest.entries[index].palette = Some(palette);
        }
        for (index, image) in self.sheets {
            let sheet = manifest.find(Kind::Image, &image).ok_or_else(|| {
                let Entry {
                    name, file, line, ..
                } = &manifest.entries[index];
                let cause =
                    format!("<sprite> \"{name}\" uses image \"{image}\", which no <image> defines");
                Refusal::new(&manifest.files[*file], Error::at_line(*line, cause))
            })?;
            manifest.entries[index].source = Source::Entry(sheet);
            manifest.entries[index].palette = manifest.entries[sheet].palette;
        }
        manifest.palette = (self.default_palette).and_then(|it| manifest.find(Kind::Palette, &it));
        Ok(manifest)
    }
}

fn is_eager(element: Element, load: Option<&str>) -> Result<Option<bool>> {
    let choose = |value| {
        text::choice(value, &[("eager", true), ("lazy", false)]).ok_or_else(|| {
            element.error(&format!("load is \"{value}\", but must be eager or lazy"))
        })
    };
    load.map(choose).transpose()
}

/// Refuses what an XML font has no use for, by a manifest's rules.
pub(crate) fn check_font(root: Element) -> Result<()> {
    schema::check(root, &["image", "height", "padding", "replace-color"])?;
    root.children()
        .try_for_each(|child| match child.is("char") {
            // All four are required, so there is no other, and looking would slow a 386.
            true if child.attributes().count() == 4 && child.children().next().is_none() => {
                child.refuse_text()
            }
            true => schema::check_leaf(child, &["code", "x", "y", "width"]),
            false => schema::unknown_child(root, child, &["char"]),
        })
}
