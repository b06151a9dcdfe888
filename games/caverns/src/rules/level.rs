//! A cave, as its Tiled map describes it.

use super::Mover;
use mode13::{map::Map, prelude::*};

/// The bits of a tile's `flags` property.
pub(super) mod flag {
    pub const LAVA: u8 = 4;
    pub const WATER: u8 = 8;
    pub const SPRING: u8 = 16;
    pub const DRAUGHT: u8 = 32;
    pub const SPIKES: u8 = 64;
}

/// What stands still until the hero touches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// Counts in the tally.
    Gem,
    /// Gives back a heart.
    Heart,
    /// A brazier, which heals the hero and saves the game.
    Checkpoint,
    /// The way to the next cave.
    Exit,
    /// The prize that ends the last one.
    Ruby,
}

/// An item at its place.
#[derive(Clone, Copy, Debug)]
pub struct Thing {
    /// What it is.
    pub item: Item,
    /// Where it is drawn.
    pub area: Rect,
}

/// All of a cave that play does not change.
pub struct Level {
    /// Its tiles and pictures.
    pub map: Rc<Map>,
    /// Where the hero comes in.
    pub start: Rect,
    /// At most 128.
    pub things: Vec<Thing>,
    /// At most 32.
    pub movers: Vec<Mover>,
    /// What the signs say, and where they can be read.
    pub hints: Vec<(Rect, String)>,
}

impl Level {
    /// Reads the map's objects.
    pub fn new(map: Rc<Map>) -> Result<Self> {
        use Item::*;
        let classes = [
            ("gem", Gem),
            ("heart", Heart),
            ("checkpoint", Checkpoint),
            ("exit", Exit),
            ("ruby", Ruby),
        ];
        let (mut things, mut movers, mut hints) = (Vec::new(), Vec::new(), Vec::new());
        for object in map.objects() {
            if let Some(&(_, item)) = classes.iter().find(|it| object.is(it.0)) {
                things.push(Thing {
                    item,
                    area: object.area,
                });
            } else if let Some(text) = object.properties.text("text") {
                hints.push((object.area, text.into()));
            } else {
                movers.extend(Mover::new(object));
            }
        }
        if things.len() > u128::BITS as usize || movers.len() > u32::BITS as usize {
            return Err(Error::new(
                "a cave may have 128 items, and 32 enemies and lifts",
            ));
        }
        let start = map
            .object("start")
            .ok_or_else(|| Error::new("a cave needs an object of class start"))?
            .area;
        Ok(Self {
            map,
            start,
            things,
            movers,
            hints,
        })
    }

    /// How many gems it has.
    pub fn gems(&self) -> u32 {
        self.things.iter().filter(|it| it.item == Item::Gem).count() as u32
    }
}
