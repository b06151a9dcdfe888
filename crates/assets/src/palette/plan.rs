//! Decides which art shares which palette.

use super::scheme::Draft;
use super::{Scheme, Usage};
use crate::picture::Rgb;
use std::collections::{BTreeMap, HashMap};

/// A piece of art, and the entry of the palette that it names.
pub struct Member<'a> {
    pub usage: &'a Usage,
    pub palette: Option<usize>,
}

pub struct Plan {
    pub schemes: Vec<Scheme>,
    /// The scheme of each named palette, by its entry.
    pub named: BTreeMap<usize, usize>,
    /// The scheme of the art that names none.
    pub shared: Option<usize>,
    /// The scheme of each member.
    pub chosen: Vec<usize>,
}

/// `files` has the colours of each palette that is a file, by its entry.
pub fn plan(members: &[Member], files: &BTreeMap<usize, Vec<Rgb>>) -> Plan {
    let mut plan = Plan {
        schemes: Vec::new(),
        named: BTreeMap::new(),
        shared: None,
        chosen: vec![0; members.len()],
    };
    let mut groups: BTreeMap<_, Vec<_>> = files.keys().map(|&it| (Some(it), vec![])).collect();
    for (at, member) in members.iter().enumerate() {
        groups.entry(member.palette).or_default().push(at);
    }
    for (name, mut group) in groups {
        let usages = |group: &[usize]| {
            group
                .iter()
                .map(|&at| members[at].usage)
                .collect::<Vec<_>>()
        };
        if name.is_none() {
            let fits = fit_together(&usages(&group));
            let mut fits = fits.into_iter();
            for at in group
                .extract_if(.., |_| fits.next() == Some(false))
                .collect::<Vec<_>>()
            {
                plan.chosen[at] = plan.schemes.len();
                plan.schemes.push(make(&usages(&[at])));
            }
        }
        let scheme = plan.schemes.len();
        plan.schemes.push(match name.and_then(|it| files.get(&it)) {
            Some(colors) => Scheme::fixed(colors),
            None => make(&usages(&group)),
        });
        group.into_iter().for_each(|at| plan.chosen[at] = scheme);
        match name {
            Some(entry) => drop(plan.named.insert(entry, scheme)),
            None => plan.shared = Some(scheme),
        }
    }
    plan
}

impl Plan {
    /// Why a member may not look as its author meant, if it may not.
    pub fn doubt(&self, at: usize, member: &Member) -> Option<String> {
        if member.palette.is_none() && self.shared != Some(self.chosen[at]) {
            return Some(
                "keeps its indices, which do not fit the shared palette, so it has one of its own. \
                 Name that with palette=\"...\", or join the shared one with remap=\"yes\""
                    .into(),
            );
        }
        let index = self.schemes[self.chosen[at]].mismatch(member.usage)?;
        Some(format!(
            "keeps its indices, but {index} has another colour in the palette that it names. \
             Match by colour with remap=\"yes\", or confirm with remap=\"no\""
        ))
    }
}

/// Which of them can be in one palette. The indexed art that has the commonest one comes first.
fn fit_together(usages: &[&Usage]) -> Vec<bool> {
    let mut votes = HashMap::new();
    for usage in usages {
        *votes.entry(&usage.declared).or_insert(0) += 1;
    }
    let mut order: Vec<_> = (0..usages.len()).collect();
    order.sort_by_cached_key(|&at| std::cmp::Reverse(votes[&usages[at].declared]));
    let (mut draft, wanted) = (Draft::new(), wanted(usages));
    let mut fits = vec![true; usages.len()];
    for at in order.into_iter().filter(|&at| !usages[at].kept.is_empty()) {
        let mut trial = draft.clone();
        // Alone, it has nothing to make room for.
        fits[at] = trial.admit(usages[at]) && (usages.len() == 1 || trial.has_room_for(&wanted));
        if fits[at] {
            draft = trial;
        }
    }
    fits
}

fn make(usages: &[&Usage]) -> Scheme {
    let mut draft = Draft::new();
    for usage in usages {
        draft.admit(usage);
    }
    draft.finish(&wanted(usages))
}

/// The colours of them all, as first met.
fn wanted(usages: &[&Usage]) -> Vec<(Rgb, u32)> {
    let (mut all, mut places) = (Vec::<(Rgb, u32)>::new(), HashMap::new());
    for &(color, count) in usages.iter().flat_map(|usage| &usage.colors) {
        let place = *places.entry(color).or_insert(all.len());
        if place == all.len() {
            all.push((color, 0));
        }
        all[place].1 = all[place].1.saturating_add(count);
    }
    all
}
