//! Whatever stands, lies or flies between the walls.

use mode13::math::Vec2;
use serde::{Deserialize, Serialize};

/// Its name, such as `gold-key`, is its class in Tiled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Skeleton,
    Watcher,
    Warden,
    Coins,
    Chalice,
    Potion,
    SilverKey,
    GoldKey,
    Crown,
    Brazier,
    Urn,
    Spark,
    Fireball,
    Burst,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum State {
    Idle,
    Chasing,
    Attacking,
    Fallen,
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    pub kind: Kind,
    pub at: Vec2,
    /// A missile's velocity, or the place that a foe is walking to.
    pub aim: Vec2,
    pub state: State,
    /// How long it has been in its state.
    pub age: u32,
    /// Only a foe that still stands has any.
    pub health: u8,
    /// Counts down after it is hit.
    pub pain: u8,
}

impl Thing {
    pub fn new(kind: Kind, at: Vec2, aim: Vec2) -> Self {
        let health = match kind {
            Kind::Skeleton => 3,
            Kind::Watcher => 2,
            Kind::Warden => 16,
            _ => 0,
        };
        Self {
            kind,
            at,
            aim,
            state: State::Idle,
            age: 0,
            health,
            pain: 0,
        }
    }

    pub fn enter(&mut self, state: State) {
        (self.state, self.age) = (state, 0);
    }

    pub fn is_treasure(&self) -> bool {
        matches!(self.kind, Kind::Coins | Kind::Chalice)
    }
}
