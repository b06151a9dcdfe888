//! Finds the bodies that could meet in a step, by sweeping from left to right over bands of rows.

use super::area::{X, Y};
use super::world::{END, Link, Slot};
use alloc::vec::Vec;

/// Bands that are this many apart share a chain.
const BANDS: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Broad {
    /// Each slot after the left of its reach, sorted. It changes little from step to step.
    order: Vec<(i32, u32)>,
    /// The same, without the sleepers that are beside no body that is awake.
    near: Vec<(i32, u32)>,
    entries: Vec<Entry>,
}

/// One in a band's chain of the bodies that the sweep may still be within.
#[derive(Clone, Copy, Debug)]
struct Entry {
    right: i32,
    slot: u32,
    before: u32,
}

impl Broad {
    /// Takes in a slot that is now the last, and makes room so that steps seldom need to.
    pub fn add(&mut self, slot: u32) {
        if slot == 0 {
            self.order.clear();
        }
        self.order.push((0, slot));
        self.near.clear();
        self.near.reserve(self.order.len());
        self.entries.clear();
        self.entries.reserve(4 * self.order.len());
    }

    /// Links each two bodies whose reaches overlap. It gives up if one that is awake meets a sleeper.
    #[inline(never)]
    pub fn link(&mut self, slots: &mut [Slot], links: &mut Vec<Link>, sleepers: usize) -> bool {
        if !sort_nearly_sorted(&mut self.order, slots) {
            (self.order.iter_mut()).for_each(|it| it.0 = slots[it.1 as usize].reach.min[X]);
            self.order.sort_unstable();
        }
        let order = match sleepers > slots.len() / 2 {
            true => near_the_awake(&self.order, slots, &mut self.near),
            false => &self.order[..],
        };
        let (shift, entries) = (band_shift(slots), &mut self.entries);
        entries.clear();
        // Bands start off the lines of tiles, across which every resting body reaches.
        let offset = 1 << shift >> 3;
        // Each band's latest entry, and the furthest right that any of its bodies reaches.
        let mut bands = [(END, i32::MIN); BANDS];
        for &(left, index) in order {
            let slot = &slots[index as usize];
            if slot.body.mask == 0 {
                continue;
            }
            let (right, mut band) = (slot.reach.max[X], (slot.reach.min[Y] - offset) >> shift);
            let last = ((slot.reach.max[Y] - offset) >> shift).min(band + BANDS as i32 - 1);
            loop {
                let (head, end) = &mut bands[band as usize % BANDS];
                let mut before = core::mem::replace(head, entries.len() as u32);
                if *end <= left {
                    (before, *end) = (END, right);
                } else {
                    *end = right.max(*end);
                    if !meet(entries, before, slots, links, (left, index)) {
                        return false;
                    }
                }
                entries.push(Entry {
                    right,
                    slot: index,
                    before,
                });
                if band == last {
                    break;
                }
                band += 1;
            }
        }
        true
    }
}

/// Leaves out of `order` each sleeper that shares no column with a body that is awake.
#[inline(never)]
fn near_the_awake<'a>(
    order: &[(i32, u32)],
    slots: &[Slot],
    near: &'a mut Vec<(i32, u32)>,
) -> &'a [(i32, u32)] {
    let mut awake = order.iter().filter(|it| !slots[it.1 as usize].sleeps);
    let mut next_left = || awake.next().map_or(i32::MAX, |it| it.0);
    // The gap between the bodies that are awake, which the sweep is in.
    let mut gap = i32::MIN..next_left();
    near.clear();
    for &(left, index) in order {
        let slot = &slots[index as usize];
        if !slot.sleeps {
            gap = gap.start.max(slot.reach.max[X])..next_left();
        } else if gap.start <= left && slot.reach.max[X] <= gap.end {
            continue;
        }
        near.push((left, index));
    }
    near
}

/// The logarithm of a height of band that suits most bodies, judging by some of them.
fn band_shift(slots: &[Slot]) -> u32 {
    let some = slots.iter().step_by(slots.len() / 8 + 1);
    let logarithms = some
        .clone()
        .map(|it| ((it.reach.max[Y] - it.reach.min[Y]) as u32 | 1).ilog2());
    (logarithms.sum::<u32>() / some.len() as u32 + 2).min(30)
}

/// Brings the order up to date, unless too much has changed for that to be quick.
#[inline(never)]
fn sort_nearly_sorted(order: &mut [(i32, u32)], slots: &[Slot]) -> bool {
    let mut moves_left = 16 * order.len();
    for index in 0..order.len() {
        let slot = order[index].1;
        let Some(found) = slots.get(slot as usize) else {
            return false;
        };
        let (left, mut at) = (found.reach.min[X], index);
        while at != 0 && order[at - 1].0 > left {
            order[at] = order[at - 1];
            at -= 1;
        }
        order[at] = (left, slot);
        let Some(rest) = moves_left.checked_sub(index - at) else {
            return false;
        };
        moves_left = rest;
    }
    true
}

/// Links a body with those of a chain that it overlaps, and drops those that the sweep has passed.
#[inline(never)]
fn meet(
    entries: &mut [Entry],
    first: u32,
    slots: &mut [Slot],
    links: &mut Vec<Link>,
    (left, index): (i32, u32),
) -> bool {
    let (mut kept, mut next) = (first as usize, first as usize);
    while let Some(&entry) = entries.get(next) {
        if entry.right <= left {
            entries[kept].before = entry.before;
        } else {
            kept = next;
            let (own, other) = (&slots[index as usize], &slots[entry.slot as usize]);
            if own.reach.overlaps_on(&other.reach, Y)
                && !(own.sleeps && other.sleeps)
                && own.body.meets(&other.body)
            {
                if own.sleeps || other.sleeps {
                    return false;
                }
                join(slots, links, index as usize, entry.slot as usize);
            }
        }
        next = entry.before as usize;
    }
    true
}

/// Links two bodies both ways, once however many bands they share.
#[inline(always)]
fn join(slots: &mut [Slot], links: &mut Vec<Link>, index: usize, other: usize) {
    let latest = links.get(slots[other].first_link as usize);
    if latest.is_some_and(|link| link.other as usize == index) {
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
