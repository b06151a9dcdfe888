//! The gems that have landed, as one set of bits for each kind.

/// Cells across the well.
pub const COLUMNS: usize = 6;
/// Cells up the well. Row 0 is the floor, and a stack may reach three rows above the brim.
pub const ROWS: usize = 13;

/// A kind of gem: one of six colours, or [`STAR`].
pub type Gem = u8;
/// The gem that clears every one of the kind that it lands on.
pub const STAR: Gem = 6;
/// Three gems, the lowest first.
pub type Stack = [Gem; 3];

/// A set of cells: for each column, a bit for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet(pub [u16; COLUMNS]);

impl CellSet {
    /// How many there are.
    pub fn count(&self) -> u32 {
        self.iter().count() as u32
    }

    /// Each one's column and row, from the left and from the floor.
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (mut rest, mut column) = (self.0, 0);
        core::iter::from_fn(move || {
            while *rest.get(column)? == 0 {
                column += 1;
            }
            let row = rest[column].trailing_zeros() as usize;
            rest[column] &= rest[column] - 1;
            Some((column, row))
        })
    }

    /// The set that `join` makes of the columns of two.
    pub fn with(&self, other: &Self, join: impl Fn(u16, u16) -> u16) -> Self {
        Self(core::array::from_fn(|it| join(self.0[it], other.0[it])))
    }

    /// Those that lie in a line of three or more.
    fn lines(&self) -> Self {
        let own = &self.0;
        let mut found = own.map(|bits| {
            let middles = bits & bits << 1 & bits >> 1;
            middles | middles << 1 | middles >> 1
        });
        for x in 1..COLUMNS - 1 {
            let level = own[x - 1] & own[x] & own[x + 1];
            let rising = own[x - 1] << 1 & own[x] & own[x + 1] >> 1;
            let falling = own[x - 1] >> 1 & own[x] & own[x + 1] << 1;
            found[x - 1] |= level | rising >> 1 | falling << 1;
            found[x] |= level | rising | falling;
            found[x + 1] |= level | rising << 1 | falling >> 1;
        }
        Self(found)
    }
}

/// The contents of the well. No column has a gap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    kinds: [CellSet; STAR as usize + 1],
    heights: [u8; COLUMNS],
}

impl Board {
    /// What is in a cell.
    pub fn get(&self, column: usize, row: usize) -> Option<Gem> {
        let is_there = |cells: &CellSet| cells.0[column] >> row & 1 != 0;
        self.kinds.iter().position(is_there).map(|it| it as Gem)
    }

    /// Where each kind is.
    pub fn kinds(&self) -> &[CellSet] {
        &self.kinds
    }

    /// Every cell that holds a gem.
    pub fn filled(&self) -> CellSet {
        CellSet(self.heights.map(|height| ((1u32 << height) - 1) as u16))
    }

    /// How many gems a column holds.
    pub fn height(&self, column: usize) -> usize {
        self.heights[column].into()
    }

    /// The height of the tallest column.
    pub fn peak(&self) -> usize {
        self.heights.into_iter().max().unwrap_or(0).into()
    }

    /// Puts a stack on a column of at most [`ROWS`], and returns the cells that are to vanish.
    pub fn land(&mut self, column: usize, stack: Stack) -> CellSet {
        let top = self.height(column).checked_sub(1);
        let beneath = top.and_then(|row| self.get(column, row));
        for gem in stack {
            self.kinds[usize::from(gem)].0[column] |= 1 << self.heights[column];
            self.heights[column] += 1;
        }
        let struck = beneath.filter(|_| stack[0] == STAR);
        let struck = struck.map_or(CellSet::default(), |gem| self.kinds[usize::from(gem)]);
        self.lines().with(&struck, |a, b| a | b)
    }

    /// The gems that lie in a line of three or more of a kind.
    pub fn lines(&self) -> CellSet {
        let add = |all: CellSet, kind: &CellSet| all.with(&kind.lines(), |a, b| a | b);
        self.kinds.iter().fold(CellSet::default(), add)
    }

    /// Takes gems away, and lets those above them fall.
    pub fn remove(&mut self, cells: &CellSet) {
        let before = self.heights;
        for (column, row) in cells.iter() {
            let fallen = before[column] - self.heights[column];
            let below = (1 << (row - usize::from(fallen))) - 1;
            for kind in &mut self.kinds {
                let bits = &mut kind.0[column];
                *bits = *bits & below | *bits >> 1 & !below;
            }
            self.heights[column] -= 1;
        }
    }
}
