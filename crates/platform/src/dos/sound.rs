//! The Sound Blaster, the OPL chip and the PC speaker.

use alloc::{format, string::String};
use ia32_dos_hal::opl::{self, Opl};
use ia32_dos_hal::rtc::Rtc;
use ia32_dos_hal::sound_blaster::{self, Settings, SoundBlaster};
use ia32_dos_hal::speaker::{Speaker, Tone};
use mode13_audio::{Mixer, fm};
use mode13_formats::config::Config;

const SAMPLE_RATE: u32 = 22_050;

#[derive(Default)]
pub struct Devices {
    card: Option<sound_blaster::Playback<Shared<Mixer>>>,
    fm: Option<opl::Playback<Shared<fm::Player>>>,
    looked_for_fm: bool,
    speaker: Option<Speaker>,
}

/// What an interrupt works on.
struct Shared<T>(T);

impl sound_blaster::Source for Shared<Mixer> {
    fn fill(&mut self, frames: &mut [[i16; 2]]) -> bool {
        self.0.mix(frames)
    }

    fn record_time(&mut self, micros: u32) {
        self.0.record_time(micros);
    }
}

impl opl::Source for Shared<fm::Player> {
    fn pass(&mut self, ticks: u32) {
        self.0.pass(ticks);
    }

    fn work(&mut self, port: opl::Port) -> u32 {
        self.0
            .work(port.burst(), |register, value| port.write(register, value))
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

    pub fn start_fm(&mut self, timer: &Rtc) {
        if core::mem::replace(&mut self.looked_for_fm, true) {
            return;
        }
        let Some(opl) = Opl::open() else {
            return log::warn!("no FM music: no OPL chip answers");
        };
        let chip = if opl.is_opl3() {
            fm::Chip::Opl3
        } else {
            fm::Chip::Opl2
        };
        log::info!("FM music on an {chip:?}");
        self.fm = Some(opl.play(timer, Shared(fm::Player::new(chip))));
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
