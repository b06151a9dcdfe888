//! A floor as it was drawn in Tiled, and rays through it.

use super::{Kind, Thing, cents, middle};
use mode13::gfx::{Grid, Tile};
use mode13::math::{Fixed, Vec2};
use mode13::{map::Map, prelude::*};
use serde::{Deserialize, Serialize};

/// The collision flags of what stops everything, and of what stops only feet.
pub(super) const WALL: u8 = 1;
pub(super) const CLUTTER: u8 = 4;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Square {
    Open,
    Wall(Tile),
    Door(Tile, u8),
    #[default]
    Outside,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Door {
    pub cell: Point,
    pub key: Option<Kind>,
    pub is_secret: bool,
    /// Whether one goes through it along x.
    pub faces_x: bool,
    /// How far it has slid aside, from 0 to 1.
    pub open: Fixed,
    /// How long until it starts to close.
    pub hold: u8,
}

/// Where a ray met a wall or a door.
pub struct Hit {
    pub tile: Tile,
    /// In lengths of the ray.
    pub distance: Fixed,
    pub at: Vec2,
    pub faces_x: bool,
    /// How far across the tile's picture, from 0 to 1.
    pub across: Fixed,
}

pub struct Level {
    pub map: Rc<Map>,
    pub squares: Grid<Square>,
    pub start: Vec2,
    pub stairs: Vec<Vec2>,
    pub lamps: Vec<Vec2>,
    /// These three are as at the start.
    pub solid: Grid<u8>,
    pub doors: Vec<Door>,
    pub things: Vec<Thing>,
}

impl Level {
    pub fn new(map: Rc<Map>) -> Result<Self> {
        let title = map.properties.text("title").unwrap_or("a map");
        let fault =
            |cell: Point, cause: &str| format!("{title}, cell {}, {}: {cause}", cell.x, cell.y);
        let walls = map
            .layer("walls")
            .ok_or(format!("{title} has no layer \"walls\""))?;
        let (columns, rows) = (map.columns() as u16, map.rows() as u16);
        let inside = Rect::new(0, 0, map.columns(), map.rows()).inset(1);
        let (mut squares, mut solid) = (Grid::new(columns, rows), Grid::new(columns, rows));
        let (mut doors, mut stairs, mut lamps, mut things) = (vec![], vec![], vec![], vec![]);
        for cell in (0..map.rows()).flat_map(|y| (0..map.columns()).map(move |x| Point::new(x, y)))
        {
            let tile = walls.tile(cell);
            let class = map.tiles().info(tile).map_or("", |info| &info.class);
            let mut square = if tile == Tile::EMPTY {
                Square::Open
            } else {
                Square::Wall(tile)
            };
            match class {
                "lamp" => lamps.push(middle(cell)),
                "stairs" => stairs.push(middle(cell)),
                "door" | "secret" | "silver-door" | "gold-door" => {
                    let index = u8::try_from(doors.len())
                        .map_err(|_| fault(cell, "a map may have 256 doors"))?;
                    let locks = [
                        ("silver-door", Kind::SilverKey),
                        ("gold-door", Kind::GoldKey),
                    ];
                    square = Square::Door(tile, index);
                    doors.push(Door {
                        cell,
                        key: locks.iter().find(|lock| lock.0 == class).map(|lock| lock.1),
                        is_secret: class == "secret",
                        faces_x: walls.tile(cell + Point::new(1, 0)) == Tile::EMPTY,
                        open: Fixed::ZERO,
                        hold: 0,
                    });
                }
                _ => {}
            }
            if !inside.contains(cell) && !matches!(square, Square::Wall(_)) {
                return Err(fault(cell, "the map's edge must be a wall").into());
            }
            squares.set(cell, square);
            solid.set(cell, if square == Square::Open { 0 } else { WALL });
        }
        let mut start = None;
        for object in map.objects() {
            let cell = map.cell_at(object.area.place(0, 0, mode13::gfx::Align::Center).origin());
            match Kind::CLASSES.iter().find(|class| object.is(class.0)) {
                _ if solid.get(cell) != 0 || !inside.contains(cell) => {
                    Err(fault(cell, "an object is in a wall"))?
                }
                Some(&(_, kind)) => things.push(Thing::new(kind, middle(cell), middle(cell))),
                None if object.is("start") => start = Some(middle(cell)),
                None => Err(fault(
                    cell,
                    &format!("no thing has the class \"{}\"", object.class),
                ))?,
            }
        }
        for thing in things
            .iter()
            .filter(|it| matches!(it.kind, Kind::Brazier | Kind::Urn))
        {
            solid.set(thing.at.floor(), CLUTTER);
            lamps.extend((thing.kind == Kind::Brazier).then_some(thing.at));
        }
        let start = start.ok_or(format!("{title} has no object \"start\""))?;
        Ok(Self {
            map,
            squares,
            start,
            stairs,
            lamps,
            solid,
            doors,
            things,
        })
    }

    /// Follows a ray from cell to cell, and tells `visit` of each.
    #[inline(always)]
    pub fn cast(&self, doors: &[Door], from: Vec2, ray: Vec2, mut visit: impl FnMut(Point)) -> Hit {
        let fraction = |value: Fixed| Fixed(value.0 & 0xFFFF);
        // The step to the next cell, the distance to that, and the distance between cells.
        let axis = |from: Fixed, along: Fixed| {
            let apart = Fixed(i32::MAX / along.0.abs().max(16) * 2);
            match along < Fixed::ZERO {
                true => (-1, fraction(from) * apart, apart),
                false => (1, (Fixed::ONE - fraction(from)) * apart, apart),
            }
        };
        let (mut x, mut y, mut cell) = (axis(from.x, ray.x), axis(from.y, ray.y), from.floor());
        let (mut distance, mut faces_x) = (Fixed::ZERO, false);
        let tile = loop {
            visit(cell);
            match self.squares.get(cell) {
                Square::Open => {}
                Square::Wall(tile) => break tile,
                Square::Outside => break Tile::EMPTY,
                Square::Door(tile, index) => {
                    // A door stands halfway through its cell.
                    let Some(&Door { faces_x, open, .. }) = doors.get(usize::from(index)) else {
                        break tile;
                    };
                    let halfway = if faces_x {
                        x.1 - x.2 / 2
                    } else {
                        y.1 - y.2 / 2
                    };
                    let at = from + ray * halfway;
                    let across = fraction(if faces_x { at.y } else { at.x }) - open;
                    if halfway >= distance && halfway < x.1.min(y.1) && across >= Fixed::ZERO {
                        return Hit {
                            tile,
                            distance: halfway,
                            at,
                            faces_x,
                            across,
                        };
                    }
                }
            }
            faces_x = x.1 < y.1;
            match faces_x {
                true => (distance, cell.x, x.1) = (x.1, cell.x + x.0, x.1 + x.2),
                false => (distance, cell.y, y.1) = (y.1, cell.y + y.0, y.1 + y.2),
            }
        };
        let at = from + ray * distance;
        // Each face reads from left to right.
        let across = fraction(if faces_x { at.y * x.0 } else { at.x * -y.0 });
        Hit {
            tile,
            distance,
            at,
            faces_x,
            across,
        }
    }

    /// Whether a place is at the top of the stairs.
    pub fn leads_down(&self, at: Vec2) -> bool {
        self.stairs
            .iter()
            .any(|&stairs| super::is_near(at, stairs, cents(95)))
    }
}
