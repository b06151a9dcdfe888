//! Starting the card, and reaching what its interrupts work on.

use super::playing::{CURRENT, FORMER, Playing};
use alloc::{format, string::String};
use mode13_audio::{Mixer, Voice, fm};
use mode13_core::input::Input;
use mode13_formats::config::{Config, SoundCard};
#[allow(unused_imports, reason = "a side that is `dyn` needs no import")]
use mode13_platform::Platform;
use mode13_platform::{Device, Side};

/// Plays sounds and music. Where there is no device for a call, it is harmless and silent.
pub struct Audio<'a> {
    pub(crate) side: &'a mut Side,
    pub(crate) state: &'a mut State,
}

/// What the engine keeps about sound, outside the interrupts.
pub(crate) struct State {
    /// The card and its format, or why there is none.
    pub(super) description: String,
    pub(super) config: Config,
    pub(super) effects_volume: u8,
    pub(super) music_volume: u8,
    pub(super) music: [Option<Playing>; 2],
    pub(super) tone: Voice,
    /// Frees what has ended, which the interrupts may not do. It is set when the card is looked for,
    /// so that a silent game links no driver and no mixer.
    tidy: Option<fn(&mut Audio)>,
}

impl State {
    pub fn new() -> Self {
        Self {
            description: String::new(),
            config: Config::default(),
            effects_volume: u8::MAX,
            music_volume: u8::MAX,
            music: [None, None],
            tone: Voice::default(),
            tidy: None,
        }
    }

    pub(super) fn effects_output(&self) -> u8 {
        scale(self.effects_volume, self.config.sound_volume)
    }

    pub(super) fn music_output(&self) -> u8 {
        scale(self.music_volume, self.config.music_volume)
    }
}

/// The game's volume is a part of the player's. It rounds up, so that only a volume of 0 is silence.
fn scale(volume: u8, percent: Option<u8>) -> u8 {
    (u16::from(volume) * u16::from(percent.unwrap_or(100))).div_ceil(100) as u8
}

impl Audio<'_> {
    pub(crate) fn configure(&mut self, config: &Config) {
        self.state.config = *config;
    }

    /// Looks for the card, unless that has been done.
    #[inline]
    pub(crate) fn start(&mut self) {
        if self.state.tidy.is_none() {
            self.start_card();
        }
    }

    #[inline(never)]
    fn start_card(&mut self) {
        self.state.tidy = Some(|audio| audio.mixer(Mixer::release_finished));
        self.state.description = match self.state.config.sound_card {
            Some(SoundCard::None) => "No sound card is chosen".into(),
            Some(SoundCard::AdLib) => "AdLib, for FM music only".into(),
            None | Some(SoundCard::SoundBlaster) => {
                log::info!("start: sound");
                let started =
                    self.side
                        .start(Device::Sound, &self.state.config, &mut Input::default());
                started.unwrap_or_else(|reason| {
                    log::warn!("no sound: {reason}");
                    format!("No sound: {reason}")
                })
            }
        };
        let volumes = (self.state.effects_output(), self.state.music_output());
        self.mixer(|mixer| (mixer.effects_volume, mixer.music_volume) = volumes);
    }

    #[inline]
    pub(crate) fn tidy(&mut self) {
        if let Some(tidy) = self.state.tidy {
            tidy(self);
        }
        for which in [CURRENT, FORMER] {
            if let Some(Playing { tidy, .. }) = self.state.music[which] {
                tidy(self, which);
            }
        }
    }

    #[inline]
    pub(super) fn mixer<R: Default>(&mut self, action: impl FnOnce(&mut Mixer) -> R) -> R {
        self.start();
        let (mut action, mut result) = (Some(action), None);
        self.side
            .with_mixer(&mut |mixer| result = action.take().map(|action| action(mixer)));
        result.unwrap_or_default()
    }

    #[inline]
    pub(super) fn fm<R>(&mut self, action: impl FnOnce(&mut fm::Player) -> R) -> Option<R> {
        let (mut action, mut result) = (Some(action), None);
        self.side
            .with_fm(&mut |player| result = action.take().map(|action| action(player)));
        result
    }
}
