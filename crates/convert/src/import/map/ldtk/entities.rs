//! Entities, as objects.

use super::Project;
use super::stamp::{self, Area, Stamp};
use crate::Result;
use crate::import::map::document::{Image, Object, Tile, Tileset};
use crate::import::map::{json::Fields, place::Place};
use mode13_gfx::{Point, map::Value};
use std::{collections::HashMap, rc::Rc};

/// The id of each object of a level, by its entity's `iid`.
pub type Ids = HashMap<String, u32>;

/// What is drawn along one axis: the start and the length in the tile, and then in the entity.
type Span = [f64; 4];

pub fn ids(layers: &[Fields]) -> Result<Ids> {
    let mut ids = Ids::new();
    for layer in layers {
        for entity in layer.objects("entityInstances")? {
            ids.insert(key(&entity)?, ids.len() as u32 + 1);
        }
    }
    Ok(ids)
}

/// Before LDtk 1.0 an entity had no id, and its place in the file stands for one.
fn key(entity: &Fields) -> Result<String> {
    entity.or("iid", format!("{:p}", entity.json.text))
}

impl Project<'_> {
    pub(super) fn entities(
        &mut self,
        layer: &Fields,
        scale: f64,
        ids: &Ids,
    ) -> Result<Vec<(Object, Place)>> {
        let mut objects = Vec::new();
        for entity in layer.objects("entityInstances")? {
            let [x, y] = entity
                .required::<[f64; 2]>("px")?
                .map(|it| it.clamp(-1e8, 1e8));
            let pivot: [f64; 2] = entity
                .or("__pivot", [0.0; 2])?
                .map(|it: f64| it.clamp(0.0, 1.0));
            let size =
                [entity.required::<u16>("width")?, entity.required("height")?].map(f64::from);
            let mut object = Object {
                id: ids[&key(&entity)?],
                class: entity.required("__identifier")?,
                position: (
                    (x - pivot[0] * size[0]) * scale,
                    (y - pivot[1] * size[1]) * scale,
                ),
                size: (size[0] * scale, size[1] * scale),
                ..Object::default()
            };
            if let Some(iid) = entity.get("iid")? {
                object.written.insert("iid".into(), Value::Text(iid));
            }
            self.add_fields(
                &entity,
                layer.required("__gridSize")?,
                ids,
                &mut object.written,
            )?;
            let tags: Vec<String> = entity.or("__tags", Vec::new())?;
            for tag in &tags {
                object.written.set_default(tag.clone(), Value::Bool(true));
            }
            for name in tags
                .iter()
                .chain([&object.class, &layer.required("__identifier")?])
            {
                self.definitions.walls.mark(name, &mut object.written);
            }
            object.properties = object.written.values();
            if let Some(tile) = entity.object("__tile")? {
                let definition = self.definitions.named_by(&entity, "defUid")?;
                object.transparency =
                    1.0 - definition.or::<f64>("tileOpacity", 1.0)?.clamp(0.0, 1.0);
                object.tile = self
                    .look(&tile, &definition, (size, pivot, scale))?
                    .map(|it| (it, 0));
            }
            self.budget.spend(object.bytes(), &entity.place())?;
            objects.push((object, entity.place()));
        }
        Ok(objects)
    }

    /// A tileset whose only tile is what an entity of this size shows.
    fn look(
        &mut self,
        tile: &Fields,
        definition: &Fields,
        (size, pivot, scale): ([f64; 2], [f64; 2], f64),
    ) -> Result<Option<Rc<Tileset>>> {
        let Some(sheet) = self.sheet(tile, "tilesetUid")? else {
            return Ok(None);
        };
        let from: [u16; 4] = match tile.get("srcRect")? {
            Some(old) => old,
            None => [
                tile.required("x")?,
                tile.required("y")?,
                tile.required("w")?,
                tile.required("h")?,
            ],
        };
        let mode: String = definition.or("tileRenderMode", "Stretch".into())?;
        let borders: Vec<u16> = definition.or("nineSliceBorders", Vec::new())?;
        let key = format!(
            "{:p} {from:?} {mode} {borders:?} {size:?} {pivot:?} {scale}",
            sheet.picture
        );
        if let Some(known) = self.definitions.looks.get(&key) {
            return Ok(Some(known.clone()));
        }
        let from: Area = from.map(f64::from);
        let ratios = [0, 1].map(|axis| size[axis] / from[axis + 2].max(1.0));
        let spans = |axis: usize| {
            let (own, whole) = (from[axis + 2].max(1.0), size[axis]);
            let scaled =
                |factor: f64| vec![[0.0, own, (whole - own * factor) * pivot[axis], own * factor]];
            let border = |at: usize| f64::from(*borders.get(at).unwrap_or(&0));
            Ok(match mode.as_str() {
                "Stretch" => scaled(ratios[axis]),
                "FitInside" => scaled(ratios[0].min(ratios[1])),
                "Cover" => scaled(ratios[0].max(ratios[1])),
                "Crop" | "FullSizeCropped" | "FullSizeUncropped" => scaled(1.0),
                "Repeat" => repeated(own, whole, [0.0; 2]),
                "NineSlice" => repeated(own, whole, [[3, 1], [0, 2]][axis].map(border)),
                other => {
                    return Err(definition.error(format!("\"{other}\" is no way to draw a tile")));
                }
            })
        };
        let (across, down, picture) = (spans(0)?, spans(1)?, &*sheet.picture);
        let stamps = down.iter().flat_map(|y| {
            across.iter().map(move |x| {
                Stamp::new(
                    picture,
                    [from[0] + x[0], from[1] + y[0], x[1], y[1]],
                    [x[2], y[2], x[3], y[3]].map(|it| it * scale),
                )
            })
        });
        let area = match mode.as_str() {
            "FullSizeUncropped" => [across[0][2], down[0][2], across[0][3], down[0][3]],
            _ => [0.0, 0.0, size[0], size[1]],
        };
        let (area, place) = (stamp::pixels_of(area.map(|it| it * scale)), tile.place());
        let made = stamp::render(area, stamps, self.budget, &place)?;
        self.budget.spend(4 * made.pixel_count(), &place)?;
        let only = Tile {
            image: Some(Image::made(made, &place)),
            ..Tile::default()
        };
        let tileset = Rc::new(Tileset {
            offset: Point::new(area.x, area.y),
            keeps_size: true,
            tiles: [(0, only)].into(),
            ..Tileset::new(&sheet.tileset.name, &place)
        });
        self.definitions.looks.insert(key, tileset.clone());
        Ok(Some(tileset))
    }
}

/// The two ends of a tile of length `own` at the ends of `whole`, and its middle repeated between.
fn repeated(own: f64, whole: f64, [first, last]: [f64; 2]) -> Vec<Span> {
    let (middle, end) = ((own - first - last).max(1.0), whole - last);
    let starts = (0..)
        .map(|count| first + f64::from(count) * middle)
        .take_while(|&start| start < end);
    let middles = starts.map(|start| {
        [
            first,
            middle.min(end - start),
            start,
            middle.min(end - start),
        ]
    });
    middles
        .chain([[0.0, first, 0.0, first], [own - last, last, end, last]])
        .collect()
}
