//! Endless playback from a buffer of two blocks: the card plays one while the other is filled.

use super::feed::{Feed, Source};
use super::output::{Output, PRO_OUTPUT_REGISTER};
use super::{Error, Format, SoundBlaster, Wiring, dsp::Dsp};
use crate::{dma::Channel, lent::Lent, wait};
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use core::{cell::Cell, num::NonZeroU32, ptr::NonNull, slice};
use critical_section::Mutex;
use ia32_dos_rt::irq::{self, Hook, Reply};
use ia32_dos_rt::memory::DosBuffer;
use ia32_dos_rt::{Undo, at_exit};

/// One byte takes 0.3 ms at the slowest rate, but an emulated card may take its time.
const FIRST_BYTE_MICROS: u32 = 10_000;

/// What the interrupt works on.
#[derive(Clone, Copy)]
struct Job {
    wiring: Wiring,
    output: Output,
    /// Two blocks, and then room for a block of frames.
    buffer: *mut u8,
    feed: NonNull<Feed<dyn Source>>,
}

// SAFETY: the source is `Send`, and the buffer is plain bytes.
unsafe impl Send for Job {}

static JOB: Mutex<Cell<Option<Job>>> = Mutex::new(Cell::new(None));
static BLOCKS: AtomicU32 = AtomicU32::new(0);

/// The fields drop in this order: the card stops, then the interrupt, and then memory is freed.
pub(super) struct Stream<S> {
    _undo: Undo,
    _mixer_undo: Option<Undo>,
    _hook: Hook,
    _buffer: DosBuffer,
    feed: Lent<Feed<S>>,
}

impl<S: Source> Stream<S> {
    /// The caller holds the card's claim, and has no other stream.
    pub fn start(wiring: Wiring, output: Output, source: S) -> Result<Self, Error> {
        let Wiring { dsp, irq, channel } = wiring;
        let length = 2 * output.block_bytes();
        let scratch = output.block_frames * size_of::<[i16; 2]>();
        let mut buffer = DosBuffer::new(length + scratch).map_err(|_| Error::NoMemory)?;
        buffer.fill(output.format.silence());
        let address = buffer.address();
        let feed = Lent::new(Feed::new(source, output.block_micros()));
        let job = Job {
            wiring,
            output,
            buffer: buffer.as_mut_ptr(),
            feed: feed.0,
        };
        set_job(None);
        let is_pro = output.is_pro();
        let record = |value: u8| u32::from(dsp.0) << 8 | u32::from(value);
        let stream = Self {
            _hook: irq::hook(irq, interrupt),
            _mixer_undo: is_pro
                .then(|| at_exit(restore_mixer, record(dsp.mixer(PRO_OUTPUT_REGISTER)))),
            _undo: at_exit(stop, record(channel.0)),
            _buffer: buffer,
            feed,
        };
        let lost = Error::NoCard(Some(dsp.0));
        if is_pro {
            channel.start_loop(address, length);
            Output::begin_stereo(dsp).ok_or(lost)?;
            wait::until(FIRST_BYTE_MICROS, || stream.blocks() > 0);
            dsp.acknowledge(false);
        }
        channel.start_loop(address, length);
        set_job(Some(job));
        output.start(dsp).ok_or(lost)?;
        Ok(stream)
    }

    pub fn blocks(&self) -> u32 {
        BLOCKS.load(Relaxed)
    }
}

fn set_job(job: Option<Job>) {
    critical_section::with(|section| {
        JOB.borrow(section).set(job);
        BLOCKS.store(0, Relaxed);
    });
}

fn stop(port_and_channel: u32) {
    // A late interrupt must not start a 1.x again.
    set_job(None);
    let dsp = Dsp((port_and_channel >> 8) as u16);
    // In high-speed mode, the first reset only leaves that mode.
    dsp.reset().and_then(|()| dsp.reset());
    Channel(port_and_channel as u8).stop();
    dsp.acknowledge(false);
    dsp.acknowledge(true);
}

fn restore_mixer(port_and_value: u32) {
    Dsp((port_and_value >> 8) as u16).set_mixer(PRO_OUTPUT_REGISTER, port_and_value as u8);
}

fn interrupt() -> Reply {
    if let Some(job) = critical_section::with(|section| JOB.borrow(section).get()) {
        job.output.next_block(job.wiring.dsp);
        // Asking, rather than alternating, keeps in step after a lost interrupt.
        let playing_first = job.wiring.channel.remaining() > job.output.block_bytes();
        // SAFETY: this is the handler, and the card is reading the other block. Mixing can take
        // milliseconds, and the clocks must go on ticking.
        unsafe { irq::allow_nesting(|| job.fill(playing_first.into())) };
    }
    BLOCKS.store(BLOCKS.load(Relaxed).wrapping_add(1), Relaxed);
    Reply::Done
}

impl Job {
    /// # Safety
    /// Only the interrupt may call this, for block 0 or 1.
    unsafe fn fill(mut self, block: usize) {
        let length = self.output.block_bytes();
        // SAFETY: the stream keeps the buffer and the feed alive while the interrupt is hooked, and
        // the program reaches the feed only with interrupts off. The frames lie after the two
        // blocks, at an even address.
        let (feed, bytes, frames) = unsafe {
            let frames = self.buffer.add(2 * length).cast();
            (
                self.feed.as_mut(),
                slice::from_raw_parts_mut(self.buffer.add(length * block), length),
                slice::from_raw_parts_mut(frames, self.output.block_frames),
            )
        };
        feed.fill(self.output.format, bytes, frames);
    }
}

/// A card that is playing. Dropping it silences the card.
///
/// Its source keeps the very type that the interrupt knows it by:
///
/// ```compile_fail
/// # use ia32_dos_hal::sound_blaster::Playback;
/// fn widen(playback: Playback<fn(&u8)>) -> Playback<fn(&'static u8)> {
///     playback
/// }
/// ```
pub struct Playback<S> {
    pub(super) stream: Stream<S>,
    pub(super) output: Output,
    pub(super) card: SoundBlaster,
}

impl<S: Source> Playback<S> {
    /// Lends out the source. Interrupts are off meanwhile, so be brief.
    pub fn with<R>(&mut self, change: impl FnOnce(&mut S) -> R) -> R {
        // SAFETY: the interrupt, its only other user, cannot run.
        critical_section::with(|_| change(&mut unsafe { self.stream.feed.0.as_mut() }.source))
    }

    /// The frames a second that the card really plays.
    pub fn rate(&self) -> NonZeroU32 {
        self.output.rate
    }

    /// What the source's frames are converted to.
    pub fn format(&self) -> Format {
        self.output.format
    }

    /// How many blocks the card has played, about 64 a second, or 50 on a 1.x. The count wraps.
    pub fn blocks(&self) -> u32 {
        self.stream.blocks()
    }

    /// The card that is playing.
    pub fn card(&self) -> &SoundBlaster {
        &self.card
    }

    /// Silences the card and gives it back.
    pub fn stop(self) -> SoundBlaster {
        self.card
    }
}
