//! Endless playback from a buffer of two blocks: the card plays one while the other is filled.

use super::{Error, Format, SoundBlaster, Wiring, dsp::Dsp, output::Output};
use crate::dma::Channel;
use alloc::boxed::Box;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use core::{cell::Cell, num::NonZeroU32, ptr::NonNull, slice};
use critical_section::Mutex;
use ia32_dos_rt::irq::{self, Hook, Reply};
use ia32_dos_rt::memory::DosBuffer;
use ia32_dos_rt::{Undo, at_exit};

/// Makes sound when the card needs it. A closure over the frames is one.
pub trait Source: Send + 'static {
    /// Overwrites `frames` with the next ones, left first.
    ///
    /// This runs in the card's interrupt, so it must not allocate, free or call DOS. More
    /// urgent interrupts still come meanwhile.
    fn fill(&mut self, frames: &mut [[i16; 2]]);
}

impl<F: FnMut(&mut [[i16; 2]]) + Send + 'static> Source for F {
    fn fill(&mut self, frames: &mut [[i16; 2]]) {
        self(frames);
    }
}

/// What the interrupt works on.
#[derive(Clone, Copy)]
struct Job {
    wiring: Wiring,
    output: Output,
    buffer: *mut u8,
    source: NonNull<dyn Source>,
}

// SAFETY: the source is `Send`, and the buffer is plain bytes.
unsafe impl Send for Job {}

static JOB: Mutex<Cell<Option<Job>>> = Mutex::new(Cell::new(None));
static BLOCKS: AtomicU32 = AtomicU32::new(0);

/// A box that the interrupt also points into, which a `Box` would forbid.
struct Lent<S>(NonNull<S>);

impl<S> Drop for Lent<S> {
    fn drop(&mut self) {
        // SAFETY: it came from a box, and `Stream` drops it after the hook.
        drop(unsafe { Box::from_raw(self.0.as_ptr()) });
    }
}

/// The fields drop in this order: the card stops, then the interrupt, and then memory is freed.
pub(super) struct Stream<S> {
    _undo: Undo,
    _hook: Hook,
    _buffer: DosBuffer,
    source: Lent<S>,
}

impl<S: Source> Stream<S> {
    /// The caller holds the card's claim, and has no other stream.
    pub fn start(wiring: Wiring, output: Output, source: S) -> Result<Self, Error> {
        let Wiring { dsp, irq, channel } = wiring;
        let mut buffer = DosBuffer::new(2 * output.block_bytes()).map_err(|_| Error::NoMemory)?;
        buffer.fill(output.silence());
        let (address, length) = (buffer.address(), buffer.len());
        let source = Lent(NonNull::from(Box::leak(Box::new(source))));
        let job = Job {
            wiring,
            output,
            buffer: buffer.as_mut_ptr(),
            source: source.0,
        };
        critical_section::with(|section| JOB.borrow(section).set(Some(job)));
        BLOCKS.store(0, Relaxed);
        let stream = Self {
            _hook: irq::hook(irq, interrupt),
            _undo: at_exit(stop, u32::from(dsp.0) << 8 | u32::from(channel.0)),
            _buffer: buffer,
            source,
        };
        channel.start_loop(address, length);
        output.start(dsp).ok_or(Error::NoCard(Some(dsp.0)))?;
        Ok(stream)
    }

    pub fn blocks(&self) -> u32 {
        BLOCKS.load(Relaxed)
    }
}

fn stop(port_and_channel: u32) {
    let dsp = Dsp((port_and_channel >> 8) as u16);
    dsp.reset();
    Channel(port_and_channel as u8).stop();
    dsp.acknowledge(false);
    dsp.acknowledge(true);
}

fn interrupt() -> Reply {
    let Some(mut job) = critical_section::with(|section| JOB.borrow(section).get()) else {
        return Reply::Done;
    };
    let length = job.output.block_bytes();
    // Asking, rather than alternating, keeps in step after a lost interrupt.
    let playing_first = job.wiring.channel.remaining() > length;
    job.output.next_block(job.wiring.dsp);
    // SAFETY: the stream keeps both alive while this is hooked. The card is reading the other
    // block, and the program reaches the source only with interrupts off.
    let (block, source) = unsafe {
        let start = job.buffer.add(if playing_first { length } else { 0 });
        (
            slice::from_raw_parts_mut(start, length),
            job.source.as_mut(),
        )
    };
    // SAFETY: this is a handler. Mixing can take milliseconds, and the clocks must go on ticking.
    unsafe { irq::allow_nesting(|| job.output.fill(block, source)) };
    BLOCKS.store(BLOCKS.load(Relaxed).wrapping_add(1), Relaxed);
    Reply::Done
}

/// A card that is playing. Dropping it silences the card.
pub struct Playback<S> {
    pub(super) stream: Stream<S>,
    pub(super) output: Output,
    pub(super) card: SoundBlaster,
}

impl<S: Source> Playback<S> {
    /// Lends out the source. Interrupts are off meanwhile, so be brief, and do not call DOS.
    pub fn with<R>(&mut self, change: impl FnOnce(&mut S) -> R) -> R {
        // SAFETY: the interrupt, its only other user, cannot run.
        critical_section::with(|_| change(unsafe { self.stream.source.0.as_mut() }))
    }

    /// The frames a second that the card really plays.
    pub fn rate(&self) -> NonZeroU32 {
        self.output.rate
    }

    /// What the source's frames are converted to.
    pub fn format(&self) -> Format {
        self.output.format
    }

    /// How many blocks the card has played, about 64 a second. The count wraps.
    pub fn blocks(&self) -> u32 {
        self.stream.blocks()
    }

    /// Silences the card and gives it back.
    pub fn stop(self) -> SoundBlaster {
        self.card
    }
}
