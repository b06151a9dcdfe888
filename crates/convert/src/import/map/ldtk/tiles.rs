//! Layers of tiles and of IntGrid values.
//!
//! A cell of the game's map holds one tile. LDtk can stack them, fade them and put them anywhere,
//! so a cell that holds anything else gets a tile of its own, which shows the same.

use super::stamp::{self, Stamp};
use super::{Project, color, definitions::Sheet};
use crate::import::map::document::{Chunk, Content, Document, Image, Layer, Style, Tile, Tileset};
use crate::import::map::{json::Fields, properties::Written};
use crate::{Result, picture::Picture};
use mode13_gfx::{Flip, Rect, map::Value};
use std::collections::{BTreeMap, HashMap};
use std::{num::NonZeroU16, rc::Rc};

const USUAL_CELL: u16 = 16;
/// More than any sheet has.
const GIDS_PER_TILESET: u32 = 1 << 20;

/// The largest that divides the grid of every IntGrid, so that walls are exact. A finer grid of
/// tiles is taken if it fits too.
pub fn cell_size(layers: &[Fields]) -> Result<u16> {
    let (mut walls, mut art) = (Vec::new(), Vec::new());
    for layer in layers {
        let side = layer.required::<NonZeroU16>("__gridSize")?.get();
        match layer.required::<String>("__type")?.as_str() {
            "IntGrid" => walls.push(side),
            "Entities" => {}
            _ => art.push(side),
        }
    }
    let fits = |cell: &u16| walls.iter().all(|side| side % cell == 0);
    let finest = art.into_iter().filter(fits).min();
    let coarsest = walls.iter().min().and_then(|&side| (1..=side).rfind(fits));
    Ok(finest.or(coarsest).unwrap_or(USUAL_CELL))
}

/// Returns its first gid.
fn add_tileset(level: &mut Document, tileset: &Rc<Tileset>) -> u32 {
    let all = &mut level.tilesets.0;
    let known = all
        .iter()
        .find(|(_, own)| Rc::ptr_eq(own, tileset))
        .map(|&(first, _)| first);
    known.unwrap_or_else(|| {
        let first = (all.len() as u32)
            .saturating_mul(GIDS_PER_TILESET)
            .saturating_add(1);
        all.push((first, tileset.clone()));
        first
    })
}

fn content(layer: &Fields, width: u16, gids: Vec<u32>) -> Content {
    let place = layer.place();
    Content::Tiles(vec![Chunk {
        place,
        x: 0,
        y: 0,
        width,
        gids,
    }])
}

impl Project<'_> {
    /// An IntGrid gives a layer of its values, and another if its rules draw tiles.
    pub(super) fn tile_layers(
        &mut self,
        layer: &Fields,
        (name, mut style, scale): (String, Style, f64),
        level: &mut Document,
        make: &mut dyn FnMut(String, Style, Content) -> Layer,
    ) -> Result<Vec<Layer>> {
        if level.tilesets.0.len() > 250 {
            return Err(layer.error("the level has too many layers; the limit is about 100"));
        }
        let mut placed = layer.objects("autoLayerTiles")?;
        placed.extend(layer.objects("gridTiles")?);
        let sheet = match placed.is_empty() {
            true => None,
            false => self.sheet(layer, "__tilesetDefUid")?,
        };
        let tiles = match sheet {
            Some(sheet) => Some(self.tiles(layer, (&placed, &sheet, scale), level)?),
            None if placed.is_empty() => None,
            None => {
                return Err(layer.error(format!(
                    "the tileset of the layer \"{name}\" has no image file, as LDtk's own icons \
                     have none; give it one"
                )));
            }
        };
        if layer.required::<String>("__type")? != "IntGrid" {
            let mut properties = Written::default();
            self.definitions.walls.mark(&name, &mut properties);
            style.properties = properties.values();
            return Ok(vec![make(
                name,
                style,
                tiles.unwrap_or(Content::Tiles(Vec::new())),
            )]);
        }
        let are_shown = layer.find("__tilesetDefUid").is_none();
        let values = self.values(layer, &name, are_shown, level)?;
        let own_style = match are_shown {
            true => style.clone(),
            false => Style {
                visible: false,
                tint: Style::plain().tint,
                ..style.clone()
            },
        };
        let mut layers = vec![make(name.clone(), own_style, values)];
        layers.extend(tiles.map(|tiles| make(format!("{name} tiles"), style, tiles)));
        Ok(layers)
    }

    /// A tile's id is its value, and its class that value's name. Its picture is the value's colour.
    fn values(
        &mut self,
        layer: &Fields,
        name: &str,
        are_shown: bool,
        level: &mut Document,
    ) -> Result<Content> {
        let (definition, place, cell) =
            (self.definitions.layer(layer)?, layer.place(), level.cell.0);
        let mut groups = HashMap::<i64, String>::new();
        for group in definition.objects("intGridValuesGroups")? {
            let uid = group.required("uid")?;
            groups.extend(group.get("identifier")?.map(|name| (uid, name)));
        }
        let mut tileset = Tileset::new(name, &place);
        for (value, id) in definition.objects("intGridValues")?.iter().zip(1_u16..) {
            let (id, mut tile) = (value.or("value", id)?, Tile::default());
            tile.class = value.or("identifier", name.into())?;
            tile.written.insert("value".into(), Value::Int(id.into()));
            self.definitions.walls.mark(&tile.class, &mut tile.written);
            if let Some(group) = groups.get(&value.or("groupUid", 0)?) {
                tile.written
                    .insert("group".into(), Value::Text(group.clone()));
                self.definitions.walls.mark(group, &mut tile.written);
            }
            let [red, green, blue] = color(value, "color")?.unwrap_or_default();
            let pixels = usize::from(cell).pow(2);
            self.budget.spend(4 * pixels, &place)?;
            let pixels = vec![[red, green, blue, if are_shown { u8::MAX } else { 0 }]; pixels];
            tile.image = Some(Image::made(Picture::from_rgba(cell, cell, pixels), &place));
            tile.properties = tile.written.values();
            tileset.tiles.insert(id.into(), tile);
        }
        let (values, width): (Vec<u16>, usize) =
            (layer.required("intGridCsv")?, layer.required("__cWid")?);
        let each = usize::from(layer.required::<u16>("__gridSize")? / cell);
        let (columns, rows) = (usize::from(level.size.0), usize::from(level.size.1));
        self.budget.spend(4 * columns * rows, &place)?;
        let tileset = Rc::new(tileset);
        let first = add_tileset(level, &tileset);
        let gids = (0..rows * columns).map(|at| {
            let (column, row) = (at % columns / each, at / columns / each);
            let value = values
                .get(row.saturating_mul(width).saturating_add(column))
                .filter(|_| column < width);
            // LDtk keeps a value that was deleted in the grid, and shows nothing there.
            let value = value
                .map(|&it| u32::from(it))
                .filter(|it| tileset.tiles.contains_key(it));
            value.map_or(0, |value| first + value)
        });
        Ok(content(layer, level.size.0, gids.collect()))
    }

    fn tiles(
        &mut self,
        layer: &Fields,
        (placed, sheet, scale): (&[Fields], &Sheet, f64),
        level: &mut Document,
    ) -> Result<Content> {
        let (definition, place, set) = (
            self.definitions.layer(layer)?,
            layer.place(),
            &sheet.tileset,
        );
        let (cell, side) = (i32::from(level.cell.0), f64::from(set.tile_size.0));
        let (columns, rows) = (i32::from(level.size.0), i32::from(level.size.1));
        self.budget
            .spend(4 * columns as usize * rows as usize, &place)?;
        // The rules have allowed for this in the tiles that they placed.
        let is_by_hand = layer.required::<String>("__type")? == "Tiles";
        let spare = if is_by_hand {
            layer.required::<f64>("__gridSize")? - side
        } else {
            0.0
        };
        let pivot: [f64; 2] = [
            definition.or("tilePivotX", 0.0)?,
            definition.or("tilePivotY", 0.0)?,
        ];

        let mut stacks = BTreeMap::<(i32, i32), Vec<_>>::new();
        for tile in placed {
            let ([x, y], from): ([f64; 2], [u16; 2]) =
                (tile.required("px")?, tile.required("src")?);
            let to = [x + spare * pivot[0], y + spare * pivot[1], side, side].map(|it| it * scale);
            let stamp = Stamp {
                flip: Flip::from_index(tile.or::<usize>("f", 0)? & 3),
                alpha: (255.0 * tile.or::<f64>("a", 1.0)?).round() as u8,
                ..Stamp::new(
                    &sheet.picture,
                    [from[0].into(), from[1].into(), side, side],
                    to,
                )
            };
            let step = u32::from(set.tile_size.0) + u32::from(set.spacing);
            let [column, row] = from.map(|it| u32::from(it.saturating_sub(set.margin)) / step);
            let id =
                (column < sheet.columns && row < sheet.rows).then(|| row * sheet.columns + column);
            let area = stamp::pixels_of(to);
            let cells = |start: i32, end: i32, count: i32| {
                start.div_euclid(cell).max(0)..=(end - 1).div_euclid(cell).min(count - 1)
            };
            for row in cells(area.y, area.bottom(), rows) {
                for column in cells(area.x, area.right(), columns) {
                    self.budget.spend(8, &place)?;
                    stacks.entry((row, column)).or_default().push((id, stamp));
                }
            }
        }

        let first = add_tileset(level, set);
        let mut mixed = Tileset::new(&format!("{} mixed", set.name), &place);
        let (mut gids, mut known, mut mixed_cells) = (
            vec![0; columns as usize * rows as usize],
            HashMap::new(),
            Vec::new(),
        );
        for ((row, column), stack) in stacks {
            let (area, at) = (
                Rect::new(column * cell, row * cell, cell, cell),
                row as usize * columns as usize + column as usize,
            );
            let fills = |stamp: &Stamp| {
                stamp.to == [area.x, area.y, cell, cell].map(f64::from) && scale == 1.0
            };
            if let [(Some(id @ ..GIDS_PER_TILESET), stamp)] = stack[..]
                && fills(&stamp)
                && stamp.alpha == u8::MAX
            {
                gids[at] = (first + id) | (stamp.flip.index() as u32).reverse_bits();
                continue;
            }
            let picture = stamp::render(
                area,
                stack.iter().map(|&(_, stamp)| stamp),
                self.budget,
                &place,
            )?;
            // It has the tags of the tiles that cover its middle.
            let middle = (area.x + cell / 2, area.y + cell / 2);
            let tagged = stack
                .iter()
                .filter(|(_, stamp)| stamp::pixels_of(stamp.to).contains(middle));
            let tagged: Vec<_> = tagged
                .filter_map(|(id, _)| id.filter(|id| set.tiles.contains_key(id)))
                .collect();
            let (next, pixels) = (known.len() as u32, picture.to_rgba());
            if tagged.is_empty() && pixels.iter().all(|pixel| pixel[3] == 0) {
                continue;
            }
            let id = *known.entry((pixels, tagged.clone())).or_insert(next);
            if id == next {
                self.budget.spend(8 * picture.pixel_count(), &place)?;
                let written = tagged.iter().fold(Written::default(), |all, &id| {
                    set.tile(id).written.over(&all)
                });
                let tile = Tile {
                    class: tagged
                        .last()
                        .map_or(String::new(), |&id| set.tile(id).class.clone()),
                    properties: written.values(),
                    image: Some(Image::made(picture, &place)),
                    ..Tile::default()
                };
                mixed.tiles.insert(id, tile);
            }
            mixed_cells.push((at, id));
        }
        let first = add_tileset(level, &Rc::new(mixed));
        mixed_cells
            .into_iter()
            .for_each(|(at, id)| gids[at] = first + id);
        Ok(content(layer, level.size.0, gids))
    }
}
