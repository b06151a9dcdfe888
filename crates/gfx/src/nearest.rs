//! Finding the palette's entry that looks most like a colour: once, or many thousand times.

use crate::{Palette, Rgb};
use alloc::{boxed::Box, vec, vec::Vec};

/// The eye notices green most and blue least.
const WEIGHTS: [u32; 3] = [3, 4, 2];

/// For each channel, what a difference from -255 to 255 adds to the distance between two colours.
/// The low byte is left free for a pixel, so that the least sum names the lowest nearest one.
static COSTS: [[u32; 511]; 3] = {
    let mut costs = [[0; 511]; 3];
    let mut index = 0;
    while index < 3 * 511 {
        let (channel, at) = (index / 511, index % 511);
        costs[channel][at] = (WEIGHTS[channel] * (at as u32).abs_diff(255).pow(2)) << 8;
        index += 1;
    }
    costs
};

/// The cost of each level of a channel, where `wanted` is free.
#[inline(always)]
fn costs(channel: usize, wanted: u8) -> &'static [u32; 256] {
    let costs = COSTS[channel][usize::from(255 - wanted)..].first_chunk();
    costs.expect("256 costs follow any level")
}

/// The index of the first of the nearest colours, of which there are at most 256.
pub(crate) fn nearest(colors: &[Rgb], wanted: Rgb) -> usize {
    let [reds, greens, blues] = [0, 1, 2].map(|channel| costs(channel, wanted[channel]));
    let (mut least, mut found) = (u32::MAX, 0);
    for (index, &[red, green, blue]) in colors.iter().enumerate() {
        // Green alone rules most colours out.
        let cost = greens[usize::from(green)];
        if cost < least {
            let cost = cost + reds[usize::from(red)] + blues[usize::from(blue)];
            if cost < least {
                (least, found) = (cost, index);
            }
        }
    }
    found
}

/// `weight` 256ths of a colour, as three lanes of ten bits. Shares of a whole may be added.
#[inline(always)]
pub(crate) fn pack(color: Rgb, weight: u32) -> u32 {
    let [red, green, blue] = color.map(|level| (u32::from(level) * weight) >> 6);
    red << 10 | green << 20 | blue
}

/// The nearest pixel to the middle of each cell of 8x8x8 colours.
///
/// Cells are worked out when first asked for, a block of 4x4x4 at a time. A block considers only
/// the few entries that can be nearest somewhere in it, and picks them from its region's.
pub(crate) struct ColorCube {
    /// By five bits each of red, green and blue: the pixel plus [`KNOWN`], or else 0.
    cells: Box<[u16; 1 << 15]>,
    entries: Vec<Entry>,
    /// The rivals for each region of 2x2x2 blocks; empty until needed.
    regions: [Vec<Entry>; 64],
    rivals: Vec<Entry>,
}

const KNOWN: u16 = 0x100;

#[derive(Clone, Copy)]
#[repr(align(4))]
struct Entry {
    color: Rgb,
    pixel: u8,
}

impl ColorCube {
    pub fn new(palette: &Palette) -> Self {
        // Unused entries are often all alike, and none would rule another out.
        let mut keys: Vec<u32> = (0..=u8::MAX)
            .map(|pixel| {
                let [red, green, blue] = palette[pixel];
                u32::from_le_bytes([pixel, red, green, blue])
            })
            .collect();
        keys.sort_unstable();
        keys.dedup_by_key(|key| *key >> 8);
        let entries = keys.into_iter().map(|key| {
            let [pixel, color @ ..] = key.to_le_bytes();
            Entry { color, pixel }
        });
        Self {
            cells: vec![0; 1 << 15].try_into().expect("the length is the same"),
            entries: entries.collect(),
            regions: [const { Vec::new() }; 64],
            rivals: Vec::new(),
        }
    }

    /// The pixel for a colour from [`pack`].
    #[inline(always)]
    pub fn nearest(&mut self, packed: u32) -> u8 {
        // The top five bits of each lane; green's drop into the gap between the others'.
        let tops = packed & (31 << 5 | 31 << 15 | 31 << 25);
        let cell = ((tops >> 5 | tops >> 20) & 0x7FFF) as usize;
        match self.cells[cell] {
            0 => self.learn_block(cell),
            known => known as u8,
        }
    }

    #[cold]
    #[inline(never)]
    fn learn_block(&mut self, cell: usize) -> u8 {
        let corner = [10, 5, 0].map(|shift| (cell >> shift & 28) as u8 * 8);
        let region = corner.iter().fold(0, |index, level| index * 4 + level / 64);
        let region = &mut self.regions[usize::from(region)];
        if region.is_empty() {
            select_rivals::<64>(&self.entries, corner, region);
        }
        select_rivals::<32>(region, corner, &mut self.rivals);

        let mut least = [[[u32::MAX; 4]; 4]; 4];
        for entry in &self.rivals {
            let [reds, greens, blues] = [0, 1, 2].map(|channel| {
                let costs = costs(channel, entry.color[channel]);
                [4, 12, 20, 28].map(|middle| costs[usize::from(corner[channel] | middle)])
            });
            for (plane, red) in least.iter_mut().zip(reds) {
                for (line, green) in plane.iter_mut().zip(greens) {
                    let both = red + green + u32::from(entry.pixel);
                    for (least, blue) in line.iter_mut().zip(blues) {
                        if both + blue < *least {
                            *least = both + blue;
                        }
                    }
                }
            }
        }
        let first = cell & (28 << 10 | 28 << 5 | 28);
        for (red, plane) in least.iter().enumerate() {
            for (green, line) in plane.iter().enumerate() {
                let pixels = line.map(|least| least as u16 | KNOWN);
                self.cells[first + (red << 10 | green << 5)..][..4].copy_from_slice(&pixels);
            }
        }
        self.cells[cell] as u8
    }
}

/// Keeps the entries that may be nearest to a cell's middle in the cube of `SIZE` around `inside`.
fn select_rivals<const SIZE: u8>(entries: &[Entry], inside: Rgb, rivals: &mut Vec<Entry>) {
    let [reds, greens, blues] =
        [0, 1, 2].map(|channel| costs(channel, inside[channel] / SIZE * SIZE + SIZE / 2));
    let cost = |&Entry { color, .. }: &Entry| {
        reds[usize::from(color[0])] + greens[usize::from(color[1])] + blues[usize::from(color[2])]
    };
    let leader = entries.iter().min_by_key(|entry| cost(entry));
    let leader = *leader.expect("some entry is nearest");
    let least = cost(&leader);
    // An entry gains on the leader in a straight line, so most at one of the cube's corners.
    let can_win = |entry: &&Entry| {
        let apart = |i: usize| WEIGHTS[i] * u32::from(entry.color[i].abs_diff(leader.color[i]));
        cost(entry) - least <= ((apart(0) + apart(1) + apart(2)) * u32::from(SIZE - 8)) << 8
    };
    rivals.clear();
    rivals.extend(entries.iter().filter(can_win));
}
