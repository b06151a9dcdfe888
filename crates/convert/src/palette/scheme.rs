//! A finished palette, and the index that it gives each colour.
//!
//! No opaque colour becomes 0, so black stays opaque. Entries that no art needs keep the default
//! palette's colours, and the 16 text colours are the last to go.

use super::{Usage, quantize::quantize};
use crate::picture::Rgb;
use mode13_gfx::Palette;
use std::collections::{HashMap, HashSet};

/// The text colours and a black that is not transparent, as the default palette has them.
const STANDARD: u8 = 17;

pub struct Scheme {
    pub colors: [Rgb; 256],
    /// The colours from index 1 on that art may be mapped to. The last fills the rest.
    choices: Palette,
    choice_count: u8,
    exact: HashMap<Rgb, u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Free,
    /// In the palette of some indexed art, but in none of its pixels.
    Lent,
    Used,
}

/// A palette that is being made.
#[derive(Clone)]
pub(super) struct Draft {
    colors: [Rgb; 256],
    slots: [Slot; 256],
}

impl Scheme {
    /// The colours of a palette file.
    pub(super) fn fixed(given: &[Rgb]) -> Self {
        let mut colors = [[0; 3]; 256];
        // Index 0 is transparent, so art gets its colour from a copy where there is room for one.
        let with_copy = given.iter().chain(given.first());
        let count = colors.iter_mut().zip(with_copy).map(|(to, it)| *to = *it);
        let count = count.count();
        Self::new(colors, count.max(2))
    }

    fn new(colors: [Rgb; 256], count: usize) -> Self {
        let choices = std::array::from_fn(|at| colors[(at + 1).min(count - 1)]);
        let exact = (1..count).rev().map(|at| (colors[at], at as u8));
        Self {
            colors,
            choices: Palette::new(choices),
            choice_count: (count - 1) as u8,
            exact: exact.collect(),
        }
    }

    /// The nearest colour that is not transparent.
    pub fn index_of(&self, color: Rgb) -> u8 {
        let nearest = || self.choices.nearest(color).min(self.choice_count - 1) + 1;
        self.exact.get(&color).copied().unwrap_or_else(nearest)
    }

    /// Whether each index that art shows has its own colour here.
    pub(super) fn suits(&self, usage: &Usage) -> bool {
        let agrees = |at| !differ(self.colors[usize::from(at)], usage.declared_at(at));
        usage.kept.iter().all(|&(at, _)| at == 0 || agrees(at))
    }
}

/// Whether a VGA shows two colours differently.
pub(super) fn differ(a: Rgb, b: Rgb) -> bool {
    a.map(|it| it >> 2) != b.map(|it| it >> 2)
}

impl Draft {
    pub fn new() -> Self {
        Self {
            colors: *Palette::default().colors(),
            slots: [Slot::Free; 256],
        }
    }

    /// Gives indexed art the entries that no other has taken. Returns whether it got all that it shows.
    pub fn admit(&mut self, usage: &Usage) -> bool {
        // Entry 0 fills the empty screen, so it is never lent.
        for (at, &color) in usage.declared.iter().enumerate().skip(1) {
            if self.slots[at] == Slot::Free {
                (self.colors[at], self.slots[at]) = (color, Slot::Lent);
            }
        }
        let mut has_all = true;
        for &(index, _) in &usage.kept {
            let (at, color) = (usize::from(index), usage.declared_at(index));
            match self.slots[at] {
                Slot::Used => has_all &= index == 0 || !differ(self.colors[at], color),
                _ => (self.colors[at], self.slots[at]) = (color, Slot::Used),
            }
        }
        has_all
    }

    /// Whether `wanted` can have an entry each, or if they are many, at least half the palette.
    pub fn has_room_for(&self, wanted: &[(Rgb, u32)]) -> bool {
        let entries = self.slots.iter().zip(self.colors).skip(1);
        let used: Vec<_> = entries.filter(|it| *it.0 == Slot::Used).collect();
        let present: HashSet<_> = used.iter().map(|it| it.1).collect();
        let missing = wanted.iter().filter(|it| !present.contains(&it.0));
        used.len() + missing.take(128).count() <= 255
    }

    /// Gives each wanted colour an entry, or where they are too many, the best few of them.
    pub fn finish(mut self, wanted: &[(Rgb, u32)]) -> Scheme {
        let taken = (1..256).rev().filter(|&at| self.slots[at] != Slot::Free);
        let present: HashMap<_, _> = taken.map(|at| (self.colors[at], at)).collect();
        let mut missing = Vec::new();
        for &(color, count) in wanted {
            match present.get(&color) {
                Some(&at) => self.slots[at] = Slot::Used,
                None => missing.push((color, count)),
            }
        }
        let with = |slot| move |&at: &u8| self.slots[usize::from(at)] == slot;
        let mut room: Vec<u8> = (STANDARD..=255).filter(with(Slot::Free)).collect();
        room.extend((1..=255).rev().filter(with(Slot::Lent)));
        let standard: Vec<u8> = (1..STANDARD).rev().filter(with(Slot::Free)).collect();
        let colors = if missing.len() <= room.len() + standard.len() {
            room.extend(standard);
            missing.iter().map(|it| it.0).collect()
        } else {
            quantize(&missing, room.len())
        };
        for (at, color) in room.into_iter().zip(colors) {
            self.colors[usize::from(at)] = color;
        }
        Scheme::new(self.colors, 256)
    }
}
