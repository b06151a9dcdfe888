//! Layers that are tinted or translucent.

use crate::palette::{Palette, Rgb};
use crate::tilemap::{self, Camera, Tileset};
use crate::{blend::BlendTable, image::Image, surface::Surface};
use alloc::{rc::Rc, vec::Vec};
use core::cell::RefCell;
use mode13_core::Point;

/// The tint and opacity that change nothing.
pub const UNTINTED: [u8; 4] = [u8::MAX; 4];

/// A colour multiplied by a layer's tint.
pub fn tinted(color: Rgb, tint: Rgb) -> Rgb {
    core::array::from_fn(|at| ((u16::from(color[at]) * u16::from(tint[at]) + 127) / 255) as u8)
}

/// A table for each tint of a map, made when it is first drawn.
pub(super) struct Tints {
    tables: RefCell<Vec<([u8; 4], Rc<BlendTable>)>>,
    // Pointers, so that a game without tints links no blending.
    make_table: fn([u8; 4], &Palette) -> BlendTable,
    pub draw_tiles: fn(&mut Surface, &Tileset, &tilemap::Layer, &Camera, u32, &BlendTable),
    pub draw_image: fn(&mut Surface, &Image, Point, &BlendTable),
}

impl Tints {
    pub fn new() -> Self {
        Self {
            tables: RefCell::default(),
            make_table,
            draw_tiles: Surface::draw_tiles_blended,
            draw_image: |canvas, image, at, table| canvas.draw_blended(image, at, table),
        }
    }

    pub fn table(&self, tint: [u8; 4], palette: &Palette) -> Rc<BlendTable> {
        let mut tables = self.tables.borrow_mut();
        if let Some((_, table)) = tables.iter().find(|(known, _)| *known == tint) {
            return table.clone();
        }
        let table = Rc::new((self.make_table)(tint, palette));
        tables.push((tint, table.clone()));
        table
    }
}

fn make_table([tint @ .., opacity]: [u8; 4], palette: &Palette) -> BlendTable {
    let mixed = BlendTable::translucent(palette, opacity);
    if tint == UNTINTED[..3] {
        return mixed;
    }
    let tinted = palette.table(|color| tinted(color, tint));
    BlendTable::from_fn(|drawn, covered| {
        mixed.entries()[usize::from(tinted[usize::from(drawn)])][usize::from(covered)]
    })
}
