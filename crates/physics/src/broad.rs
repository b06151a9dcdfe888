//! Finds the bodies that could meet in a step, on a hashed grid that is built anew each time.

use super::area::{X, Y};
use super::world::{END, Link, Slot};
use alloc::vec::Vec;

/// A body that would fill more cells is compared with all the others instead.
const MOST_CELLS: i32 = 64;
/// Keeps neighbouring rows apart in the table.
const ROW_STRIDE: i32 = 0x9E37;

#[derive(Clone, Debug, Default)]
pub struct Broad {
    /// The latest entry for each hash of a cell.
    heads: Vec<u32>,
    /// A slot, and the entry before it in the same chain.
    entries: Vec<(u32, u32)>,
    large: Vec<u32>,
}

impl Broad {
    /// Makes room ahead of time, so that steps seldom need to.
    pub fn reserve(&mut self, slots: usize) {
        self.heads.resize((2 * slots).next_power_of_two(), END);
        self.entries.clear();
        self.entries.reserve(4 * slots);
    }

    /// Links each two bodies whose reaches overlap. Cells are `1 << shift` wide and high.
    #[inline(never)]
    pub fn link(&mut self, slots: &mut [Slot], links: &mut Vec<Link>, shift: u32) {
        self.heads.fill(END);
        self.entries.clear();
        self.large.clear();
        let mask = self.heads.len() - 1;
        for index in 0..slots.len() {
            if slots[index].serial == 0 || slots[index].body.mask == 0 {
                continue;
            }
            let reach = slots[index].reach;
            let (left, top) = (reach.min[X] >> shift, reach.min[Y] >> shift);
            let (right, bottom) = ((reach.max[X] >> shift) + 1, (reach.max[Y] >> shift) + 1);
            if (right - left).saturating_mul(bottom - top) > MOST_CELLS {
                self.large.push(index as u32);
                continue;
            }
            for row in top..bottom {
                for column in left..right {
                    let hash = row.wrapping_mul(ROW_STRIDE).wrapping_add(column);
                    let head = &mut self.heads[hash as usize & mask];
                    let mut next = *head;
                    while let Some(&(other, before)) = self.entries.get(next as usize) {
                        if slots[other as usize].reach.overlaps(&reach) {
                            join(slots, links, index, other as usize);
                        }
                        next = before;
                    }
                    let before = core::mem::replace(head, self.entries.len() as u32);
                    self.entries.push((index as u32, before));
                }
            }
        }
        for (done, &index) in self.large.iter().enumerate() {
            let reach = slots[index as usize].reach;
            for other in 0..slots.len() {
                if slots[other].reach.overlaps(&reach)
                    && slots[other].serial != 0
                    && self.large[..done].binary_search(&(other as u32)).is_err()
                {
                    join(slots, links, index as usize, other);
                }
            }
        }
    }
}

/// Links two bodies both ways, once however many cells they share.
#[inline(never)]
fn join(slots: &mut [Slot], links: &mut Vec<Link>, index: usize, other: usize) {
    let latest = links.get(slots[other].first_link as usize);
    if index == other
        || latest.is_some_and(|link| link.other as usize == index)
        || !slots[index].body.meets(&slots[other].body)
    {
        return;
    }
    for (from, to) in [(index, other), (other, index)] {
        let next = core::mem::replace(&mut slots[from].first_link, links.len() as u32);
        links.push(Link {
            other: to as u32,
            next,
            is_touching: false,
            side: None,
        });
    }
}
