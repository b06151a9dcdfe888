//! Where Tiled draws the cells and objects of a map that is not orthogonal.

use super::node::Node;
use crate::Result;
use crate::import::map::document::{Object, Pair, pixels};
use crate::import::map::outline::Outline;
use mode13_gfx::Point;
use mode13_gfx::map::{Lattice, Numbering, Shape};

#[derive(Clone, Copy, PartialEq)]
pub enum Orientation {
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
}

impl Orientation {
    /// That of a map, or of a tileset's `<grid>`.
    pub fn of(node: Node) -> Result<Self> {
        let all = [
            ("orthogonal", Self::Orthogonal),
            ("isometric", Self::Isometric),
            ("staggered", Self::Staggered),
            ("hexagonal", Self::Hexagonal),
        ];
        node.choice("orientation", &all)
    }

    pub fn lattice(
        self,
        map: Node,
        (width, height): (u16, u16),
        rows: u16,
    ) -> Result<Option<Lattice>> {
        let cell = Point::new(width.into(), height.into());
        let side = match self {
            Self::Orthogonal => return Ok(None),
            Self::Isometric => {
                let numbering = Numbering::Diagonals(rows);
                return Ok(Some(Lattice {
                    cell,
                    step: cell,
                    numbering,
                }));
            }
            Self::Staggered => 0,
            Self::Hexagonal => map.or("hexsidelength", 0_u16)?.into(),
        };
        let is_even = map.choice("staggerindex", &[("odd", false), ("even", true)])?;
        let (numbering, sides) = match map.choice("staggeraxis", &[("y", true), ("x", false)])? {
            true => (Numbering::Rows(is_even), Point::new(0, side)),
            false => (Numbering::Columns(is_even), Point::new(side, 0)),
        };
        // The two slanted parts are equal, so an odd pixel is dropped.
        let slants = Point::new((cell.x - sides.x) / 2 * 2, (cell.y - sides.y) / 2 * 2);
        let (cell, step) = (slants + sides, slants + sides * 2);
        if slants.x.min(slants.y) < 0 || cell.x.min(cell.y) < 1 {
            return Err(map.error(format!(
                "has no room in {width}x{height} for cells with a side of {side}"
            )));
        }
        Ok(Some(Lattice {
            cell,
            step,
            numbering,
        }))
    }
}

/// Moves an object of an isometric grid to where it is drawn. `top` is where the grid's 0, 0 is.
///
/// Tiled measures along both of the grid's axes in heights of a cell. A shape lies on the ground,
/// and becomes a polygon, but a tile or a text stands upright.
pub fn project(object: &mut Object, (width, height): (u16, u16), top: Pair) {
    let slanted = |(x, y): Pair| {
        (
            (x - y) * f64::from(width) / f64::from(height) / 2.0,
            (x + y) / 2.0,
        )
    };
    let (x, y) = slanted(object.position);
    let is_flat = object.tile.is_none() && !matches!(object.shape, Shape::Text(_));
    let unturned = Object {
        position: (0.0, 0.0),
        degrees: 0.0,
        ..object.clone()
    };
    if let Some(outline) = Outline::of(&unturned)
        .filter(|_| is_flat)
        .map(|it| it.map(slanted))
    {
        let points = outline.points.iter().copied().map(pixels);
        let points = points.map(|point| (point.x, point.y)).collect();
        object.shape = if outline.is_closed {
            Shape::Polygon(points)
        } else {
            Shape::Polyline(points)
        };
        (object.points, object.size) = (outline.points, (0.0, 0.0));
    }
    object.position = (top.0 + x, top.1 + y);
}
