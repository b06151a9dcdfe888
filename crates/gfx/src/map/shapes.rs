//! Collision that is finer than a cell. The build has cut each shape into upright boxes.

use super::{lattice::Lattice, layer::Layer, object::Object, tiles::Tiles};
use crate::{flip::Flip, tilemap::Tile};
use alloc::vec::Vec;
use core::cell::Cell;
use mode13_core::{Grid, Point, Rect};

/// The collision shapes of a map, as a pack holds them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoredShapes {
    /// The boxes of its objects, as a hierarchy of bounds in which each node precedes its children.
    pub nodes: Vec<BoxNode>,
    /// The boxes of a whole cell, if that is a diamond or a hexagon.
    pub cell_boxes: Vec<Rect>,
    /// By [`Tile::index`], the boxes within the tile's picture, and their flags.
    pub tile_boxes: Vec<Vec<(Rect, u8)>>,
    /// By the same index, the shapes as they were drawn.
    pub outlines: Vec<Vec<Object<u16>>>,
}

/// A box of an object, or the bounds of several boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoxNode {
    /// The pixels of the map that it covers.
    pub area: Rect,
    /// How many of the following nodes are within it. A box has none.
    pub descendants: u32,
    /// The collision flags of a box.
    pub flags: u8,
    /// The id of its object.
    pub object: u32,
}

type Visit<'a> = &'a mut dyn FnMut(Rect, u8);

/// A trait, so that a game without shapes links none of this.
pub(super) trait Shapes {
    fn outlines(&self, tile: Tile) -> &[Object];
    /// Whether any shape is more than the flags of whole cells can tell.
    fn has_boxes(&self) -> bool;
    /// Visits each whole cell and each box that overlaps `area`.
    fn each_box(&self, layers: &[Layer], tiles: &Tiles, cells: &Grid<u8>, area: Rect, visit: Visit);
}

pub(super) struct LinkedShapes {
    /// Each with the layer and the index at which its object was last found.
    nodes: Vec<(BoxNode, Cell<(usize, usize)>)>,
    lattice: Option<Lattice>,
    cell_boxes: Vec<Rect>,
    tile_boxes: Vec<Vec<(Rect, u8)>>,
    /// Bounds every tile's boxes, from the corner of its cell.
    reach: Option<Rect>,
    outlines: Vec<Vec<Object>>,
}

impl Shapes for LinkedShapes {
    fn outlines(&self, tile: Tile) -> &[Object] {
        let outlines = tile.index().and_then(|index| self.outlines.get(index));
        outlines.map_or(&[], Vec::as_slice)
    }

    fn has_boxes(&self) -> bool {
        self.reach.is_some() || !self.nodes.is_empty() || self.lattice.is_some()
    }

    fn each_box(
        &self,
        layers: &[Layer],
        tiles: &Tiles,
        cells: &Grid<u8>,
        area: Rect,
        visit: Visit,
    ) {
        if !area.is_empty() {
            self.each_of_cells(cells, tiles, area, visit);
            self.each_of_tiles(layers, tiles, area, visit);
            self.each_of_objects(layers, area, visit);
        }
    }
}

impl LinkedShapes {
    pub fn new(stored: StoredShapes, lattice: Option<Lattice>, tiles: &Tiles) -> Option<Self> {
        let mut reach = None;
        for (index, boxes) in stored.tile_boxes.iter().enumerate() {
            tiles.images().get(index)?;
            for tile in (0..8).map(|flip| Tile::new(index).flipped(Flip::from_index(flip))) {
                for &(area, _) in boxes {
                    let area = placed(area, tile, tiles.offset(tile), tiles);
                    reach = Some(area.union(reach.unwrap_or(area)));
                }
            }
        }
        let link = |all: Vec<Object<u16>>| all.into_iter().map(|shape| shape.link(&[])).collect();
        Some(Self {
            nodes: (stored.nodes.iter().map(|&node| (node, Cell::default()))).collect(),
            lattice,
            cell_boxes: stored.cell_boxes,
            tile_boxes: stored.tile_boxes,
            reach,
            outlines: (stored.outlines.into_iter().map(link)).collect::<Option<_>>()?,
        })
    }

    fn each_of_tiles(&self, layers: &[Layer], tiles: &Tiles, area: Rect, visit: Visit) {
        let Some(reach) = self.reach else { return };
        for layer in layers.iter().filter(|layer| layer.flag_rule.flags(!0) != 0) {
            for plane in &layer.planes {
                let own = moved(area, Point::default() - layer.offset);
                let layout = (&self.lattice, Flip::NONE);
                tiles.each_cell(layout, (own, reach), &plane.tiles, |cell, corner| {
                    let tile = plane.tiles.get(cell);
                    let boxes = tile.index().and_then(|index| self.tile_boxes.get(index));
                    for &(part, flags) in boxes.into_iter().flatten() {
                        let part = placed(part, tile, corner + plane.offset + layer.offset, tiles);
                        let flags = layer.flag_rule.flags(flags);
                        if flags != 0 && part.intersection(area).is_some() {
                            visit(part, flags);
                        }
                    }
                });
            }
        }
    }

    fn each_of_cells(&self, cells: &Grid<u8>, tiles: &Tiles, area: Rect, visit: Visit) {
        let (layout, whole) = ((&self.lattice, Flip::NONE), tiles.cell());
        tiles.each_cell(layout, (area, whole), cells, |cell, corner| {
            match cells.get(cell) {
                0 => {}
                flags if self.lattice.is_none() => visit(moved(whole, corner), flags),
                flags => {
                    let parts = self.cell_boxes.iter().map(|&part| moved(part, corner));
                    let touched = parts.filter(|part| part.intersection(area).is_some());
                    touched.for_each(|part| visit(part, flags));
                }
            }
        });
    }

    fn each_of_objects(&self, layers: &[Layer], area: Rect, visit: Visit) {
        let mut next = 0;
        while let Some((node, place)) = self.nodes.get(next) {
            next += 1;
            if node.area.intersection(area).is_none() {
                next = next.saturating_add(node.descendants as usize);
            } else if node.descendants == 0 && is_present(node.object, place, layers) {
                visit(node.area, node.flags);
            }
        }
    }
}

/// Whether the game has left an object in the map. `place` saves searching for it each time.
fn is_present(id: u32, place: &Cell<(usize, usize)>, layers: &[Layer]) -> bool {
    let (layer, index) = place.get();
    let last = layers.get(layer).and_then(|layer| layer.objects.get(index));
    if last.is_some_and(|object| object.id == id) {
        return true;
    }
    let found = layers.iter().enumerate().find_map(|(at, layer)| {
        let index = layer.objects.iter().position(|object| object.id == id)?;
        Some((at, index))
    });
    found.map(|found| place.set(found)).is_some()
}

fn moved(area: Rect, by: Point) -> Rect {
    let corner = area.origin() + by;
    Rect::new(corner.x, corner.y, area.width, area.height)
}

/// Where a part of a tile's picture is when the tile stands in the cell that has this corner.
fn placed(mut part: Rect, tile: Tile, corner: Point, tiles: &Tiles) -> Rect {
    let (image, flip) = (&tiles.images()[tile.index().unwrap_or(0)], tile.flip());
    let (mut width, mut height) = (image.width(), image.height());
    if flip.contains(Flip::DIAGONAL) {
        (width, height) = (height, width);
        part = Rect::new(part.y, part.x, part.height, part.width);
    }
    if flip.contains(Flip::X) {
        part.x = width.saturating_sub(part.right());
    }
    if flip.contains(Flip::Y) {
        part.y = height.saturating_sub(part.bottom());
    }
    moved(part, corner + Point::new(0, tiles.cell().height - height))
}
