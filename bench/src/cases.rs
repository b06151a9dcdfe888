//! Runs cases on a screen-sized surface, and keeps their lines until the screen can show text.

use crate::workload::Random;
use crate::{Stopwatch, median};
use alloc::{format, string::String};
use mode13_gfx::{Image, Surface};

static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// The CRC-32 of zip and PNG.
pub fn checksum(bytes: &[u8]) -> u32 {
    CRC.checksum(bytes)
}

/// What the cases share.
pub struct Bench {
    /// The generator, at the seed.
    pub random: Random,
    /// The timer.
    pub watch: Stopwatch,
    /// What the cases draw on.
    pub buffer: Surface,
    /// What the buffer holds before each batch.
    pub background: Image,
    /// A line for each case so far.
    pub report: String,
}

impl Bench {
    /// Starts the timer.
    pub fn new(seed: u32) -> Self {
        Self {
            random: Random(seed),
            watch: Stopwatch::new(crate::SLOWEST_HZ),
            buffer: Surface::new(320, 200),
            background: Random(seed).background(),
            report: String::new(),
        }
    }

    /// Times a batch of `count` operations, and reports the buffer's checksum.
    pub fn case(&mut self, name: &str, count: u32, batch: impl FnMut(&mut Surface)) {
        let cycles = self.time(count, batch);
        self.note(name, cycles, checksum(self.buffer.pixels()));
    }

    /// The cycles for each of the `count` operations in a batch, after one batch untimed.
    ///
    /// The buffer is tracking its changes, as a game's is.
    #[inline(never)]
    pub fn time(&mut self, count: u32, mut batch: impl FnMut(&mut Surface)) -> u32 {
        let mut once = || {
            self.buffer.draw_opaque(&self.background, (0, 0));
            self.buffer.take_changes(drop);
            self.watch
                .time(|| batch(core::hint::black_box(&mut self.buffer)))
        };
        once();
        (median(once) + count / 2) / count
    }

    /// Adds a line to the report.
    pub fn note(&mut self, name: &str, cycles: u32, checksum: u32) {
        self.report += &format!("{name}\t{cycles}\t{checksum:08X}\n");
    }
}
