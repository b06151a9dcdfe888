//! Waits that end, timed by the PIT so that the CPU's speed does not matter.

use crate::pit;

/// In square-wave mode the counter falls by two each clock, 2.39 times a microsecond.
const COUNTS_PER_MICROSECOND: u32 = 3;

/// Polls `done` for at least `micros`, and about three times that at most. Returns its last answer.
///
/// It works at any timer rate and with interrupts off.
pub(crate) fn until(micros: u32, mut done: impl FnMut() -> bool) -> bool {
    if done() {
        return true;
    }
    let mut left = micros.saturating_mul(COUNTS_PER_MICROSECOND);
    let mut last = pit::counter();
    while left > 0 {
        let now = pit::counter();
        // A pass that saw a reload, or a dead timer, still counts for a little.
        left = left.saturating_sub(last.saturating_sub(now).max(1).into());
        last = now;
        if done() {
            return true;
        }
    }
    false
}

/// Lets at least `micros` pass.
pub(crate) fn pause(micros: u32) {
    until(micros, || false);
}
