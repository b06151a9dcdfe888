//! What a cell of a floor can be.

/// The metals of the keys, in the order of their letters in a floor's file.
pub const METALS: [&str; 3] = ["gold", "jade", "azure"];

/// One cell of a floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tile {
    /// The dark beyond the walls.
    #[default]
    Rock,
    /// Masonry.
    Wall,
    /// A wall with a light on it.
    Torch,
    /// A wall that gives way.
    Cracked,
    /// A wall that shoots darts to the left (-1) or right (1).
    Slit(i8),
    /// Opens at a touch.
    Door,
    /// Opens for the key of the same number.
    Lock(u8),
    /// Bare ground.
    Ground,
    /// Stops whatever cannot fly.
    Water,
    /// Rise and fall in waves.
    Spikes,
    /// The way down.
    Stairs,
    /// Opens every lock of its number on this floor.
    Key(u8),
    /// A little treasure.
    Gold,
    /// A lot of it.
    Gem,
    /// Heals, when it is drunk.
    Potion,
    /// One more to throw.
    Dagger,
    /// Raises the most life that the hero can have.
    Heart,
    /// What the Lich leaves behind. It wins the game.
    Crown,
}

impl Tile {
    /// The tile that a character stands for in a floor's file.
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            ' ' => Self::Rock,
            '#' => Self::Wall,
            '*' => Self::Torch,
            '%' => Self::Cracked,
            '{' => Self::Slit(-1),
            '}' => Self::Slit(1),
            '+' => Self::Door,
            'A'..='C' => Self::Lock(symbol as u8 - b'A'),
            'a'..='c' => Self::Key(symbol as u8 - b'a'),
            '.' => Self::Ground,
            '~' => Self::Water,
            '^' => Self::Spikes,
            '>' => Self::Stairs,
            '$' => Self::Gold,
            '&' => Self::Gem,
            '!' => Self::Potion,
            '/' => Self::Dagger,
            'h' => Self::Heart,
            _ => return None,
        })
    }

    /// Whether it stops light and missiles.
    #[inline(always)]
    pub fn is_solid(self) -> bool {
        use Tile::*;
        matches!(
            self,
            Rock | Wall | Torch | Cracked | Slit(_) | Door | Lock(_)
        )
    }

    /// Whether it can be stood on.
    #[inline(always)]
    pub fn is_walkable(self) -> bool {
        !self.is_solid() && self != Self::Water
    }

    /// Whether a hero with these keys can walk on it, or open it.
    pub fn yields_to(self, keys: [bool; 3]) -> bool {
        match self {
            Self::Lock(metal) => keys[usize::from(metal)],
            Self::Door | Self::Cracked => true,
            _ => self.is_walkable(),
        }
    }
}
