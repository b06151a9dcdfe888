//! Starting and stopping tunes, on the mixer or the synthesisers. Both keep time in their interrupts.

use super::{devices::Audio, feeding::Feeder};
use mode13_audio::{Music, Playable, Tune, fm};
use mode13_formats::config::SoundCard;
#[allow(unused_imports, reason = "a side that is `dyn` needs no import")]
use mode13_platform::Platform;

/// The place of the game's tune, and that of the one before it during a crossfade.
pub(super) const CURRENT: usize = 0;
pub(super) const FORMER: usize = 1;

pub(super) struct Playing {
    pub tune: Tune,
    pub is_fm: bool,
    pub looping: bool,
    /// Whether it stops when its fade ends.
    pub is_leaving: bool,
    /// The tune that then takes its place, and how long that takes to fade in.
    pub next: Option<(Tune, u32)>,
    pub feeder: Option<Feeder>,
    /// Looks after it at each frame. A pointer, so that a game without music links none of this.
    pub tidy: fn(&mut Audio, usize),
}

impl Audio<'_> {
    /// Starts a tune in the place of the current one, which must have gone.
    pub(super) fn start_tune(&mut self, tune: &Tune, looping: bool, fade_in_ms: u32) {
        let (volume, config) = (self.state.music_output(), self.state.config);
        let (is_fm, mut feeder) = (!tune.format().is_mixed(), None);
        if config.sound_card == Some(SoundCard::None) && config.midi_port.is_none() {
            return;
        }
        let started = match tune.start(looping) {
            Playable::Fm(tune) => {
                self.side.start_fm(&config);
                self.fm(|player| {
                    player.set_volume(volume);
                    player.play(tune.clone(), looping);
                    player.fade_to(0, 0);
                    player.fade_to(u8::MAX, fade_in_ms);
                })
            }
            playable => self.prepare(playable, 0, &mut feeder).map(|mut music| {
                music.fade_to(0, 0);
                music.fade_to(u8::MAX, fade_in_ms);
                self.mixer(|mixer| mixer.replace_music(Some(music)));
            }),
        };
        self.state.music[CURRENT] = started.map(|()| Playing {
            tune: tune.clone(),
            is_fm,
            looping,
            is_leaving: false,
            next: None,
            feeder,
            tidy: |audio, which| audio.tidy_tune(which),
        });
    }

    /// Makes music for the mixer, if there is one, from a time on. A recording is read ahead.
    #[inline]
    pub(super) fn prepare(
        &mut self,
        playable: Playable,
        ms: u32,
        feeder: &mut Option<Feeder>,
    ) -> Option<Music> {
        let (sequencer, feed) = match playable {
            Playable::Sampled(sequencer) => (sequencer, None),
            Playable::Streamed(sequencer, feed) => (sequencer, Some(feed)),
            Playable::Fm(_) => return None,
        };
        let mut music = Music::new(sequencer, self.mixer(|mixer| Some(mixer.rate()))?);
        if ms != 0 {
            music.skip(ms);
        }
        *feeder = feed.map(Feeder::new);
        if let Some(feeder) = feeder {
            feeder.feed(&mut || self.side.now_ms());
        }
        Some(music)
    }

    pub(super) fn stop_tune(&mut self, which: usize) -> Option<Playing> {
        let playing = self.state.music[which].take()?;
        // The old tune is dropped here, with interrupts on.
        match (playing.is_fm, which) {
            (true, _) => drop(self.fm(fm::Player::stop)),
            (_, CURRENT) => drop(self.mixer(|mixer| mixer.replace_music(None))),
            _ => drop(self.mixer(|mixer| mixer.other_music().take())),
        }
        Some(playing)
    }

    fn tidy_tune(&mut self, which: usize) {
        let Some(Playing {
            is_leaving, feeder, ..
        }) = &mut self.state.music[which]
        else {
            return;
        };
        if let Some(feeder) = feeder {
            feeder.feed(&mut || self.side.now_ms());
        }
        let is_leaving = *is_leaving;
        let is_done = self.tune(
            which,
            |player| player.is_over() || is_leaving && player.fade().is_steady(),
            |music| music.is_over() || is_leaving && music.fade().is_steady(),
        );
        if is_done && let Some((next, fade_in_ms)) = self.stop_tune(which).and_then(|it| it.next) {
            self.start_tune(&next, true, fade_in_ms);
        }
    }

    /// Calls whichever of the two suits a tune, if it is playing.
    pub(super) fn tune<R: Default>(
        &mut self,
        which: usize,
        fm: impl FnOnce(&mut fm::Player) -> R,
        sampled: impl FnOnce(&mut Music) -> R,
    ) -> R {
        match self.state.music[which] {
            Some(Playing { is_fm: true, .. }) => self.fm(fm),
            Some(_) => self.mixer(|mixer| {
                if which == CURRENT {
                    mixer.music()
                } else {
                    mixer.other_music().as_mut()
                }
                .map(sampled)
            }),
            None => None,
        }
        .unwrap_or_default()
    }
}
