//! What all the levels of a project share: its kinds of layer and entity, and its tilesets.

use super::{Project, stamp, walls::Walls};
use crate::import::map::document::{Image, Tile, Tileset};
use crate::import::map::{art, json::Fields};
use crate::{Result, picture::Picture};
use mode13_gfx::{Rect, map::Value};
use std::{collections::HashMap, num::NonZeroU16, rc::Rc};

pub struct Definitions<'a> {
    /// Layers, entities and tilesets, by their `uid`.
    all: HashMap<i64, Rc<Fields<'a>>>,
    sheets: HashMap<i64, Rc<Sheet>>,
    /// The tile of each look that entities have, by a description of all that makes it.
    pub looks: HashMap<String, Rc<Tileset>>,
    pub walls: Walls,
}

pub struct Sheet {
    pub tileset: Rc<Tileset>,
    pub picture: Rc<Picture>,
    pub columns: u32,
    pub rows: u32,
}

impl<'a> Definitions<'a> {
    pub fn read(root: &Fields<'a>, walls: Walls) -> Result<Self> {
        let lists = root
            .object("defs")?
            .ok_or_else(|| root.error("\"defs\" is missing"))?;
        let (mut all, mut names) = (HashMap::new(), Vec::new());
        for list in ["layers", "entities", "tilesets"] {
            for own in lists.objects(list)? {
                names.extend(
                    own.get::<String>("identifier")?
                        .filter(|_| list != "tilesets"),
                );
                names.extend(
                    own.or("tags", Vec::<String>::new())?
                        .into_iter()
                        .filter(|_| list == "entities"),
                );
                for (parts, name) in [
                    ("intGridValues", "identifier"),
                    ("intGridValuesGroups", "identifier"),
                    ("enumTags", "enumValueId"),
                ] {
                    for part in own.objects(parts)? {
                        names.extend(part.get::<String>(name)?);
                    }
                }
                all.insert(own.required("uid")?, Rc::new(own));
            }
        }
        walls.check(&names).map_err(|cause| lists.error(cause))?;
        Ok(Self {
            all,
            sheets: HashMap::new(),
            looks: HashMap::new(),
            walls,
        })
    }

    /// The one whose `uid` is in a field of `user`.
    pub fn named_by(&self, user: &Fields, field: &str) -> Result<Rc<Fields<'a>>> {
        let uid = user.required(field)?;
        self.all
            .get(&uid)
            .cloned()
            .ok_or_else(|| user.error(format!("{field} is {uid}, which nothing defines")))
    }

    pub fn layer(&self, instance: &Fields) -> Result<Rc<Fields<'a>>> {
        self.named_by(instance, "layerDefUid")
    }
}

impl Project<'_> {
    /// The tileset whose `uid` is in a field of `user`. `None` if its picture is not a file, as
    /// the icons inside LDtk are not.
    pub(super) fn sheet(&mut self, user: &Fields, field: &str) -> Result<Option<Rc<Sheet>>> {
        let (uid, own) = (
            user.required(field)?,
            self.definitions.named_by(user, field)?,
        );
        if let Some(known) = self.definitions.sheets.get(&uid) {
            return Ok(Some(known.clone()));
        }
        let Some(written) = own.get::<String>("relPath")? else {
            return Ok(None);
        };
        let (side, place) = (
            own.required::<NonZeroU16>("tileGridSize")?.get(),
            own.place(),
        );
        let mut tileset = Tileset {
            tile_size: (side, side),
            margin: own.or("padding", 0)?,
            spacing: own.or("spacing", 0)?,
            ..Tileset::new(&own.required::<String>("identifier")?, &place)
        };
        // Unlike Tiled, LDtk counts a part of a tile at the edge.
        let mut picture = self.picture(&own, &written)?;
        let (margin, step) = (
            u32::from(tileset.margin),
            u32::from(side) + u32::from(tileset.spacing),
        );
        let [columns, rows] = [picture.width, picture.height]
            .map(|it| u32::from(it).saturating_sub(2 * margin).div_ceil(step));
        if art::grid(&tileset, &picture) != (columns, rows) {
            let [width, height] = [columns, rows].map(|count| (margin + count * step) as i32);
            let whole = [0.0, 0.0, picture.width.into(), picture.height.into()];
            let stamps = [stamp::Stamp::new(&picture, whole, whole)];
            picture = stamp::render(Rect::new(0, 0, width, height), stamps, self.budget, &place)?;
        }
        for tag in own.objects("enumTags")? {
            let name: String = tag.required("enumValueId")?;
            for id in tag.or("tileIds", Vec::new())? {
                let tile: &mut Tile = tileset.tiles.entry(id).or_default();
                if tile.class.is_empty() {
                    tile.class = name.clone();
                }
                tile.written.insert(name.clone(), Value::Bool(true));
                self.definitions.walls.mark(&name, &mut tile.written);
            }
        }
        for data in own.objects("customData")? {
            let tile = tileset.tiles.entry(data.required("tileId")?).or_default();
            tile.written
                .insert("data".into(), Value::Text(data.required("data")?));
        }
        tileset
            .tiles
            .values_mut()
            .for_each(|tile| tile.properties = tile.written.values());
        let image = Image::made(picture, &place);
        let picture = image.made.clone().expect("it was just made");
        tileset.sheet = Some(image);
        let sheet = Rc::new(Sheet {
            tileset: Rc::new(tileset),
            picture,
            columns,
            rows,
        });
        self.definitions.sheets.insert(uid, sheet.clone());
        Ok(Some(sheet))
    }
}
