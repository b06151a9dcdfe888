//! Notes and periods. A period is the time from one sample to the next, which the player keeps in
//! quarters of the Amiga's unit, so that a finetune survives in the high octaves.

use core::ops::RangeInclusive;

/// The player's units in one of a file's.
pub const FINE: i32 = 4;
/// The player's units in a second, on a PAL Amiga.
pub const CLOCK: u32 = 3_546_895 * FINE as u32;
/// The notes that ProTracker has, C-1 to B-3.
pub const AMIGA_NOTES: RangeInclusive<u8> = 25..=60;
/// How far ProTracker slides.
pub const AMIGA_PERIODS: (i32, i32) = (113 * FINE, 856 * FINE);
/// How far trackers on the PC slide.
pub const ALL_PERIODS: (i32, i32) = (14 * FINE, 6848 * FINE);

/// The periods of notes 1 to 84, as files give them.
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
pub fn period(note: u8, finetune: u8) -> i32 {
    let index = usize::from(note.saturating_sub(1)).min(PERIODS.len() - 1);
    if finetune == 0 {
        return i32::from(PERIODS[index]) * FINE;
    }
    let tuned = TUNED[index % 12 * 8 + usize::from(finetune & 15 ^ 8)];
    (i32::from(tuned) * FINE * 4) >> (index / 12)
}

/// The lowest note that is at least as high as a period.
pub fn note_from(slid: i32, finetune: u8) -> u8 {
    let is_too_low = |note| period(note, finetune) > slid;
    let steps = [64, 32, 16, 8, 4, 2, 1].into_iter();
    1 + steps.fold(0, |note, step| {
        note + step * u8::from(is_too_low(note + step))
    })
}

/// The note nearest to a file's period, unless it is more than a semitone beyond them all.
pub fn nearest_note(period: u16) -> Option<u8> {
    let above = PERIODS.partition_point(|&it| it > period).clamp(1, 83);
    let is_lower = period * 2 > PERIODS[above - 1] + PERIODS[above];
    (26..=3628)
        .contains(&period)
        .then_some(above as u8 + u8::from(!is_lower))
}
