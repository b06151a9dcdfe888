//! One tune at a time, on the mixer or the OPL chip. Both keep time in their interrupts.

use super::devices::{Audio, Playing};
use mode13_audio::{MAX_TRACKS, Music, Playable, Tune, fm};
use mode13_formats::config::SoundCard;
#[allow(unused_imports, reason = "a side that is `dyn` needs no import")]
use mode13_platform::Platform;

impl Audio<'_> {
    /// Plays a tune over and over, in place of any other.
    pub fn play_music(&mut self, tune: &Tune) {
        self.start_music(tune, true, 0);
    }

    /// Plays a tune once, in place of any other.
    pub fn play_music_once(&mut self, tune: &Tune) {
        self.start_music(tune, false, 0);
    }

    /// Like [`play_music`](Self::play_music), rising from silence.
    pub fn fade_in_music(&mut self, tune: &Tune, duration_ms: u32) {
        self.start_music(tune, true, duration_ms);
    }

    /// Stops the music at once.
    pub fn stop_music(&mut self) {
        // The old tune is dropped here, with interrupts on.
        match self.state.music.take() {
            Some(Playing { is_fm: true, .. }) => drop(self.fm(fm::Player::stop)),
            Some(_) => drop(self.mixer(|mixer| mixer.replace_music(None))),
            None => {}
        }
    }

    /// Holds the music where it is, in silence, or lets it go on.
    pub fn pause_music(&mut self, paused: bool) {
        self.music(
            |player| player.set_paused(paused),
            |music| music.paused = paused,
        );
    }

    /// Whether the music is paused.
    pub fn is_music_paused(&mut self) -> bool {
        self.music(|player| player.is_paused(), |music| music.paused)
    }

    /// Whether a tune has begun and has neither ended nor been stopped. It may be paused.
    pub fn is_music_playing(&mut self) -> bool {
        self.music(|player| !player.is_over(), |music| !music.is_over())
    }

    /// Takes this tune steadily to another volume, from 0 to 255. The next starts at 255 again.
    pub fn fade_music(&mut self, volume: u8, duration_ms: u32) {
        self.music(
            |player| player.fade_to(volume, duration_ms),
            |music| music.fade_to(volume, duration_ms),
        );
        self.set_leaving(false);
    }

    /// Takes the music steadily to silence, and stops it.
    pub fn fade_out_music(&mut self, duration_ms: u32) {
        self.fade_music(0, duration_ms);
        self.set_leaving(true);
    }

    /// The volume of all music, from 0 to 255, which is the player's `MusicVolume`.
    pub fn music_volume(&self) -> u8 {
        self.state.music_volume
    }

    /// Changes that, for this tune and later ones.
    pub fn set_music_volume(&mut self, volume: u8) {
        self.state.music_volume = volume;
        let volume = self.state.music_output();
        self.mixer(|mixer| mixer.music_volume = volume);
        self.fm(|player| player.set_volume(volume));
    }

    /// How long the tune has played, repeats included.
    pub fn music_position_ms(&mut self) -> u32 {
        self.music(|player| player.position_ms(), |music| music.position_ms())
    }

    /// How loud each of the tune's channels is, from 0 to 255, as for a level meter.
    pub fn music_levels(&mut self) -> [u8; MAX_TRACKS] {
        let of_fm = |player: &mut fm::Player| {
            let levels = player.levels();
            core::array::from_fn(|channel| levels.get(channel).copied().unwrap_or(0))
        };
        self.music(of_fm, |music| music.levels())
    }

    fn tidy_music(&mut self) {
        if let Some(Playing { is_leaving, .. }) = self.state.music {
            let is_done = self.music(
                |player| player.is_over() || is_leaving && player.fade().is_steady(),
                |music| music.is_over() || is_leaving && music.fade().is_steady(),
            );
            if is_done {
                self.stop_music();
            }
        }
    }

    fn start_music(&mut self, tune: &Tune, looping: bool, fade_in_ms: u32) {
        self.stop_music();
        let volume = self.state.music_output();
        let playable = tune.start(looping);
        let is_fm = matches!(playable, Playable::Fm(_));
        let started = match playable {
            _ if self.state.config.sound_card == Some(SoundCard::None) => None,
            Playable::Fm(tune) => {
                self.side.start_fm();
                self.fm(|player| {
                    player.set_volume(volume);
                    player.play(tune.clone(), looping);
                    player.fade_to(0, 0);
                    player.fade_to(u8::MAX, fade_in_ms);
                })
            }
            Playable::Sampled(sequencer) => self.mixer(|mixer| Some(mixer.rate())).map(|rate| {
                let mut music = Music::new(sequencer, rate);
                music.fade_to(0, 0);
                music.fade_to(u8::MAX, fade_in_ms);
                self.mixer(|mixer| mixer.replace_music(Some(music)));
            }),
        };
        self.state.music = started.map(|()| Playing {
            is_fm,
            is_leaving: false,
            tidy: |audio| audio.tidy_music(),
        });
    }

    fn set_leaving(&mut self, is_leaving: bool) {
        if let Some(playing) = &mut self.state.music {
            playing.is_leaving = is_leaving;
        }
    }

    /// Calls whichever of the two suits the tune that is playing, if one is.
    fn music<R: Default>(
        &mut self,
        fm: impl FnOnce(&mut fm::Player) -> R,
        sampled: impl FnOnce(&mut Music) -> R,
    ) -> R {
        match self.state.music {
            Some(Playing { is_fm: true, .. }) => self.fm(fm),
            Some(_) => self.mixer(|mixer| mixer.music().map(sampled)),
            None => None,
        }
        .unwrap_or_default()
    }
}
