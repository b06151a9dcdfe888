use super::Kind;
use alloc::{vec, vec::Vec};

/// Finds an entry by its kind and its name in any letter case, without allocating. It is a hash
/// table of indices; the entries keep the names.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// A power of two in length, and at most half full. A hash's low bits are the kind.
    slots: Vec<Option<(u32, usize)>>,
    count: usize,
}

impl Names {
    /// Notes that the entry at `index` has this name.
    pub fn add(&mut self, kind: Kind, name: &str, index: usize) {
        self.count += 1;
        if self.count * 2 > self.slots.len() {
            let larger = vec![None; (self.slots.len() * 4).max(64)];
            let old = core::mem::replace(&mut self.slots, larger);
            old.into_iter().flatten().for_each(|it| self.place(it));
        }
        self.place((hash(kind, name), index));
    }

    /// The index of the entry. `name_at` gives the name of any that was added.
    pub fn find<'a>(
        &self,
        kind: Kind,
        name: &str,
        name_at: impl Fn(usize) -> &'a str,
    ) -> Option<usize> {
        let wanted = hash(kind, name);
        let alike = self.path(wanted).map_while(|at| self.slots[at]);
        alike
            .filter_map(|(hash, index)| (hash == wanted).then_some(index))
            .find(|&index| name_at(index).eq_ignore_ascii_case(name))
    }

    fn place(&mut self, slot: (u32, usize)) {
        if let Some(free) = self.path(slot.0).find(|&at| self.slots[at].is_none()) {
            self.slots[free] = Some(slot);
        }
    }

    /// The slots that a hash is looked for in, in order.
    fn path(&self, hash: u32) -> impl Iterator<Item = usize> + use<> {
        let len = self.slots.len();
        let first = (hash.wrapping_mul(0x9E37_79B1) >> 12) as usize;
        (first..first + len).map(move |at| at & (len - 1))
    }
}

fn hash(kind: Kind, name: &str) -> u32 {
    let letters = name.bytes().map(|byte| u32::from(byte | 0x20));
    letters.fold(0_u32, |hash, it| hash.wrapping_mul(33).wrapping_add(it)) << 4 | kind as u32
}
