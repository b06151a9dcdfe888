//! A floor as it was drawn in Tiled.

use super::{Kind, Thing, middle};
use mode13::gfx::{Align, Block, Grid, Tile};
use mode13::math::{Fixed, Vec2};
use mode13::{map::Map, prelude::*};
use serde::{Deserialize, Serialize, de::value};

/// The collision flags of what stops everything, and of what stops only feet.
pub(super) const WALL: u8 = 1;
pub(super) const CLUTTER: u8 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Door {
    pub cell: Point,
    pub key: Option<Kind>,
    pub is_secret: bool,
    /// How far it has slid aside, from 0 to 1.
    pub open: Fixed,
    /// How long until it starts to close.
    pub hold: u8,
}

pub struct Level {
    pub map: Rc<Map>,
    pub blocks: Grid<Block<Tile>>,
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
        let title = map.properties.text("title").unwrap_or("A map");
        let lacks = |what| format!("{title} has no {what}");
        let fault = |Point { x, y }, cause: &str| format!("{title}, cell {x}, {y}: {cause}");
        let walls = map.layer("walls").ok_or(lacks("layer \"walls\""))?;
        let (columns, rows) = (map.columns() as u16, map.rows() as u16);
        let inside = Rect::new(0, 0, map.columns(), map.rows()).inset(1);
        let (mut blocks, mut solid) = (Grid::new(columns, rows), Grid::new(columns, rows));
        let (mut doors, mut stairs, mut lamps, mut things) = (vec![], vec![], vec![], vec![]);
        for (cell, wall) in Grid::from_fn(columns, rows, |cell| walls.tile(cell)).iter() {
            let class = map.tiles().info(wall).map_or("", |info| &info.class);
            let is_door = matches!(class, "door" | "secret" | "silver-door" | "gold-door");
            if !inside.contains(cell) && (is_door || wall == Tile::EMPTY) {
                Err(fault(cell, "the map's edge must be a wall"))?;
            } else if is_door {
                let mut door = Door {
                    cell,
                    ..Door::default()
                };
                let (open, faces_x) = (door.open, walls.tile((cell.x + 1, cell.y)) == Tile::EMPTY);
                (door.key, door.is_secret) =
                    (kind(&class.replace("door", "key")), class == "secret");
                blocks.set(
                    cell,
                    Block::Door {
                        wall,
                        faces_x,
                        open,
                    },
                );
                doors.push(door);
            } else if wall != Tile::EMPTY {
                blocks.set(cell, Block::Wall(wall));
            }
            solid.set(cell, if wall == Tile::EMPTY { 0 } else { WALL });
            lamps.extend((class == "lamp").then_some(middle(cell)));
            stairs.extend((class == "stairs").then_some(middle(cell)));
        }
        let mut start = None;
        for object in map.objects() {
            let cell = map.cell_at(object.area.place(0, 0, Align::Center).origin());
            let (class, at) = (&object.class, middle(cell));
            let is_walled = solid.get(cell) != 0 || !inside.contains(cell);
            match kind(class) {
                _ if is_walled => Err(fault(cell, "an object is in a wall"))?,
                _ if object.is("start") => start = Some(at),
                Some(Kind::Spark | Kind::Fireball | Kind::Burst) | None => {
                    Err(fault(cell, &format!("no thing has the class {class:?}")))?
                }
                Some(kind) => things.push(Thing::new(kind, at, at)),
            }
        }
        for thing in &things {
            if matches!(thing.kind, Kind::Brazier | Kind::Urn) {
                solid.set(thing.at.floor(), CLUTTER);
            }
            lamps.extend((thing.kind == Kind::Brazier).then_some(thing.at));
        }
        let start = start.ok_or(lacks("object \"start\""))?;
        Ok(Self {
            map,
            blocks,
            start,
            stairs,
            lamps,
            solid,
            doors,
            things,
        })
    }

    /// An empty grid of its size.
    pub fn grid<T: Copy + Default>(&self) -> Grid<T> {
        Grid::new(self.map.columns() as u16, self.map.rows() as u16)
    }

    /// What a ray meets in a cell, with the doors as they now stand.
    #[inline(always)]
    pub fn block(&self, doors: &[Door], cell: Point) -> Block<Tile> {
        let mut block = self.blocks.get(cell);
        if let Block::Door { open, .. } = &mut block {
            let door = doors.iter().find(|door| door.cell == cell);
            *open = door.map_or(Fixed::ZERO, |door| door.open);
        }
        block
    }
}

fn kind(class: &str) -> Option<Kind> {
    let name = value::StringDeserializer::<value::Error>::new(class.to_lowercase());
    Kind::deserialize(name).ok()
}
