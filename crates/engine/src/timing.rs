//! What `/TIMING` reports of a whole run.

use core::fmt;

const SPANS: usize = 8;

pub(crate) struct Timing {
    /// The frames a second that the game should hold.
    rate: u32,
    frames: u32,
    late: u32,
    /// The number of each of the first late frames, and its milliseconds.
    first_late: [(u32, u32); 16],
    first_ms: u32,
    latest_ms: u32,
    longest_ms: u32,
    /// The most that the heap held in each span of frames. When they run out, they merge in pairs.
    peaks: [usize; SPANS],
    span_shift: u32,
}

impl Timing {
    pub fn new(rate: u16) -> Self {
        Self {
            rate: rate.into(),
            frames: 0,
            late: 0,
            first_late: [(0, 0); 16],
            first_ms: 0,
            latest_ms: 0,
            longest_ms: 0,
            peaks: [0; SPANS],
            span_shift: 0,
        }
    }

    /// Counts a frame that has just been shown.
    pub fn count(&mut self, now_ms: u32, heap_bytes: usize) {
        let gap_ms = now_ms.wrapping_sub(core::mem::replace(&mut self.latest_ms, now_ms));
        if self.frames == 0 {
            self.first_ms = now_ms;
        } else {
            // Mixing can delay a frame by some milliseconds, and a missed refresh doubles its time.
            if gap_ms.saturating_mul(self.rate) > 1700 {
                if let Some(slot) = self.first_late.get_mut(self.late as usize) {
                    *slot = (self.frames, gap_ms);
                }
                self.late += 1;
            }
            self.longest_ms = self.longest_ms.max(gap_ms);
        }
        if (self.frames >> self.span_shift) as usize == SPANS {
            let old = core::mem::take(&mut self.peaks);
            for (peak, pair) in self.peaks.iter_mut().zip(old.chunks(2)) {
                *peak = pair[0].max(pair[1]);
            }
            self.span_shift += 1;
        }
        let peak = &mut self.peaks[(self.frames >> self.span_shift) as usize];
        *peak = heap_bytes.max(*peak);
        self.frames = self.frames.saturating_add(1);
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let elapsed_ms = self.latest_ms.wrapping_sub(self.first_ms);
        let hundredths =
            u64::from(self.frames.saturating_sub(1)) * 100_000 / u64::from(elapsed_ms.max(1));
        let tenths = (hundredths + 5) / 10;
        let (whole, tenth) = (tenths / 10, tenths % 10);
        writeln!(
            f,
            "frames: {} in {elapsed_ms} ms, {whole}.{tenth} a second",
            self.frames
        )?;
        writeln!(f, "late: {}, the longest {} ms", self.late, self.longest_ms)?;
        for (frame, gap_ms) in self.first_late.iter().take(self.late as usize) {
            writeln!(f, "  frame {frame}: {gap_ms} ms")?;
        }
        write!(f, "heap peaks in KB:")?;
        let mut peaks = self.peaks.iter().filter(|&&bytes| bytes != 0);
        peaks.try_for_each(|bytes| write!(f, " {}", bytes / 1024))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_shows_late_frames_and_a_heap_that_grows() {
        let mut timing = Timing::new(50);
        for frame in 0..=100 {
            timing.count(500 + 20 * (frame + frame / 51), 1024 * frame as usize);
        }
        assert_eq!(
            timing.to_string(),
            "frames: 101 in 2020 ms, 49.5 a second\nlate: 1, the longest 40 ms\n  frame 51: 40 ms\n\
             heap peaks in KB: 15 31 47 63 79 95 100"
        );
    }
}
