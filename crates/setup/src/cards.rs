//! What sound hardware the machine has.

use alloc::{format, string::String};
use ia32_dos_hal::opl::Opl;
use ia32_dos_hal::sound_blaster::{Error, Settings, SoundBlaster};
use mode13_formats::config::{Config, SoundCard};

pub struct Cards {
    blaster: Result<Found, Error>,
    fm_chip: Option<&'static str>,
}

struct Found {
    description: String,
    /// What a game must be told to find it. That is nothing, unless `BLASTER` is wrong.
    needed: Settings,
}

impl Cards {
    pub fn detect() -> Self {
        let blaster = match open(&Config::default()) {
            Ok(card) => Ok(Found {
                description: describe(&card),
                needed: Settings::default(),
            }),
            Err(cause) => SoundBlaster::open(Settings::default())
                .map(|card| Found {
                    description: format!("{}; BLASTER is wrong", describe(&card)),
                    needed: place_of(&card),
                })
                .or(Err(cause)),
        };
        let fm_chip = Opl::open().map(|opl| if opl.is_opl3() { "OPL3" } else { "OPL2" });
        Self { blaster, fm_chip }
    }

    pub fn has_sound_blaster(&self) -> bool {
        self.blaster.is_ok()
    }

    /// Chooses the best card, and fills in those of its empty settings that need it. The others
    /// stay automatic, so that the file also suits another machine.
    pub fn adopt(&self, config: &mut Config) {
        config.sound_card = Some(match (&self.blaster, self.fm_chip) {
            (Ok(found), _) => {
                let Settings {
                    port,
                    irq,
                    dma,
                    high_dma,
                } = settings(config).or(found.needed);
                (config.sb_port, config.sb_irq) = (port, irq);
                (config.sb_dma, config.sb_high_dma) = (dma, high_dma);
                SoundCard::SoundBlaster
            }
            (Err(_), Some(_)) => SoundCard::AdLib,
            (Err(_), None) => SoundCard::None,
        });
    }

    /// Two lines for the player.
    pub fn report(&self) -> String {
        let effects = match &self.blaster {
            Ok(found) => found.description.clone(),
            Err(cause) => format!("{cause}"),
        };
        let music = self.fm_chip.unwrap_or("no FM chip was found");
        format!("Effects: {effects}\nMusic:   {music}")
    }
}

/// Opens the card as a game does: by the settings, then `BLASTER`, then detection.
pub fn open(config: &Config) -> Result<SoundBlaster, Error> {
    SoundBlaster::open(settings(config).or(Settings::from_environment().unwrap_or_default()))
}

pub fn describe(card: &SoundBlaster) -> String {
    let model = match card.version().major {
        ..=1 => "1",
        2 => "2",
        3 => "Pro",
        4.. => "16",
    };
    let (port, irq, dma) = (card.port(), card.irq(), card.dma());
    format!("Sound Blaster {model} at {port:X}h, IRQ {irq}, DMA {dma}")
}

fn settings(config: &Config) -> Settings {
    Settings {
        port: config.sb_port,
        irq: config.sb_irq,
        dma: config.sb_dma,
        high_dma: config.sb_high_dma,
    }
}

fn place_of(card: &SoundBlaster) -> Settings {
    let dma = card.dma();
    Settings {
        port: Some(card.port()),
        irq: Some(card.irq()),
        dma: (dma < 4).then_some(dma),
        high_dma: (card.version().major >= 4).then_some(dma),
    }
}
