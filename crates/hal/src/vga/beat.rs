//! Knowing when a retrace was due, in case an interrupt hid it.

/// Times are kept in sixteenths of a clock tick.
const TICK: u32 = 16;
/// At 57 frames a second. Flat panels show every mode at 60.
const LONGEST_FRAME: u32 = 18 * TICK;

/// Learns the display's rate from the retraces that are seen. It predicts nothing while the clock
/// stands still.
pub(super) struct Beat {
    /// Anything shorter is left over from the mode before, and would end every wait too soon.
    shortest_frame: u32,
    last: u32,
    /// Retraces missed since one was seen.
    misses: u32,
    period: Option<u32>,
}

impl Beat {
    pub fn new(frame_rate: u32) -> Self {
        Self {
            shortest_frame: crate::rtc::HZ * TICK / frame_rate - 3 * TICK / 2,
            last: 0,
            misses: 0,
            period: None,
        }
    }

    /// How many ticks from `now` the next retrace is surely over, if it is surely still to come.
    pub fn patience(&self, now: u32) -> Option<u32> {
        let elapsed = now.wrapping_mul(TICK).wrapping_sub(self.last);
        let until_due = self.period?.checked_sub(elapsed.wrapping_add(TICK))?;
        Some(until_due / TICK + 3)
    }

    /// How many ticks late a prediction may be: a retrace is seen at any time in its blank.
    pub fn lateness(&self) -> u32 {
        2 + self.misses / 2
    }

    pub fn seen(&mut self, now: u32) {
        let now = now.wrapping_mul(TICK);
        let interval = now.wrapping_sub(self.last);
        if self.misses == 0 && (self.shortest_frame..=LONGEST_FRAME).contains(&interval) {
            self.period = Some(
                self.period
                    .map_or(interval, |old| (7 * old + interval + 4) / 8),
            );
        }
        (self.last, self.misses) = (now, 0);
    }

    pub fn missed(&mut self) {
        // Erring late, so that a run of misses never drifts to before the retrace.
        self.last = self.last.wrapping_add(self.period.unwrap_or(0) + TICK / 2);
        self.misses = self.misses.saturating_add(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_up_soon_after_a_retrace_and_never_before() {
        for hz in [60, 70] {
            let retrace = |frame: u32| frame * 1024 / hz;
            let mut beat = Beat::new(hz);
            (0..3).for_each(|frame| beat.seen(retrace(frame)));
            let mut now = retrace(2);
            for frame in 3..500 {
                now += frame % 8;
                let given_up = now + beat.patience(now).unwrap();
                assert!(
                    (1..=5).contains(&(given_up - retrace(frame))),
                    "{hz} Hz, frame {frame}"
                );
                if frame % 7 >= 5 {
                    now = given_up;
                    beat.missed();
                } else {
                    now = retrace(frame);
                    beat.seen(now);
                }
            }
        }
    }

    #[test]
    fn the_rate_of_the_mode_before_is_not_learnt() {
        let mut beat = Beat::new(60);
        [100, 115, 129].into_iter().for_each(|now| beat.seen(now));
        assert_eq!(beat.patience(129), None);
        beat.seen(146);
        assert_eq!(beat.patience(146), Some(19));
    }

    #[test]
    fn a_late_frame_or_a_stopped_clock_predicts_nothing() {
        let mut beat = Beat::new(70);
        (0..9).for_each(|_| beat.seen(0));
        assert_eq!(beat.patience(0), None);
        beat.seen(15);
        assert_eq!(beat.patience(31), None);
    }
}
