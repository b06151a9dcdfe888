//! Compression by long repeats.
//!
//! General codecs take every short match, and then unpack more slowly than a hard disk reads. This
//! one takes only those that save more time on the disk than they cost. Each step is a count of
//! bytes to take as they are, a count to repeat and how far back those start, 16 bits each, and
//! then the first of these bytes.

use alloc::{vec, vec::Vec};

/// What [`expand`] takes for a step, apart from its bytes.
const STEP_CYCLES: usize = 110;
/// A shorter one costs about as much to copy as it saves on the disk.
const MIN_MATCH: usize = 24;
const MAX: usize = u16::MAX as usize;
/// How many earlier places with the same hash are compared.
const MAX_TRIES: usize = 8;
const HASH_BITS: u32 = 14;

/// The steps, and about how many cycles they take to expand.
pub fn compress(plain: &[u8]) -> (Vec<u8>, usize) {
    let mut finder = Finder {
        plain,
        latest: vec![0; 1 << HASH_BITS],
        earlier: vec![0; plain.len().min(MAX + 1)],
    };
    let (mut out, mut cycles) = (Vec::new(), plain.len() / 4);
    let mut step = |literal: &[u8], len: usize, distance: usize| {
        for count in [literal.len(), len, distance] {
            out.extend((count as u16).to_le_bytes());
        }
        out.extend_from_slice(literal);
        cycles += STEP_CYCLES;
    };
    let (mut done, mut at) = (0, 0);
    while at < plain.len() {
        let (len, distance) = finder.longest_at(at);
        if len >= MIN_MATCH || at - done == MAX {
            step(&plain[done..at], len, distance);
            // Noting every place within a match would take long, and find little more.
            for place in (at + 1..at + len).take(16) {
                finder.note(place);
            }
            done = at + len;
        }
        at = done.max(at + 1);
    }
    step(&plain[done..], 0, 0);
    (out, cycles)
}

/// Chains of the places whose next bytes hash alike. A link is a place plus 1, or 0 for none.
struct Finder<'a> {
    plain: &'a [u8],
    latest: Vec<usize>,
    earlier: Vec<usize>,
}

impl Finder<'_> {
    /// Adds a place to its chain, and returns the link before it.
    fn note(&mut self, at: usize) -> usize {
        let Some(&bytes) = self.plain[at..].first_chunk::<16>() else {
            return 0;
        };
        let bytes = u128::from_le_bytes(bytes);
        let mixed = (bytes as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (bytes >> 64) as u64;
        let hash = (mixed.wrapping_mul(0xD6E8_FEB8_6659_FD93) >> (64 - HASH_BITS)) as usize;
        let link = self.latest[hash];
        (self.latest[hash], self.earlier[at & MAX]) = (at + 1, link);
        link
    }

    /// The length and distance of the best match.
    fn longest_at(&mut self, at: usize) -> (usize, usize) {
        let (mut link, mut best) = (self.note(at), (0, 0));
        let mut tries = MAX_TRIES;
        while tries > 0 && link != 0 && link <= at && at - link < MAX {
            let (from, most) = (link - 1, MAX.min(self.plain.len() - at));
            let mut len = 0;
            while len < most && self.plain[from + len] == self.plain[at + len] {
                len += 1;
            }
            // One that overlaps itself is copied in pieces, so a distant one is better.
            if len >= best.0 {
                best = (len, at - from);
            }
            (link, tries) = (self.earlier[from & MAX], tries - 1);
        }
        best
    }
}

/// Appends to the empty `out` exactly `len` bytes, or gives `None`.
pub fn expand(mut packed: &[u8], out: &mut Vec<u8>, len: usize) -> Option<()> {
    while let Some((&[a, b, c, d, e, f], rest)) = packed.split_first_chunk() {
        let [literal, mut repeat, distance] =
            [[a, b], [c, d], [e, f]].map(|it| usize::from(u16::from_le_bytes(it)));
        let bytes;
        (bytes, packed) = rest.split_at_checked(literal)?;
        if out.len() + literal + repeat > len {
            return None;
        }
        if literal != 0 {
            out.extend_from_slice(bytes);
        }
        let from = out.len().checked_sub(distance)?;
        if distance == 1 {
            out.resize(out.len() + repeat, out[from]);
            continue;
        }
        while repeat != 0 {
            let piece = Some(repeat.min(out.len() - from)).filter(|&it| it != 0)?;
            out.extend_from_within(from..from + piece);
            repeat -= piece;
        }
    }
    (packed.is_empty() && out.len() == len).then_some(())
}
