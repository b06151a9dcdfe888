use crate::code::{Routine, Tables};
use crate::{flip::Flip, image::Image};
use alloc::{boxed::Box, vec::Vec};
use core::{cell::Cell, ptr::NonNull};
use mode13_core::{Grid, Point, Rect};

/// What a cell of a layer shows: nothing, or one of a tileset's images, perhaps flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Tile(u16);

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self(0);
    /// How many images a tileset may have.
    pub const MAX_COUNT: usize = 8191;

    /// The tileset's image of this index, from 0. One that the tileset lacks shows nothing.
    ///
    /// # Panics
    /// If `index` is [`MAX_COUNT`](Self::MAX_COUNT) or more.
    pub const fn new(index: usize) -> Self {
        assert!(index < Self::MAX_COUNT, "a tile's index is too high");
        Self((index as u16 + 1) << 3)
    }

    /// A tile as it is stored: 0, or `(index + 1) * 8` plus 1, 2 and 4 for the x, y and diagonal
    /// flips.
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The opposite of [`from_bits`](Self::from_bits).
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The same image with this flip in place of its own.
    pub const fn flipped(self, flip: Flip) -> Self {
        match self.index() {
            Some(_) => Self(self.0 & !7 | flip.index() as u16),
            None => self,
        }
    }

    /// Which image it is; `None` for [`EMPTY`](Self::EMPTY).
    #[inline]
    pub const fn index(self) -> Option<usize> {
        (self.0 as usize >> 3).checked_sub(1)
    }

    /// How the image is flipped.
    #[inline]
    pub const fn flip(self) -> Flip {
        Flip::from_index(self.0 as usize)
    }

    /// Differs for each image and flip, and is below 8 for no image.
    #[inline(always)]
    pub(super) const fn key(self) -> usize {
        self.0 as usize
    }
}

/// The images that a map's tiles show.
///
/// An image of another size than the map's cells stands on its cell's bottom left corner.
pub struct Tileset {
    images: Vec<Image>,
    /// The largest width among them, and the largest height.
    pub(crate) widest: i32,
    pub(crate) tallest: i32,
    /// The size of the cells, which the map that takes the set gives it.
    pub(super) tile_width: i32,
    pub(super) tile_height: i32,
    animations: Vec<Animation>,
    /// For each tile, the image that shows in its place at the moment.
    shown: Box<[Cell<u16>]>,
    /// For masked and for opaque layers.
    shortcuts: [Shortcuts; 2],
}

/// What is known about drawing the tiles that fill their cells exactly, by [`Tile::key`]. It all
/// leads into the set's images.
pub(super) struct Shortcuts {
    pub routines: Tables<Routine>,
    /// The pixels of those that have none left out.
    pub solid: Box<[Cell<Option<NonNull<u8>>>]>,
}

impl Shortcuts {
    fn new(image_count: usize) -> Self {
        let keys = (image_count + 1) * 8;
        Self {
            routines: Tables::new(keys),
            solid: (0..keys).map(|_| Cell::new(None)).collect(),
        }
    }
}

struct Animation {
    tile: usize,
    /// Each image, and when in the cycle it ends.
    frames: Vec<(u16, u32)>,
}

impl Tileset {
    /// A set of these images, which tiles name by their index.
    ///
    /// # Panics
    /// If there are more than [`Tile::MAX_COUNT`].
    pub fn new(images: Vec<Image>) -> Self {
        assert!(
            images.len() <= Tile::MAX_COUNT,
            "a tileset has too many images"
        );
        Self {
            widest: images.iter().map(Image::width).max().unwrap_or(0),
            tallest: images.iter().map(Image::height).max().unwrap_or(0),
            tile_width: 1,
            tile_height: 1,
            animations: Vec::new(),
            shown: (0..images.len() as u16).map(Cell::new).collect(),
            shortcuts: [(); 2].map(|()| Shortcuts::new(images.len())),
            images,
        }
    }

    /// Cuts a sheet into tiles, row by row. Any part of a tile at the right or bottom is left out.
    pub fn from_sheet(sheet: &Image, tile_width: u16, tile_height: u16) -> Self {
        Self::new(sheet.cut(tile_width, tile_height))
    }

    /// The images.
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// Makes tile `index` cycle through `frames`: each an image's index and its milliseconds.
    ///
    /// # Panics
    /// If the set lacks any of those images.
    pub fn animate(&mut self, index: usize, frames: impl IntoIterator<Item = (usize, u32)>) {
        let checked = |index: usize| {
            assert!(
                index < self.images.len(),
                "an animation names a missing tile"
            );
            index as u16
        };
        let mut end_ms = 0_u32;
        let frames = frames.into_iter().map(|(image, duration_ms)| {
            end_ms = end_ms.saturating_add(duration_ms);
            (checked(image), end_ms)
        });
        let (frames, own) = (frames.collect(), checked(index));
        self.show(index, own);
        self.animations.retain(|animation| animation.tile != index);
        self.animations.push(Animation {
            tile: index,
            frames,
        });
    }

    /// Fixes the size of the cells, before any tile is drawn.
    pub(crate) fn in_cells(mut self, width: u16, height: u16) -> Self {
        assert!(width != 0 && height != 0, "a map's cells are empty");
        (self.tile_width, self.tile_height) = (width.into(), height.into());
        self
    }

    #[inline]
    pub(crate) fn cell_at(&self, Point { x, y }: Point) -> Point {
        Point::new(
            x.div_euclid(self.tile_width),
            y.div_euclid(self.tile_height),
        )
    }

    #[inline]
    pub(crate) fn cell_area(&self, Point { x, y }: Point) -> Rect {
        let (width, height) = (self.tile_width, self.tile_height);
        Rect::new(
            x.saturating_mul(width),
            y.saturating_mul(height),
            width,
            height,
        )
    }

    #[inline]
    pub(crate) fn collision_grid<'a>(&self, collision: &'a Grid<u8>) -> (&'a Grid<u8>, u16, u16) {
        (collision, self.tile_width as u16, self.tile_height as u16)
    }

    pub(crate) fn flags_in(&self, collision: &Grid<u8>, area: Rect) -> u8 {
        if area.is_empty() {
            return 0;
        }
        let first = self.cell_at(area.origin());
        let last = self.cell_at(Point::new(area.right() - 1, area.bottom() - 1));
        let columns = first.x.max(0) as usize..(last.x + 1).clamp(0, collision.columns()) as usize;
        let rows = first.y.max(0)..(last.y + 1).min(collision.rows());
        let cells = rows.filter_map(|row| collision.row(row).get(columns.clone()));
        cells.flatten().fold(0, |all, flags| all | flags)
    }

    /// Chooses the frame of each animation.
    pub(crate) fn set_time(&self, elapsed_ms: u32) {
        for Animation { tile, frames } in &self.animations {
            let cycle_ms = frames.last().map_or(0, |&(_, end_ms)| end_ms);
            let now_ms = elapsed_ms.checked_rem(cycle_ms).unwrap_or(0);
            if let Some(&(image, _)) = frames.iter().find(|&&(_, end_ms)| now_ms < end_ms) {
                self.show(*tile, image);
            }
        }
    }

    #[inline(never)]
    fn show(&self, index: usize, image: u16) {
        if self.shown[index].replace(image) != image {
            for key in (Tile::new(index).key()..).take(8) {
                self.update_shortcuts(Tile(key as u16));
            }
        }
    }

    /// Leads a tile's shortcuts to its new image.
    #[inline(never)]
    fn update_shortcuts(&self, tile: Tile) {
        for opaque in [false, true] {
            let shortcuts = self.shortcuts(opaque);
            shortcuts.solid[tile.key()].set(None);
            // Marking it as missing would cost the next draw a search through every cell.
            for (pitch, routines) in shortcuts.routines.iter() {
                if routines[tile.key()].get() != Routine::missing() {
                    routines[tile.key()].set(self.routine(tile, opaque, pitch));
                }
            }
        }
    }

    /// The code that draws a tile's whole cell, if there is any yet.
    #[inline(never)]
    pub(super) fn routine(&self, tile: Tile, opaque: bool, pitch: i32) -> Routine {
        let Some(image) = self.image(tile) else {
            return Routine::empty();
        };
        let routine = image.plain_slot(opaque).0.find(pitch);
        (routine.filter(|_| self.fills_cell(image))).unwrap_or(Routine::missing())
    }

    #[inline(always)]
    pub(super) fn fills_cell(&self, image: &Image) -> bool {
        (image.width(), image.height()) == (self.tile_width, self.tile_height)
    }

    /// The index of the image that a tile shows at the moment.
    #[inline]
    pub(crate) fn shown(&self, tile: Tile) -> Option<usize> {
        Some(self.shown.get(tile.index()?)?.get().into())
    }

    #[inline]
    pub(crate) fn image(&self, tile: Tile) -> Option<&Image> {
        Some(self.images[self.shown(tile)?].flipped(tile.flip()))
    }

    #[inline(always)]
    pub(super) fn shortcuts(&self, opaque: bool) -> &Shortcuts {
        &self.shortcuts[usize::from(opaque)]
    }
}
