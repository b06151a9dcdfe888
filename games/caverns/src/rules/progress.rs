//! What a saved game holds.

/// How far the player has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The index of the cave.
    pub cave: usize,
    /// The index among its things of the checkpoint that was lit last.
    pub checkpoint: Option<usize>,
    /// A bit for each of its things that was picked up or lit.
    pub taken: u128,
    /// A bit for each of its movers that was stomped.
    pub stomped: u32,
    /// Gems found in all caves.
    pub gems: u32,
    /// Gems that the finished caves had.
    pub gems_offered: u32,
    /// Enemies stomped in all caves.
    pub foes: u32,
    /// Times that the hero went back to a checkpoint.
    pub falls: u32,
    /// Updates played.
    pub ticks: u32,
}

impl Progress {
    /// The start of the next cave, after one that had this many gems.
    pub fn next_cave(self, gems_offered: u32) -> Self {
        Self {
            cave: self.cave + 1,
            checkpoint: None,
            taken: 0,
            stomped: 0,
            gems_offered: self.gems_offered.saturating_add(gems_offered),
            ..self
        }
    }

    /// As it is stored.
    pub fn to_numbers(self) -> [u32; 12] {
        let Self {
            stomped,
            gems,
            gems_offered,
            foes,
            falls,
            ticks,
            ..
        } = self;
        let [a, b, c, d] = [0, 32, 64, 96].map(|shift| (self.taken >> shift) as u32);
        let checkpoint = self.checkpoint.map_or(0, |index| index as u32 + 1);
        [
            self.cave as u32,
            checkpoint,
            a,
            b,
            c,
            d,
            stomped,
            gems,
            gems_offered,
            foes,
            falls,
            ticks,
        ]
    }

    /// From what was stored.
    pub fn from_numbers(numbers: [u32; 12]) -> Self {
        let [
            cave,
            checkpoint,
            taken @ ..,
            stomped,
            gems,
            gems_offered,
            foes,
            falls,
            ticks,
        ] = numbers;
        Self {
            cave: cave as usize,
            checkpoint: (checkpoint as usize).checked_sub(1),
            taken: taken
                .iter()
                .rfold(0, |all, &part| all << 32 | u128::from(part)),
            stomped,
            gems,
            gems_offered,
            foes,
            falls,
            ticks,
        }
    }
}
