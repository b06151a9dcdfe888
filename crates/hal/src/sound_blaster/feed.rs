//! What goes into each block: the source's sound, or silence while the source has to rest.

use super::{Format, meter::Meter};

/// Makes sound when the card needs it. A closure over the frames is one.
///
/// A source gets at most about three quarters of the machine's time. One that needs more is called
/// for fewer blocks, and the card plays silence between them.
pub trait Source: Send + 'static {
    /// Overwrites `frames` with the next ones, left first. Returns false if they are all zero,
    /// which spares converting them.
    ///
    /// This runs in the card's interrupt, where using the heap panics and calling DOS fails. More
    /// urgent interrupts still come meanwhile.
    fn fill(&mut self, frames: &mut [[i16; 2]]) -> bool;

    /// Learns, before each `fill`, how long the last one took, so that it can do less if need be.
    fn record_time(&mut self, _micros: u32) {}
}

impl<F: FnMut(&mut [[i16; 2]]) + Send + 'static> Source for F {
    fn fill(&mut self, frames: &mut [[i16; 2]]) -> bool {
        self(frames);
        true
    }
}

pub(super) struct Feed<S: ?Sized> {
    meter: Meter,
    /// Whether the last block was left silent.
    has_rested: bool,
    /// Whether the frames hold sound that is yet to be played.
    is_holding: bool,
    pub source: S,
}

impl<S> Feed<S> {
    pub fn new(source: S, block_micros: u32) -> Self {
        Self {
            meter: Meter::new(block_micros),
            has_rested: false,
            is_holding: false,
            source,
        }
    }
}

impl Feed<dyn Source> {
    /// Fills the `block` that the card is not reading. The `frames` are the same at each call.
    pub fn fill(&mut self, format: Format, block: &mut [u8], frames: &mut [[i16; 2]]) {
        let may_work = self.meter.next_block();
        if core::mem::take(&mut self.is_holding) {
            self.has_rested = false;
            return format.convert(frames, block);
        }
        // The card goes round and round while a source overruns. So both blocks are silent
        // meanwhile, and the sound waits for the next interrupt.
        let must_hold = self.meter.is_overrunning;
        if !may_work || must_hold && !self.has_rested {
            self.has_rested = true;
            return block.fill(format.silence());
        }
        let spent = self.meter.spent_micros;
        // The card would play a half-made block as noise, so only a quick source works in place.
        let is_direct =
            format == Format::Stereo16 && spent < self.meter.block_micros / 2 && !must_hold;
        self.is_holding = self.meter.time(|| {
            if must_hold {
                block.fill(format.silence());
            }
            self.source.record_time(spent);
            if is_direct {
                // SAFETY: any four bytes are a frame, and the reverse.
                self.source.fill(unsafe { block.align_to_mut() }.1);
                return false;
            }
            let any_sound = self.source.fill(frames);
            match (must_hold, any_sound) {
                (true, _) => return any_sound,
                (false, true) => format.convert(frames, block),
                (false, false) => block.fill(format.silence()),
            }
            false
        });
        self.has_rested &= must_hold;
    }
}
