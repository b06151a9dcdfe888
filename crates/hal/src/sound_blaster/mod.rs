//! Sampled sound on a Sound Blaster, fed by DMA from the card's interrupt.
//!
//! ```no_run
//! use ia32_dos_hal::sound_blaster::{Settings, SoundBlaster};
//!
//! let card = SoundBlaster::open(Settings::from_environment()?)?;
//! let mut level = 0i16;
//! let sawtooth = card.play(22_050, |_rate| {
//!     move |frames: &mut [[i16; 2]]| {
//!         for frame in frames {
//!             level = level.wrapping_add(1300);
//!             *frame = [level / 4; 2];
//!         }
//!     }
//! })?;
//! # Ok::<(), ia32_dos_hal::sound_blaster::Error>(())
//! ```

mod dsp;
mod error;
mod feed;
mod format;
mod meter;
mod output;
mod playback;
mod settings;

pub use error::Error;
pub use feed::Source;
pub use format::Format;
pub use playback::Playback;
pub use settings::Settings;

use crate::{claim::Claim, dma::Channel, wait};
use core::{num::NonZeroU32, slice, sync::atomic::AtomicBool};
use dsp::Dsp;
use output::Output;
use playback::Stream;

const USUAL_PORTS: [u16; 4] = [0x220, 0x240, 0x260, 0x280];
const USUAL_IRQS: [u8; 5] = [7, 5, 10, 3, 9];
const USUAL_DMAS: [u8; 3] = [1, 3, 0];

const GET_VERSION: u8 = 0xE1;
const IRQ_REGISTER: u8 = 0x80;
const DMA_REGISTER: u8 = 0x81;
/// The test takes 8 ms, but an emulated card may interrupt only at its own slow pace.
const TEST_MICROS: u32 = 100_000;
/// The first bytes are taken sooner.
const TRANSFER_MICROS: u32 = 50_000;

static TAKEN: AtomicBool = AtomicBool::new(false);

/// The version of the card's sound processor: 1 and 2 are the first cards, 3 a Pro, 4 a 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    /// Before the point.
    pub major: u8,
    /// After the point, in hundredths.
    pub minor: u8,
}

#[derive(Clone, Copy)]
struct Wiring {
    dsp: Dsp,
    irq: u8,
    channel: Channel,
}

/// A card that is known to work, and is silent.
pub struct SoundBlaster {
    wiring: Wiring,
    version: Version,
    format: Format,
    _claim: Claim,
}

impl SoundBlaster {
    /// Finds the card and proves its IRQ and DMA channel by playing a moment of silence.
    ///
    /// What `settings` gives is used as given, and the rest is detected. A 16 whose high channel
    /// is dead falls back to the low one, and then to 8 bits.
    ///
    /// # Panics
    /// If the card is already open.
    #[track_caller]
    pub fn open(settings: Settings) -> Result<Self, Error> {
        let claim = Claim::take(&TAKEN, "Sound Blaster");
        settings.check()?;
        let found = match settings.port {
            Some(port) => identify(port),
            None => USUAL_PORTS.into_iter().find_map(identify),
        };
        let (dsp, version) = found.ok_or(Error::NoCard(settings.port))?;
        let (known, formats) = match version.major {
            ..3 => (settings, &[Format::Mono8][..]),
            3 => (settings, &[Format::Stereo8][..]),
            _ => (
                settings.or(ask_mixer(dsp)),
                &[Format::Stereo16, Format::Stereo8][..],
            ),
        };
        // The AT gave line 2 to its second interrupt controller, and moved the wire to 9.
        let irq = known.irq.map(|irq| if irq == 2 { 9 } else { irq });
        let irqs = given_or(&irq, &USUAL_IRQS);
        let lows = given_or(&known.dma, &USUAL_DMAS);
        // Some cards and some boards have no working high channel, whatever BLASTER says.
        let high = known
            .high_dma
            .filter(|dma| version.major >= 4 && !lows.contains(dma));
        for &format in formats {
            let first = high.filter(|&dma| format == Format::Stereo16 || dma < 4);
            for &dma in first.iter().chain(lows) {
                for &irq in irqs {
                    let channel = Channel(dma);
                    let wiring = Wiring { dsp, irq, channel };
                    match test(wiring, Output::brief(version, format)) {
                        Err(Error::NoTransfer(_)) => break,
                        Err(Error::NoInterrupt(_)) if Some(&irq) != irqs.last() => {}
                        Err(Error::NoInterrupt(_)) => return Err(Error::NoInterrupt(irqs[0])),
                        tested => {
                            return tested.map(|()| Self {
                                wiring,
                                version,
                                format,
                                _claim: claim,
                            });
                        }
                    }
                }
            }
        }
        Err(Error::NoTransfer(high.unwrap_or(lows[0])))
    }

    /// Plays without end at the card's nearest to `rate` frames a second.
    ///
    /// `source` is given the rate that was chosen, and returns what makes the sound.
    pub fn play<S: Source>(
        self,
        rate: u32,
        source: impl FnOnce(NonZeroU32) -> S,
    ) -> Result<Playback<S>, Error> {
        let output = Output::nearest(self.version, self.format, rate);
        let stream = Stream::start(self.wiring, output, source(output.rate))?;
        Ok(Playback {
            stream,
            output,
            card: self,
        })
    }

    /// The generation of the card.
    pub fn version(&self) -> Version {
        self.version
    }

    /// Its base I/O address.
    pub fn port(&self) -> u16 {
        self.wiring.dsp.0
    }

    /// Its interrupt line.
    pub fn irq(&self) -> u8 {
        self.wiring.irq
    }

    /// The DMA channel that it plays from.
    pub fn dma(&self) -> u8 {
        self.wiring.channel.0
    }
}

fn identify(port: u16) -> Option<(Dsp, Version)> {
    let dsp = Dsp(port);
    dsp.reset()?;
    dsp.send(&[GET_VERSION])?;
    Some((
        dsp,
        Version {
            major: dsp.receive()?,
            minor: dsp.receive()?,
        },
    ))
}

/// A Sound Blaster 16 knows its own lines.
fn ask_mixer(dsp: Dsp) -> Settings {
    let (irqs, channels) = (dsp.mixer(IRQ_REGISTER), dsp.mixer(DMA_REGISTER));
    let channel = |among: [u8; 3]| among.into_iter().find(|bit| channels >> bit & 1 != 0);
    Settings {
        port: Some(dsp.0),
        irq: [9, 5, 7, 10].get(irqs.trailing_zeros() as usize).copied(),
        dma: channel([1, 3, 0]),
        high_dma: channel([5, 6, 7]),
    }
}

fn given_or<'a>(given: &'a Option<u8>, usual: &'a [u8]) -> &'a [u8] {
    given.as_ref().map_or(usual, slice::from_ref)
}

fn test(wiring: Wiring, output: Output) -> Result<(), Error> {
    let silence = |frames: &mut [[i16; 2]]| frames.fill([0; 2]);
    let stream = Stream::start(wiring, output, silence)?;
    // The count of a controller that is not there reads as all ones.
    let has_read = || wiring.channel.remaining() < 2 * output.block_bytes();
    if !wait::until(TRANSFER_MICROS, has_read) {
        return Err(Error::NoTransfer(wiring.channel.0));
    }
    // One interrupt could be a stale one.
    let interrupts = wait::until(TEST_MICROS, || stream.blocks() >= 2);
    interrupts
        .then_some(())
        .ok_or(Error::NoInterrupt(wiring.irq))
}
