//! The Sound Blaster, the OPL chip, the MIDI port and the PC speaker.

use alloc::{format, string::String};
use ia32_dos_hal::mpu::{self, Mpu};
use ia32_dos_hal::opl::{self, Opl};
use ia32_dos_hal::rtc::Rtc;
use ia32_dos_hal::sound_blaster::{self, Settings, SoundBlaster};
use ia32_dos_hal::speaker::{Speaker, Tone};
use mode13_audio::{Mixer, fm};
use mode13_formats::config::Config;

const SAMPLE_RATE: u32 = 22_050;
/// Enough turns in a tick to keep the wire full, which carries three bytes in that time.
const MIDI_BURST: u32 = 8;
const MIDI_WAIT_MICROS: u32 = 50;

#[derive(Default)]
pub struct Devices {
    card: Option<sound_blaster::Playback<Shared>>,
    fm: Option<opl::Playback<Synthesisers>>,
    /// After that, whose interrupt writes to it.
    mpu: Option<Mpu>,
    looked_for_fm: bool,
    speaker: Option<Speaker>,
}

/// What the card's interrupt works on.
struct Shared(Mixer);

/// What the clock's does.
struct Synthesisers(fm::Player, Option<mpu::Port>);

impl sound_blaster::Source for Shared {
    fn fill(&mut self, frames: &mut [[i16; 2]]) -> bool {
        self.0.mix(frames)
    }

    fn record_time(&mut self, micros: u32) {
        self.0.record_time(micros);
    }
}

impl opl::Source for Synthesisers {
    fn pass(&mut self, ticks: u32) {
        self.0.pass(ticks);
    }

    fn work(&mut self, port: opl::Port) -> u32 {
        let Self(player, midi) = self;
        let midi = midi.filter(|_| player.uses_midi_port());
        let mut write = |register, value| match midi {
            Some(midi) if register == fm::MIDI_PORT => midi.write(value),
            _ => port.write(register, value),
        };
        // The port takes one byte at a time, and a busy one is tried again at the next tick.
        let (turns, writes) = if midi.is_some() {
            (MIDI_BURST, 1)
        } else {
            (1, port.burst())
        };
        let is_ready = |_: &u32| midi.is_none_or(|midi| midi.is_ready(MIDI_WAIT_MICROS));
        let mut rests = (0..turns)
            .take_while(is_ready)
            .map(|_| player.work(writes, &mut write));
        rests.find(|&rest| rest > 1).unwrap_or(1)
    }
}

impl Devices {
    /// CONFIG.INI comes first, then BLASTER, and the driver detects what neither gives.
    pub fn start_card(&mut self, config: &Config) -> Result<String, sound_blaster::Error> {
        let blaster = Settings::from_environment().unwrap_or_else(|reason| {
            log::warn!("{reason}");
            Settings::default()
        });
        let configured = Settings {
            port: config.sb_port,
            irq: config.sb_irq,
            dma: config.sb_dma,
            high_dma: config.sb_high_dma,
        };
        let card = SoundBlaster::open(configured.or(blaster))?;
        let (port, irq, dma) = (card.port(), card.irq(), card.dma());
        let playback = card.play(SAMPLE_RATE, |rate| Shared(Mixer::new(rate)))?;
        let (rate, format) = (playback.rate(), playback.format());
        self.card = Some(playback);
        Ok(format!(
            "Sound Blaster at {port:X}h, IRQ {irq}, DMA {dma}, {rate} Hz, {format}"
        ))
    }

    pub fn start_fm(&mut self, timer: &Rtc, midi_port: Option<u16>) {
        if core::mem::replace(&mut self.looked_for_fm, true) {
            return;
        }
        let opl = Opl::open();
        let chip = if opl.as_ref().is_some_and(Opl::is_opl3) {
            fm::Chip::Opl3
        } else {
            fm::Chip::Opl2
        };
        match opl {
            Some(_) => log::info!("FM music on an {chip:?}"),
            None => log::warn!("no FM music: no OPL chip answers"),
        }
        let mut player = fm::Player::new(chip);
        if let Some(address) = midi_port {
            self.mpu = Mpu::open(address);
            match self.mpu {
                Some(_) => player.add_midi_port(),
                None => log::warn!(
                    "no MPU-401 answers at {address:X}h, so MIDI is played on the FM chip"
                ),
            }
        }
        if opl.is_some() || self.mpu.is_some() {
            let source = Synthesisers(player, self.mpu.as_ref().map(Mpu::port));
            self.fm = Some(opl::Playback::start(opl, timer, source));
        }
    }

    #[inline]
    pub fn with_mixer(&mut self, action: &mut dyn FnMut(&mut Mixer)) {
        if let Some(card) = &mut self.card {
            card.with(|mixer| action(&mut mixer.0));
        }
    }

    #[inline]
    pub fn with_fm(&mut self, action: &mut dyn FnMut(&mut fm::Player)) {
        if let Some(chip) = &mut self.fm {
            chip.with(|player| action(&mut player.0));
        }
    }

    pub fn beep(&mut self, timer: &Rtc, hz: u16, duration_ms: u16) {
        match (hz, &mut self.speaker) {
            (0, None) => {}
            (0, Some(speaker)) => speaker.stop(),
            (_, speaker) => {
                let speaker = speaker.get_or_insert_with(|| Speaker::open(timer));
                speaker.play(&[Tone::new(hz, duration_ms)]);
            }
        }
    }

    pub fn is_any_open(&self) -> bool {
        self.card.is_some() || self.fm.is_some() || self.speaker.is_some()
    }
}
