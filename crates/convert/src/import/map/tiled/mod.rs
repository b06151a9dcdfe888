//! Reads one of Tiled's maps with its tilesets and templates, each of which may be XML or JSON.

mod data;
mod from_json;
pub mod node;
mod orientation;
mod project;
mod terrains;

use crate::error::Result;
use crate::files::{self, Files};
use crate::import::map::document::{
    Content, Document, GID_BITS, Image, Layer, Object, Pair, Style,
};
use crate::import::map::document::{Tile, Tileset, Tilesets, flip_of, pixels};
use crate::import::map::place::{Budget, Place};
use crate::import::map::properties::{self, Classes, Written};
use crate::picture::Rgba;
use mode13_gfx::map::{Properties, Shape, UNTINTED};
use mode13_gfx::{Flip, Point, Rect};
use node::Node;
use orientation::Orientation;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::{num::NonZeroU16, rc::Rc};

/// The most layers, or tilesets, that a map may have.
const MAX_PARTS: usize = 1024;
const POSITION: [&str; 2] = ["x", "y"];
const SIZE: [&str; 2] = ["width", "height"];
const ANCHORS: [(&str, Pair); 10] = [
    ("unspecified", (0.0, 1.0)),
    ("topleft", (0.0, 0.0)),
    ("top", (0.5, 0.0)),
    ("topright", (1.0, 0.0)),
    ("left", (0.0, 0.5)),
    ("center", (0.5, 0.5)),
    ("right", (1.0, 0.5)),
    ("bottomleft", (0.0, 1.0)),
    ("bottom", (0.5, 1.0)),
    ("bottomright", (1.0, 1.0)),
];
const ORDERS: [(&str, Flip); 4] = [
    ("right-down", Flip::NONE),
    ("right-up", Flip::Y),
    ("left-down", Flip::X),
    (
        "left-up",
        Flip::from_index(Flip::X.index() | Flip::Y.index()),
    ),
];
/// The attributes of a text that are not strings, and their types.
const TEXT_STYLES: [(&str, &str); 8] = [
    ("pixelsize", "int"),
    ("color", "color"),
    ("wrap", "bool"),
    ("bold", "bool"),
    ("italic", "bool"),
    ("underline", "bool"),
    ("strikeout", "bool"),
    ("kerning", "bool"),
];

/// Reads a map, its tilesets, its templates and its project, but no image.
pub fn load(files: &mut Files, path: &Path, budget: &mut Budget) -> Result<Document> {
    let mut reader = Reader {
        classes: project::classes(files, path, budget)?,
        budget,
        slant: None,
        tilesets: HashMap::new(),
        templates: HashMap::new(),
    };
    node::open(files, path, "map", |files, map| reader.map(files, map))
}

/// It reads each file once, however many name it.
struct Reader<'a> {
    budget: &'a mut Budget,
    classes: Classes,
    /// If the map is isometric, its cell and where its top is.
    slant: Option<((u16, u16), Pair)>,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Object>,
}

impl Reader<'_> {
    fn map(&mut self, files: &mut Files, map: Node) -> Result<Document> {
        let (orientation, cell) = (Orientation::of(map)?, tile_size(map)?);
        let size = (map.required("width")?, map.required("height")?);
        let lattice = orientation.lattice(map, cell, size.1)?;
        let top = (f64::from(size.1) * f64::from(cell.0) / 2.0, 0.0);
        self.slant = (orientation == Orientation::Isometric).then_some((cell, top));
        let mut document = Document {
            place: map.place(),
            size,
            cell: lattice.map_or(cell, |it| (it.cell.x as u16, it.cell.y as u16)),
            lattice,
            is_hexagonal: orientation == Orientation::Hexagonal,
            is_infinite: map.or("infinite", false)?,
            order: map.choice("renderorder", &ORDERS)?,
            parallax_origin: map.pair(["parallaxoriginx", "parallaxoriginy"], (0.0, 0.0))?,
            background: map.get("backgroundcolor")?,
            class: map.class().into(),
            properties: self.properties(map)?,
            tilesets: self.tilesets(files, map)?,
            layers: Vec::new(),
        };
        self.layers(files, map, &Style::plain(), &mut document)?;
        Ok(document)
    }

    /// Those of a map, a layer or a tileset.
    fn properties(&self, owner: Node) -> Result<Properties> {
        Ok(self.classes.resolve(owner.class(), &Written::of(owner)?))
    }

    fn tilesets(&mut self, files: &mut Files, parent: Node) -> Result<Tilesets> {
        let mut all = Vec::new();
        for node in parent.all("tileset") {
            if all.len() == MAX_PARTS {
                return Err(node.error(format!("is past the limit of {MAX_PARTS} tilesets")));
            }
            let first_gid = node.required("firstgid")?;
            if !(1..=GID_BITS).contains(&first_gid) {
                return Err(node.error(format!("firstgid must be from 1 to {GID_BITS}")));
            }
            let Some((path, key)) = linked(node, "source", "tileset")? else {
                all.push((first_gid, self.tileset(files, node)?));
                continue;
            };
            if !self.tilesets.contains_key(&key) {
                let read = node::open(files, &path, "tileset", |files, root| {
                    self.tileset(files, root)
                })?;
                self.tilesets.insert(key.clone(), read);
            }
            all.push((first_gid, self.tilesets[&key].clone()));
        }
        all.sort_by_key(|&(first_gid, _)| first_gid);
        Ok(Tilesets(all))
    }

    fn tileset(&mut self, files: &mut Files, node: Node) -> Result<Rc<Tileset>> {
        let sheet = image(node)?;
        let offset = node
            .child("tileoffset")
            .map(|offset| offset.pair(POSITION, (0_i16, 0)));
        let (x, y) = offset.transpose()?.unwrap_or_default();
        let mut tiles = BTreeMap::new();
        for tile in node.all("tile") {
            let mut own = self.tile(files, tile)?;
            // The shapes are drawn on one cell of this grid, at the foot of the picture.
            if let Some(grid) = node.child("grid")
                && Orientation::of(grid)? == Orientation::Isometric
            {
                let (width, height) = grid.pair(SIZE, (NonZeroU16::MIN, NonZeroU16::MIN))?;
                let (width, height) = (width.get(), height.get());
                let tall = own
                    .image
                    .as_ref()
                    .map_or_else(|| node.or("tileheight", 0), |it| Ok(it.size.1))?;
                let top = (f64::from(width) / 2.0, f64::from(tall) - f64::from(height));
                for (shape, _) in &mut own.shapes {
                    orientation::project(shape, (width, height), top);
                }
            }
            tiles.insert(tile.required("id")?, own);
        }
        terrains::add(node, &mut tiles)?;
        let plain = Tile {
            properties: self.properties(node)?,
            ..Tile::default()
        };
        for tile in tiles.values_mut() {
            let own = self.classes.resolve(&tile.class, &tile.written);
            tile.properties = properties::merged(&own, &plain.properties);
            self.budget
                .spend(tile.properties.heap_bytes(), &node.place())?;
        }
        let mut anchors = ANCHORS;
        if self.slant.is_some() {
            anchors[0].1 = (0.5, 1.0);
        }
        Ok(Rc::new(Tileset {
            tile_size: if sheet.is_some() {
                tile_size(node)?
            } else {
                (0, 0)
            },
            sheet,
            margin: node.or("margin", 0)?,
            spacing: node.or("spacing", 0)?,
            offset: Point::new(x.into(), y.into()),
            anchor: node.choice("objectalignment", &anchors)?,
            fills_cell: node.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_aspect: node.choice(
                "fillmode",
                &[("stretch", false), ("preserve-aspect-fit", true)],
            )?,
            tiles,
            plain,
            ..Tileset::new(node.name(), &node.place())
        }))
    }

    /// All but its `properties`.
    fn tile(&mut self, files: &mut Files, node: Node) -> Result<Tile> {
        let side = |name| node.or(name, 0_u16).map(i32::from);
        let frames = node
            .all("animation")
            .flat_map(|animation| animation.all("frame"));
        let frames =
            frames.map(|frame| Ok((frame.required("tileid")?, frame.required("duration")?)));
        let mut shapes = Vec::new();
        for group in node.all("objectgroup") {
            let shared = self.properties(group)?;
            for (mut shape, place) in self.objects(files, group, None)? {
                shape.properties = properties::merged(&shape.properties, &shared);
                self.budget.spend(shared.heap_bytes(), &place)?;
                shapes.push((shape, place));
            }
        }
        Ok(Tile {
            class: node.class().into(),
            properties: Properties::default(),
            written: Written::of(node)?,
            shapes,
            image: image(node)?,
            area: Rect::new(side("x")?, side("y")?, side("width")?, side("height")?),
            frames: frames.collect::<Result<_>>()?,
        })
    }

    /// Adds the layers of a map or a group, which has this style.
    fn layers(
        &mut self,
        files: &mut Files,
        parent: Node,
        outer: &Style,
        map: &mut Document,
    ) -> Result<()> {
        for node in parent.children() {
            let is = |name| node.is(name);
            let content = if is("layer") {
                let size = (!map.is_infinite)
                    .then(|| node.pair(SIZE, map.size))
                    .transpose()?;
                let chunks = node
                    .child("data")
                    .map(|data| data::read(data, size, self.budget));
                Some(Content::Tiles(chunks.transpose()?.unwrap_or_default()))
            } else if is("imagelayer") {
                Some(Content::Image(
                    image(node)?,
                    node.pair(["repeatx", "repeaty"], (false, false))?,
                ))
            } else if is("objectgroup") {
                Some(Content::Objects(self.objects(
                    files,
                    node,
                    Some(&map.tilesets),
                )?))
            } else if is("group") {
                None
            } else {
                continue;
            };
            let (style, place) = (style(node, &self.properties(node)?, outer)?, node.place());
            self.budget.spend(style.properties.heap_bytes(), &place)?;
            match content {
                None => self.layers(files, node, &style, map)?,
                Some(_) if map.layers.len() == MAX_PARTS => {
                    return Err(node.error(format!("is past the limit of {MAX_PARTS} layers")));
                }
                Some(content) => {
                    let (name, class) = (node.name().into(), node.class().into());
                    map.layers.push(Layer {
                        place,
                        name,
                        class,
                        style,
                        content,
                    });
                }
            }
        }
        Ok(())
    }

    /// With no tilesets they are the shapes of a tile, and can have no tiles themselves.
    fn objects(
        &mut self,
        files: &mut Files,
        layer: Node,
        tilesets: Option<&Tilesets>,
    ) -> Result<Vec<(Object, Place)>> {
        let is_top_down = layer.choice("draworder", &[("topdown", true), ("index", false)])?;
        let mut objects = Vec::new();
        for node in layer.all("object") {
            let (template, place) = (
                self.template(files, node, tilesets.is_some())?,
                node.place(),
            );
            let mut object = object(node, template, tilesets)?;
            if let Some((cell, top)) = self.slant.filter(|_| tilesets.is_some()) {
                orientation::project(&mut object, cell, top);
            }
            let mut written = object.written.clone();
            if let Some((tileset, id)) = &object.tile {
                let tile = tileset.tile(*id);
                written = written.over(&tile.written);
                if object.class.is_empty() {
                    object.class = tile.class.clone();
                }
            }
            object.properties = self.classes.resolve(&object.class, &written);
            if let Some((tileset, _)) = &object.tile {
                object.properties =
                    properties::merged(&object.properties, &tileset.plain.properties);
            }
            self.budget.spend(object.bytes(), &place)?;
            objects.push((object, place));
        }
        if is_top_down {
            objects.sort_by(|(a, _), (b, _)| a.position.1.total_cmp(&b.position.1));
        }
        Ok(objects)
    }

    /// What an object is before its own attributes.
    fn template(&mut self, files: &mut Files, user: Node, has_tiles: bool) -> Result<Object> {
        let Some((path, key)) = linked(user, "template", "template")? else {
            return Ok(Object::default());
        };
        if !self.templates.contains_key(&key) {
            let read = node::open(files, &path, "template", |files, root| {
                let node = root
                    .child("object")
                    .ok_or_else(|| root.error("has no <object>"))?;
                if node.optional("template").is_some() {
                    return Err(node.error("is in a template, so it cannot have one"));
                }
                let tilesets = has_tiles.then(|| self.tilesets(files, root)).transpose()?;
                object(node, Object::default(), tilesets.as_ref())
            })?;
            self.templates.insert(key.clone(), read);
        }
        Ok(self.templates[&key].clone())
    }
}

/// The file that an attribute names, and a path that is the same however that is written.
fn linked(node: Node, attribute: &str, what: &str) -> Result<Option<(PathBuf, PathBuf)>> {
    let Some(written) = node.optional(attribute) else {
        return Ok(None);
    };
    let place = node.place();
    let path = files::find(&place.file, written)
        .map_err(|cause| place.error(format!("the {what} {cause}")))?;
    if !path.is_file() {
        return Err(place.error(format!("the {what} \"{written}\" is not a file")));
    }
    let key = path.canonicalize().unwrap_or_else(|_| path.clone());
    Ok(Some((path, key)))
}

fn tile_size(node: Node) -> Result<(u16, u16)> {
    let side = |name| node.required(name).map(NonZeroU16::get);
    Ok((side("tilewidth")?, side("tileheight")?))
}

/// The image of a tileset, a tile or a layer. Tiled writes an empty path for a layer with none.
fn image(parent: Node) -> Result<Option<Image>> {
    let Some(node) = parent.child("image") else {
        return Ok(None);
    };
    match node.verbatim("source") {
        Some("") if parent.is("imagelayer") => Ok(None),
        Some(path) => Ok(Some(Image {
            place: node.place(),
            path: path.into(),
            size: node.pair(SIZE, (0, 0))?,
            transparent: node.get("trans")?.map(|[color @ .., _]: Rgba| color),
            made: None,
        })),
        None => Err(node.error("has no \"source\" attribute")),
    }
}

fn style(layer: Node, properties: &Properties, outer: &Style) -> Result<Style> {
    let mode = layer.optional("mode").unwrap_or("normal");
    if !mode.eq_ignore_ascii_case("normal") {
        return Err(layer.error(format!(
            "has the blend mode \"{mode}\", but only \"normal\" can be drawn; use opacity or a tint"
        )));
    }
    let own = layer.or("tintcolor", UNTINTED)?;
    let mut tint: [f64; 4] = std::array::from_fn(|at| outer.tint[at] * f64::from(own[at]) / 255.0);
    tint[3] *= layer.or("opacity", 1.0_f64)?.clamp(0.0, 1.0);
    // Before Tiled 0.15, an image layer had a position in place of an offset.
    let position = match layer.is("imagelayer") {
        true => layer.pair(POSITION, (0.0, 0.0))?,
        false => (0.0, 0.0),
    };
    let (x, y) = layer.pair(["offsetx", "offsety"], position)?;
    let (across, down) = layer.pair(["parallaxx", "parallaxy"], (1.0, 1.0))?;
    Ok(Style {
        visible: layer.or("visible", true)? && outer.visible,
        offset: (outer.offset.0 + x, outer.offset.1 + y),
        parallax: (outer.parallax.0 * across, outer.parallax.1 * down),
        tint,
        properties: properties::merged(properties, &outer.properties),
    })
}

fn object(node: Node, template: Object, tilesets: Option<&Tilesets>) -> Result<Object> {
    let mut object = Object {
        id: node.or("id", 0)?,
        written: Written::of(node)?.over(&template.written),
        transparency: 1.0
            - node
                .or("opacity", 1.0 - template.transparency)?
                .clamp(0.0, 1.0),
        position: node.pair(POSITION, (0.0, 0.0))?,
        size: node.pair(SIZE, template.size)?,
        degrees: node.or("rotation", template.degrees)?,
        is_hidden: !node.or("visible", !template.is_hidden)?,
        ..template
    };
    if node.verbatim("name").is_some() {
        object.name = node.name().into();
    }
    if !node.class().is_empty() {
        object.class = node.class().into();
    }
    let gid = node.or("gid", 0)?;
    if gid & GID_BITS != 0 {
        let tilesets =
            tilesets.ok_or_else(|| node.error("is a collision shape, so it cannot have a tile"))?;
        let (set, id) = tilesets.find(gid, &node.place())?;
        (object.tile, object.flip) = (Some((tilesets.0[set].1.clone(), id)), flip_of(gid));
    }
    for child in node.children() {
        let mut points = || -> Result<_> {
            object.points = child.required("points")?;
            let points = object.points.iter().copied().map(pixels);
            Ok(points.map(|point| (point.x, point.y)).collect())
        };
        object.shape = match child.tag().to_ascii_lowercase().as_str() {
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "point" => Shape::Point,
            "polygon" => Shape::Polygon(points()?),
            "polyline" => Shape::Polyline(points()?),
            "text" => {
                add_text_style(child, &mut object.written)?;
                Shape::Text(child.text())
            }
            _ => continue,
        };
    }
    if let Shape::Point | Shape::Polygon(_) | Shape::Polyline(_) = object.shape {
        object.size = (0.0, 0.0);
    }
    Ok(object)
}

/// A game draws text itself, so it gets the style as properties, such as `text.pixelsize`.
fn add_text_style(text: Node, all: &mut Written) -> Result<()> {
    for (name, value) in &text.element.attributes {
        let style = TEXT_STYLES
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name));
        all.set(
            format!("text.{name}"),
            style.map_or("string", |&(_, kind)| kind),
            value.into(),
        )
        .map_err(|cause| text.error(format!("{name} {cause}")))?;
    }
    Ok(())
}
