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

/// What finetunes 0 to 7 and -8 to -1, in eighths of a semitone, make of a period of 32,768.
const FINETUNES: [u16; 16] = [
    32768, 32532, 32298, 32066, 31835, 31606, 31379, 31153, 34716, 34467, 34219, 33973, 33728,
    33486, 33245, 33005,
];

/// The period of a note. The highest stands for any above it.
pub fn period(note: u8, finetune: u8) -> i32 {
    let plain = PERIODS[usize::from(note.saturating_sub(1)).min(PERIODS.len() - 1)];
    (i32::from(plain) * FINE * i32::from(FINETUNES[usize::from(finetune & 15)]) + (1 << 14)) >> 15
}

/// The lowest note that is at least as high as a period.
pub fn note_from(period: i32, finetune: u8) -> u8 {
    let plain = (period << 15) / i32::from(FINETUNES[usize::from(finetune & 15)]);
    let plain = (plain + FINE / 2) / FINE;
    PERIODS.partition_point(|&it| i32::from(it) > plain) as u8 + 1
}

/// The note nearest to a file's period, unless it is more than a semitone beyond them all.
pub fn nearest_note(period: u16) -> Option<u8> {
    let above = PERIODS.partition_point(|&it| it > period).clamp(1, 83);
    let is_lower = period * 2 > PERIODS[above - 1] + PERIODS[above];
    (26..=3628)
        .contains(&period)
        .then_some(above as u8 + u8::from(!is_lower))
}
