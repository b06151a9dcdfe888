//! Decides which art shares which palette.

use super::scheme::Draft;
use super::{Scheme, Usage};
use crate::picture::Rgb;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

/// A piece of art, and the entry of the palette that it names.
pub struct Member<'a> {
    pub usage: &'a Usage,
    pub palette: Option<usize>,
    /// Whether it keeps its indices even where they clash.
    pub is_pinned: bool,
}

pub struct Plan {
    pub schemes: Vec<Scheme>,
    /// The scheme of each named palette, by its entry.
    pub named: BTreeMap<usize, usize>,
    /// The scheme of the art that names none.
    pub shared: Option<usize>,
    /// What each member gets.
    pub chosen: Vec<Choice>,
}

#[derive(Clone, Copy, Default)]
pub struct Choice {
    pub scheme: usize,
    /// Whether its indices clash, so that it is matched by colour.
    pub is_moved: bool,
}

/// `files` has the colours of each palette that is a file, by its entry.
pub fn plan(members: &[Member], files: &BTreeMap<usize, Vec<Rgb>>) -> Plan {
    let mut plan = Plan {
        schemes: Vec::new(),
        named: BTreeMap::new(),
        shared: None,
        chosen: vec![Choice::default(); members.len()],
    };
    let mut groups: BTreeMap<_, Vec<_>> = files.keys().map(|&it| (Some(it), vec![])).collect();
    for (at, member) in members.iter().enumerate() {
        groups.entry(member.palette).or_default().push(at);
    }
    for (name, places) in groups {
        let group: Vec<_> = places.iter().map(|&at| &members[at]).collect();
        let (scheme, fits) = match name.and_then(|entry| files.get(&entry)) {
            Some(colors) => {
                let scheme = Scheme::fixed(colors);
                let fits = group.iter().map(|member| scheme.suits(member.usage));
                let fits = fits.collect();
                (scheme, fits)
            }
            None => make(&group, name.is_none()),
        };
        plan.schemes.push(scheme);
        let scheme = plan.schemes.len() - 1;
        for ((at, member), fits) in places.into_iter().zip(group).zip(fits) {
            let is_moved = !fits && !member.is_pinned;
            plan.chosen[at] = Choice { scheme, is_moved };
            if !fits && member.is_pinned && name.is_none() {
                plan.chosen[at].scheme = plan.schemes.len();
                plan.schemes.push(make(&[member], false).0);
            }
        }
        match name {
            Some(entry) => drop(plan.named.insert(entry, scheme)),
            None => plan.shared = Some(scheme),
        }
    }
    plan
}

/// A palette for them, and which can keep their indices in it. From the shared palette, pinned art
/// that cannot is left out.
fn make(group: &[&Member], is_shared: bool) -> (Scheme, Vec<bool>) {
    let mut votes = HashMap::new();
    for member in group {
        *votes.entry(&member.usage.declared).or_insert(0) += 1;
    }
    // The indexed art that has the commonest palette comes first.
    let must_stay = |at: usize| group[at].is_pinned && !is_shared;
    let mut order: Vec<_> = (0..group.len()).collect();
    order.sort_by_cached_key(|&at| (!must_stay(at), Reverse(votes[&group[at].usage.declared])));
    let mut fits = vec![true; group.len()];
    // Art that is moved needs room too, which may move more.
    loop {
        let members = || group.iter().zip(&fits);
        let present = members().filter(|&(member, &fits)| fits || !member.is_pinned);
        let mapped = present.flat_map(|(member, _)| member.usage.colors.iter().copied());
        let moved = members().filter(|&(member, &fits)| !fits && !member.is_pinned);
        let moved = totals(moved.flat_map(|(member, _)| member.usage.kept_colors()));
        let wanted = totals(mapped.chain(moved.iter().copied()));
        // True colour that names the palette of some indexed art makes do with what that leaves.
        let needed = if is_shared { &wanted } else { &moved };
        let (mut draft, mut is_settled) = (Draft::new(), true);
        for &at in &order {
            let usage = group[at].usage;
            if !fits[at] || usage.kept.is_empty() {
                continue;
            }
            let mut trial = draft.clone();
            // Alone, it has nothing to make room for.
            let has_all = trial.admit(usage) && (group.len() == 1 || trial.has_room_for(needed));
            if has_all || must_stay(at) {
                draft = trial;
            } else {
                (fits[at], is_settled) = (false, false);
            }
        }
        if is_settled {
            return (draft.finish(&wanted), fits);
        }
    }
}

/// Each colour once, as first met, with the sum of its pixels.
fn totals(colors: impl Iterator<Item = (Rgb, u32)>) -> Vec<(Rgb, u32)> {
    let (mut all, mut places) = (Vec::<(Rgb, u32)>::new(), HashMap::new());
    for (color, count) in colors {
        let place = *places.entry(color).or_insert(all.len());
        if place == all.len() {
            all.push((color, 0));
        }
        all[place].1 = all[place].1.saturating_add(count);
    }
    all
}
