//! Notes and periods. A period is the time from one sample to the next, in quarters of the Amiga's
//! unit. In a song with linear slides it is instead an interval, down from a very high note.

use super::cell::MIDDLE;
use core::ops::RangeInclusive;

/// The player's units in one of a MOD's.
pub const FINE: i32 = 4;
/// The player's units in a second, on a PAL Amiga.
pub const AMIGA_CLOCK: u32 = 3_546_895 * FINE as u32;
/// The frames a second of the middle note, on a PC.
pub const MIDDLE_RATE: u32 = 8363;
const MIDDLE_PERIOD: u32 = 1712;
pub const CLOCK: u32 = MIDDLE_RATE * MIDDLE_PERIOD;
/// The notes that ProTracker has, C-1 to B-3.
pub const AMIGA_NOTES: RangeInclusive<u8> = MIDDLE - 12..=MIDDLE + 23;
/// How far ProTracker slides.
pub const AMIGA_PERIODS: (i32, i32) = (113 * FINE, 856 * FINE);
/// How far trackers on the PC slide in a MOD.
pub const ALL_PERIODS: (i32, i32) = (14 * FINE, 6848 * FINE);
/// The notes below those of [`PERIODS`].
const BELOW_TABLE: u8 = 24;

/// Intervals are in these parts of the finest linear slide, which keeps a sample's tuning.
pub const STEP: i32 = 16;
pub const SEMITONE: i32 = 64 * STEP;
pub const OCTAVE: i32 = 12 * SEMITONE;
/// The linear period of the middle note.
pub const LINEAR_MIDDLE: i32 = 6 * OCTAVE;

/// The ratio of each quarter of a semitone in an octave, over 65,536.
const RATIOS: [u32; 49] = {
    const QUARTER: f64 = 1.014_545_334_937_523_7;
    let (mut ratios, mut ratio, mut index) = ([0; 49], 65_536.0, 0);
    while index < ratios.len() {
        ratios[index] = (ratio + 0.5) as u32;
        (ratio, index) = (ratio * QUARTER, index + 1);
    }
    ratios
};

/// A frequency that is higher by an interval, rounded.
pub fn raise(frequency: u32, interval: i32) -> u32 {
    let interval = (interval.clamp(-15 * OCTAVE, 15 * OCTAVE) + 15 * OCTAVE) as u32;
    let (octaves, rest) = (interval / OCTAVE as u32, interval % OCTAVE as u32);
    let (low, high) = (RATIOS[rest as usize >> 8], RATIOS[(rest as usize >> 8) + 1]);
    let ratio = low + (((high - low) * (rest & 255)) >> 8);
    let doubled = (u64::from(frequency) * u64::from(ratio)) >> (30 - octaves);
    u32::try_from(doubled.div_ceil(2)).unwrap_or(u32::MAX)
}

/// The interval from the middle note's rate up to another.
pub fn tuning(rate: u32) -> i32 {
    let steps = (0..18).rev().map(|bit| 1 << bit);
    let miss = |interval| i64::from(raise(MIDDLE_RATE << 8, interval)) - i64::from(rate) * 256;
    let below = steps.fold(-8 * OCTAVE, |interval, step| {
        interval + step * i32::from(miss(interval + step) <= 0)
    });
    below + i32::from(miss(below + 1) < -miss(below))
}

/// The period of a note whose sample is tuned up by an interval.
pub fn tempered(note: u8, tuning: i32, is_linear: bool) -> i32 {
    let below = (i32::from(MIDDLE) - i32::from(note)) * SEMITONE - tuning;
    match is_linear {
        true => (LINEAR_MIDDLE + below).max(1),
        false => raise(MIDDLE_PERIOD, below).clamp(1, 1 << 24) as i32,
    }
}

/// The period that Scream Tracker gives a note, whose sample has this rate at the middle one.
pub fn scream(note: u8, rate: u32) -> i32 {
    let index = usize::from(note.saturating_sub(1));
    let lowest = u32::from(PERIODS[12 + index % 12]) << 5;
    ((MIDDLE_RATE * lowest / rate.max(1)) >> (index / 12)).clamp(1, 1 << 24) as i32
}

/// The periods of seven octaves, as MOD files give them.
#[rustfmt::skip]
const PERIODS: [u16; 84] = [
    3424, 3232, 3048, 2880, 2712, 2560, 2416, 2280, 2152, 2032, 1920, 1812,
    1712, 1616, 1524, 1440, 1356, 1280, 1208, 1140, 1076, 1016, 960, 906,
    856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453,
    428, 404, 381, 360, 339, 320, 302, 285, 269, 254, 240, 226,
    214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113,
    107, 101, 95, 90, 85, 80, 75, 71, 67, 63, 60, 56,
    53, 50, 47, 45, 42, 40, 37, 35, 33, 31, 30, 28,
];

/// The periods of ProTracker's lowest octave in eighths of a semitone, from the B below it.
const TUNED: [u16; 104] = {
    const EIGHTH: f64 = 0.992_805_720_5;
    let (mut periods, mut period, mut index) = ([0; 104], 906.9, 0);
    while index < periods.len() {
        periods[index] = (period + 0.5) as u16;
        (period, index) = (period * EIGHTH, index + 1);
    }
    periods
};

/// The period of a note. The highest stands for any above it. Finetunes 0 to 15 mean 0 to 7 and -8 to
/// -1 eighths of a semitone.
pub fn protracker(note: u8, finetune: u8) -> i32 {
    let index = usize::from(note.saturating_sub(BELOW_TABLE + 1)).min(PERIODS.len() - 1);
    if finetune == 0 {
        return i32::from(PERIODS[index]) * FINE;
    }
    let tuned = TUNED[index % 12 * 8 + usize::from(finetune & 15 ^ 8)];
    (i32::from(tuned) * FINE * 4) >> (index / 12)
}

/// The lowest note that is at least as high as a period.
pub fn note_from(slid: i32, finetune: u8) -> u8 {
    let is_too_low = |note| protracker(note + BELOW_TABLE, finetune) > slid;
    let steps = [64, 32, 16, 8, 4, 2, 1].into_iter();
    BELOW_TABLE
        + 1
        + steps.fold(0, |note, step| {
            note + step * u8::from(is_too_low(note + step))
        })
}

/// The note nearest to a file's period, unless it is more than a semitone beyond them all.
pub fn nearest_note(period: u16) -> Option<u8> {
    let above = PERIODS.partition_point(|&it| it > period).clamp(1, 83);
    let is_lower = period * 2 > PERIODS[above - 1] + PERIODS[above];
    (26..=3628)
        .contains(&period)
        .then_some(BELOW_TABLE + above as u8 + u8::from(!is_lower))
}
