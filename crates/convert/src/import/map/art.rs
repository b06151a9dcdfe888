//! The pictures of tiles and image layers. An image is loaded when something first needs it.

use super::document::{Image, Tile, Tileset};
use super::place::{Budget, Place};
use crate::error::Result;
use crate::files::{self, Files};
use crate::import::image;
use crate::picture::{Picture, Rgb};
use mode13_gfx::Rect;
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

pub struct Art<'a> {
    files: &'a mut Files,
    pub budget: &'a mut Budget,
    /// What the map needs, cut out.
    pub pictures: Vec<Picture>,
    by_file: HashMap<(PathBuf, Option<Rgb>), Rc<Picture>>,
    /// Saves finding the file again. The document outlives this, so an address is an identity.
    by_image: HashMap<*const Image, Rc<Picture>>,
    /// The picture of each tile, by its tileset and id.
    by_tile: HashMap<(*const Tileset, u32), usize>,
}

impl<'a> Art<'a> {
    pub fn new(files: &'a mut Files, budget: &'a mut Budget) -> Self {
        Self {
            files,
            budget,
            pictures: Vec::new(),
            by_file: HashMap::new(),
            by_image: HashMap::new(),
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

    pub fn load(&mut self, image: &Image) -> Result<Rc<Picture>> {
        if let Some(picture) = image.made.as_ref().or(self.by_image.get(&(image as _))) {
            return Ok(picture.clone());
        }
        let place = &image.place;
        let path = files::find(&place.file, &image.path)
            .map_err(|cause| place.error(format!("the image {cause}")))?;
        let key = (path, image.transparent);
        if !self.by_file.contains_key(&key) {
            let picture = image::read(self.files, &key.0).map_err(|error| place.error(error))?;
            let pixels = usize::from(picture.width) * usize::from(picture.height);
            self.budget.spend(pixels, place)?;
            self.by_file
                .insert(key.clone(), Rc::new(picture.with_transparent(key.1)));
        }
        self.by_image.insert(image, self.by_file[&key].clone());
        Ok(self.by_file[&key].clone())
    }

    /// The ids of the tiles that a game might place: all of a sheet, and of a collection those that
    /// are there and fit a cell, as one that is larger would slow every layer down.
    pub fn spare_ids(&mut self, tileset: &Tileset, cell: (u16, u16)) -> Result<Vec<u32>> {
        if let Some(image) = &tileset.sheet {
            let (columns, rows) = grid(tileset, &*self.load(image)?);
            return Ok((0..columns * rows).collect());
        }
        let fitting = tileset.tiles.iter().filter_map(|(&id, tile)| {
            let image = tile.image.as_ref()?;
            let Rect { width, height, .. } = area_of(tile, image.size);
            let fits =
                (1..=cell.0.into()).contains(&width) && (1..=cell.1.into()).contains(&height);
            let is_there =
                || image.made.is_some() || files::find(&image.place.file, &image.path).is_ok();
            (fits && is_there()).then_some(id)
        });
        Ok(fitting.collect())
    }

    /// The picture of a tile. `user` is to blame if there is no such tile.
    pub fn tile(&mut self, tileset: &Tileset, id: u32, user: &Place) -> Result<usize> {
        let key = (tileset as _, id);
        if let Some(&known) = self.by_tile.get(&key) {
            return Ok(known);
        }
        let missing = || user.error(format!("the tileset \"{}\" has no tile {id}", tileset.name));
        let picture = if let Some(image) = &tileset.sheet {
            let sheet = self.load(image)?;
            let (columns, rows) = grid(tileset, &sheet);
            if id >= columns * rows {
                return Err(missing());
            }
            let (margin, spacing) = (u32::from(tileset.margin), u32::from(tileset.spacing));
            let start = |index, size| (margin + index * (u32::from(size) + spacing)) as i32;
            let (width, height) = tileset.tile_size;
            let (x, y) = (start(id % columns, width), start(id / columns, height));
            let area = Rect::new(x, y, width.into(), height.into());
            sheet.crop(area).ok_or_else(missing)?
        } else {
            let tile = tileset.tiles.get(&id).ok_or_else(missing)?;
            let image = tile.image.as_ref().ok_or_else(missing)?;
            let whole = self.load(image)?;
            let (width, height) = (whole.width, whole.height);
            whole.crop(area_of(tile, (width, height))).ok_or_else(|| {
                image
                    .place
                    .error(format!("tile {id} is outside its {width}x{height} image"))
            })?
        };
        let index = self.add(picture, user)?;
        self.by_tile.insert(key, index);
        Ok(index)
    }
}

/// How many whole tiles a sheet has, across and down.
pub fn grid(tileset: &Tileset, sheet: &Picture) -> (u32, u32) {
    let (margin, spacing) = (u32::from(tileset.margin), u32::from(tileset.spacing));
    let count = |length: u16, tile: u16| {
        (u32::from(length) + spacing).saturating_sub(margin) / (u32::from(tile) + spacing)
    };
    let (width, height) = tileset.tile_size;
    (count(sheet.width, width), count(sheet.height, height))
}

/// What a tile of a collection shows of its image, which has this size.
fn area_of(Tile { area, .. }: &Tile, (width, height): (u16, u16)) -> Rect {
    let or = |own: i32, whole: u16| if own == 0 { whole.into() } else { own };
    Rect::new(
        area.x,
        area.y,
        or(area.width, width),
        or(area.height, height),
    )
}
