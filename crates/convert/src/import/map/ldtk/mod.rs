//! Reads the levels of an LDtk project.

mod definitions;
mod entities;
mod fields;
mod stamp;
mod tiles;
mod walls;

use super::document::{Content, Document, Image, Layer, Style, Tilesets};
use super::json::{Fields, Source};
use super::{Level, place::Budget, properties::Written};
use crate::files::{self, Files};
use crate::options::{Options, parse_color};
use crate::picture::{Picture, Rgb};
use crate::{Error, Result, import::image};
use definitions::Definitions;
use mode13_gfx::{Flip, Rect, map::Value};
use stamp::{Area, Stamp};
use std::{collections::HashMap, num::NonZeroU16, path::Path};
use walls::Walls;

/// Before this, a project did not list its IntGrid values as it does now.
const OLDEST_VERSION: [u32; 2] = [0, 8];

pub fn is_project(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"jsonVersion\"")
}

pub fn load(
    files: &mut Files,
    path: &Path,
    options: &Options,
    budget: &mut Budget,
) -> Result<Vec<Level>> {
    let source = Source::open(files, path)?;
    let root = source.root()?;
    let version = root
        .find("jsonVersion")
        .map(|it| it.word())
        .transpose()?
        .unwrap_or_default();
    if !version.contains('.')
        || version
            .split('.')
            .map_while(|it| it.parse::<u32>().ok())
            .lt(OLDEST_VERSION)
    {
        return Err(root.error(format!(
            "this is from LDtk {version}; save it with LDtk 1.0 or later"
        )));
    }
    let (worlds, mut levels) = (root.objects("worlds")?, Vec::new());
    for world in worlds.iter().chain([&root]) {
        let prefix = world
            .get::<String>("identifier")?
            .filter(|_| worlds.len() > 1);
        let prefix = prefix.map_or(String::new(), |name| name + ".");
        for level in world.objects("levels")? {
            levels.push((
                format!("{prefix}{}", level.required::<String>("identifier")?),
                level,
            ));
        }
    }
    let mut names = HashMap::new();
    for (name, level) in &levels {
        for id in ["iid", "uid"].into_iter().filter_map(|it| level.find(it)) {
            names.insert(id.word()?, name.clone());
        }
    }
    let only = options.text("level");
    let is_wanted = |name: &str| only.is_none_or(|only| only.eq_ignore_ascii_case(name));
    if let Some(only) = only.filter(|_| !levels.iter().any(|(name, _)| is_wanted(name))) {
        let all: Vec<_> = levels.iter().map(|(name, _)| name.as_str()).collect();
        return Err(Error::in_file(
            path,
            format!("there is no level \"{only}\", only {}", all.join(", ")),
        ));
    }

    let definitions = Definitions::read(&root, Walls::of(options))?;
    let mut project = Project {
        files,
        path,
        budget,
        definitions,
        names,
    };
    let levels = levels
        .iter()
        .filter(|(name, _)| is_wanted(name))
        .map(|(name, level)| {
            let document = match level.get::<String>("externalRelPath")? {
                Some(written) => {
                    let found = files::find(path, &written)
                        .map_err(|cause| level.error(format!("the level {cause}")))?;
                    let source = Source::open(project.files, &found)?;
                    project.level(&source.root()?)?
                }
                None => project.level(level)?,
            };
            Ok((only.is_none().then(|| name.clone()), document))
        });
    levels.collect()
}

struct Project<'a> {
    files: &'a mut Files,
    path: &'a Path,
    budget: &'a mut Budget,
    definitions: Definitions<'a>,
    /// Of each level, by its ids.
    names: HashMap<String, String>,
}

impl Project<'_> {
    fn level(&mut self, level: &Fields) -> Result<Document> {
        let pixels = [
            level.required::<NonZeroU16>("pxWid")?,
            level.required("pxHei")?,
        ]
        .map(NonZeroU16::get);
        let layers = level.objects("layerInstances")?;
        self.budget.begin_map();
        let cell = tiles::cell_size(&layers)?;
        let ids = entities::ids(&layers)?;
        let mut document = Document {
            place: level.place(),
            size: (pixels[0].div_ceil(cell), pixels[1].div_ceil(cell)),
            cell: (cell, cell),
            lattice: None,
            is_hexagonal: false,
            is_infinite: false,
            order: Flip::NONE,
            parallax_origin: (f64::from(pixels[0]) / 2.0, f64::from(pixels[1]) / 2.0),
            background: color(level, "__bgColor")?
                .map(|[red, green, blue]| [red, green, blue, u8::MAX]),
            class: level.required("identifier")?,
            properties: self.level_properties(level, &ids)?.values(),
            tilesets: Tilesets(Vec::new()),
            layers: Vec::from_iter(self.backdrop(level, pixels)?),
        };
        for layer in layers.iter().rev() {
            let (name, class): (String, String) =
                (layer.required("__identifier")?, layer.required("__type")?);
            let (style, scale) = self.style(layer, &document)?;
            let mut add = |name, style, content| {
                let (place, class) = (layer.place(), class.clone());
                Layer {
                    place,
                    name,
                    class,
                    style,
                    content,
                }
            };
            let own = match class.as_str() {
                "Entities" => vec![add(
                    name,
                    style,
                    Content::Objects(self.entities(layer, scale, &ids)?),
                )],
                _ => self.tile_layers(layer, (name, style, scale), &mut document, &mut add)?,
            };
            document.layers.extend(own);
        }
        Ok(document)
    }

    fn level_properties(&self, level: &Fields, ids: &entities::Ids) -> Result<Written> {
        let mut all = Written::default();
        for (name, field) in [
            ("world.x", "worldX"),
            ("world.y", "worldY"),
            ("world.depth", "worldDepth"),
        ] {
            all.insert(name.into(), Value::Int(level.or(field, 0)?));
        }
        for (index, neighbour) in level.objects("__neighbours")?.iter().enumerate() {
            all.insert(
                format!("neighbours.{index}.side"),
                Value::Text(neighbour.required("dir")?),
            );
            if let Some(name) = self.level_of(neighbour)? {
                all.insert(format!("neighbours.{index}.level"), name);
            }
        }
        self.add_fields(level, 1.0, ids, &mut all).map(|()| all)
    }

    /// The name of the level that something refers to.
    fn level_of(&self, reference: &Fields) -> Result<Option<Value>> {
        let id = reference.find("levelIid").or(reference.find("levelUid"));
        let id = id.map(|it| it.word()).transpose()?;
        Ok(id
            .and_then(|id| self.names.get(&id).cloned())
            .map(Value::Text))
    }

    /// Also how large the layer is drawn, as LDtk shrinks one that is far away.
    fn style(&self, layer: &Fields, level: &Document) -> Result<(Style, f64)> {
        let definition = self.definitions.layer(layer)?;
        let depth: (f64, f64) = (
            definition.or("parallaxFactorX", 0.0)?,
            definition.or("parallaxFactorY", 0.0)?,
        );
        let is_scaled = definition.or("parallaxScaling", true)?;
        let scale = if is_scaled {
            (1.0 - depth.0).clamp(0.01, 2.0)
        } else {
            1.0
        };
        // A scaled layer starts from the level's corner, and any other from its middle.
        let (across, down) = if is_scaled {
            level.parallax_origin
        } else {
            (0.0, 0.0)
        };
        let offset = |name| Ok(f64::from(layer.or::<i16>(name, 0)?) * scale);
        let style = Style {
            visible: layer.or("visible", true)?,
            offset: (
                offset("__pxTotalOffsetX")? + across * depth.0,
                offset("__pxTotalOffsetY")? + down * depth.1,
            ),
            parallax: (1.0 - depth.0, 1.0 - depth.1),
            tint: [
                255.0,
                255.0,
                255.0,
                255.0 * layer.or::<f64>("__opacity", 1.0)?.clamp(0.0, 1.0),
            ],
            ..Style::plain()
        };
        Ok((style, scale))
    }

    /// The level's background picture, cut and scaled.
    fn backdrop(&mut self, level: &Fields, [width, height]: [u16; 2]) -> Result<Option<Layer>> {
        let Some((written, position)) = level
            .get::<String>("bgRelPath")?
            .zip(level.object("__bgPos")?)
        else {
            return Ok(None);
        };
        let (picture, place) = (self.picture(level, &written)?, level.place());
        let (from, [across, down]): (Area, [f64; 2]) =
            (position.required("cropRect")?, position.required("scale")?);
        let repeats = level.get::<String>("bgPos")?.as_deref() == Some("Repeat");
        let [left, top]: [f64; 2] = match repeats {
            true => [
                level.or("bgPivotX", 0.5)? * (f64::from(width) - from[2]),
                level.or("bgPivotY", 0.5)? * (f64::from(height) - from[3]),
            ],
            false => position.required("topLeftPx")?,
        };
        let to = [left, top, from[2] * across, from[3] * down];
        let whole = Rect::new(0, 0, width.into(), height.into());
        let area = if repeats {
            Some(stamp::pixels_of(to))
        } else {
            stamp::pixels_of(to).intersection(whole)
        };
        let area = area.unwrap_or(Rect::new(0, 0, 1, 1));
        let made = stamp::render(area, [Stamp::new(&picture, from, to)], self.budget, &place)?;
        Ok(Some(Layer {
            name: "background".into(),
            class: String::new(),
            style: Style {
                offset: (area.x.into(), area.y.into()),
                ..Style::plain()
            },
            content: Content::Image(Some(Image::made(made, &place)), (repeats, repeats)),
            place,
        }))
    }

    fn picture(&mut self, user: &Fields, written: &str) -> Result<Picture> {
        let path = files::find(self.path, written)
            .map_err(|cause| user.error(format!("the image {cause}")))?;
        let picture = image::read(self.files, &path).map_err(|error| user.error(error))?;
        self.budget.spend(picture.pixel_count(), &user.place())?;
        Ok(picture.with_transparent(None))
    }
}

fn color(fields: &Fields, name: &str) -> Result<Option<Rgb>> {
    let parse = |text: String| {
        parse_color(&text).ok_or_else(|| fields.error(format!("\"{text}\" is not a colour")))
    };
    fields.get(name)?.map(parse).transpose()
}
