//! The pictures of tiles and image layers. An image is loaded when something first needs it.

use super::Budget;
use super::source::{self, Notes};
use super::xml::Place;
use crate::Result;
use crate::files::{self, Files};
use crate::import::image;
use crate::picture::{Picture, Rgb};
use mode13_formats::asset::Area;
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use tiled::Tileset;

pub struct Art<'a> {
    files: &'a mut Files,
    pub notes: &'a Notes,
    pub budget: Budget,
    /// What the map needs, cut out.
    pub pictures: Vec<Picture>,
    by_file: HashMap<(PathBuf, Option<Rgb>), Rc<Picture>>,
    by_note: HashMap<usize, Rc<Picture>>,
    /// The picture of each tile, by its tileset and id.
    by_tile: HashMap<(usize, u32), usize>,
}

impl<'a> Art<'a> {
    pub fn new(files: &'a mut Files, notes: &'a Notes, budget: Budget) -> Self {
        Self {
            files,
            notes,
            budget,
            pictures: Vec::new(),
            by_file: HashMap::new(),
            by_note: HashMap::new(),
            by_tile: HashMap::new(),
        }
    }

    /// Returns its index in `pictures`.
    pub fn add(&mut self, picture: Picture, user: &Place) -> Result<usize> {
        // An indexed picture brings its colours.
        let bytes = usize::from(picture.width) * usize::from(picture.height) + 1024;
        self.budget.spend(bytes, user)?;
        self.pictures.push(picture);
        Ok(self.pictures.len() - 1)
    }

    pub fn size(&self, picture: usize) -> (u16, u16) {
        (self.pictures[picture].width, self.pictures[picture].height)
    }

    pub fn load(&mut self, image: &tiled::Image) -> Result<Rc<Picture>> {
        let index = source::index(&image.source);
        if let Some(picture) = self.by_note.get(&index) {
            return Ok(picture.clone());
        }
        let note = &self.notes.images[index];
        let path = files::find(&note.place.file, &note.path)
            .map_err(|cause| note.place.error(format!("the image {cause}")))?;
        let key = (
            path,
            image
                .transparent_colour
                .map(|it| [it.red, it.green, it.blue]),
        );
        if !self.by_file.contains_key(&key) {
            let picture = image::read(self.files, &key.0).map_err(|it| note.place.error(it))?;
            let pixels = usize::from(picture.width) * usize::from(picture.height);
            self.budget.spend(pixels, &note.place)?;
            self.by_file
                .insert(key.clone(), Rc::new(picture.with_transparent(key.1)));
        }
        self.by_note.insert(index, self.by_file[&key].clone());
        Ok(self.by_file[&key].clone())
    }

    /// The ids of the tiles that a game might place: all of a sheet, and of a collection those that
    /// are there and fit a cell, as one that is larger would slow every layer down.
    pub fn spare_ids(&mut self, tileset: &Tileset, cell: (u16, u16)) -> Result<Vec<u32>> {
        if let Some(image) = &tileset.image {
            let (columns, rows) = grid(tileset, &*self.load(image)?);
            return Ok((0..columns * rows).collect());
        }
        let fitting = tileset.tiles().filter_map(|(id, tile)| {
            let note = &self.notes.images[source::index(&tile.image.as_ref()?.source)];
            let area = area_of(&tile, note.size);
            let fits = (1..=cell.0).contains(&area.width) && (1..=cell.1).contains(&area.height);
            (fits && files::find(&note.place.file, &note.path).is_ok()).then_some(id)
        });
        Ok(fitting.collect())
    }

    /// The picture of a tile. `user` is to blame if there is no such tile.
    pub fn tile(&mut self, tileset: &Tileset, id: u32, user: &Place) -> Result<usize> {
        let key = (source::index(&tileset.source), id);
        if let Some(&known) = self.by_tile.get(&key) {
            return Ok(known);
        }
        let missing = || user.error(format!("the tileset \"{}\" has no tile {id}", tileset.name));
        let picture = if let Some(image) = &tileset.image {
            let sheet = self.load(image)?;
            let (columns, rows) = grid(tileset, &sheet);
            if id >= columns * rows {
                return Err(missing());
            }
            let start = |index, size| (tileset.margin + index * (size + tileset.spacing)) as u16;
            let (width, height) = (tileset.tile_width, tileset.tile_height);
            let (x, y) = (start(id % columns, width), start(id / columns, height));
            let area = Area::new(x, y, width as u16, height as u16);
            sheet.crop(area).ok_or_else(missing)?
        } else {
            let tile = tileset.get_tile(id).ok_or_else(missing)?;
            let image = tile.image.as_ref().ok_or_else(missing)?;
            let whole = self.load(image)?;
            let (width, height) = (whole.width, whole.height);
            whole.crop(area_of(&tile, (width, height))).ok_or_else(|| {
                let cause = format!("tile {id} is outside its {width}x{height} image");
                self.notes.images[source::index(&image.source)]
                    .place
                    .error(cause)
            })?
        };
        let index = self.add(picture, user)?;
        self.by_tile.insert(key, index);
        Ok(index)
    }
}

/// The id and the milliseconds of each frame of a tile. A still one has none.
pub fn frames(tileset: &Tileset, id: u32) -> Vec<(u32, u32)> {
    let tile = tileset.get_tile(id);
    let frames = tile.iter().flat_map(|it| it.animation.iter().flatten());
    frames.map(|it| (it.tile_id, it.duration)).collect()
}

/// How many whole tiles a sheet has, across and down.
fn grid(tileset: &Tileset, sheet: &Picture) -> (u32, u32) {
    let count = |length: u16, tile: u32| {
        (u32::from(length) + tileset.spacing).saturating_sub(tileset.margin)
            / (tile + tileset.spacing)
    };
    (
        count(sheet.width, tileset.tile_width),
        count(sheet.height, tileset.tile_height),
    )
}

/// What a tile of a collection shows of its image, which has this size.
fn area_of(tile: &tiled::Tile, (width, height): (u16, u16)) -> Area {
    let rect = tile.image_rect.unwrap_or_default();
    let or = |own: i32, whole| if own == 0 { whole } else { own as u16 };
    Area::new(
        rect.x as u16,
        rect.y as u16,
        or(rect.width, width),
        or(rect.height, height),
    )
}
