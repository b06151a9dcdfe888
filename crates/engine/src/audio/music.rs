//! What a game does with its music.

use super::devices::Audio;
use super::playing::{CURRENT, FORMER, Playing};
use mode13_audio::{Jump, MAX_TRACKS, Music, Place, Playable, Tune, fm};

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
        self.stop_tune(CURRENT);
        self.stop_tune(FORMER);
    }

    /// Fades the music out and another tune in, which then plays over and over. Two that need the
    /// synthesisers cannot sound together, so each gets half of the time.
    pub fn crossfade_music(&mut self, tune: &Tune, duration_ms: u32) {
        self.stop_tune(FORMER);
        self.pause_music(false);
        let must_wait = !tune.format().is_mixed()
            && self.state.music[CURRENT]
                .as_ref()
                .is_some_and(|it| it.is_fm);
        let duration_ms = duration_ms >> u8::from(must_wait);
        self.fade_out_music(duration_ms);
        if let Some(playing) = self.state.music[CURRENT].as_mut().filter(|_| must_wait) {
            playing.next = Some((tune.clone(), duration_ms));
            return;
        }
        self.state.music.swap(CURRENT, FORMER);
        self.mixer(|mixer| *mixer.other_music() = mixer.replace_music(None));
        self.start_tune(tune, true, duration_ms);
    }

    /// Goes on from a time in the tune. A module or a MIDI tune resumes with its next notes.
    pub fn seek_music(&mut self, position_ms: u32) {
        let Some(Playing { tune, looping, .. }) = &self.state.music[CURRENT] else {
            return;
        };
        let length = tune.duration_ms().max(1);
        let ms = if *looping {
            position_ms % length
        } else {
            position_ms.min(length)
        };
        let (playable, mut feeder) = (tune.start(*looping), None);
        if let Playable::Fm(tune) = &playable {
            let cue = fm::Cue::new(tune, ms);
            self.fm(|player| player.play_from(cue));
        } else if let Some(mut music) = self.prepare(playable, ms, &mut feeder) {
            self.mixer(|mixer| {
                music.follow(mixer.music()?);
                mixer.replace_music(Some(music))
            });
            self.state.music[CURRENT]
                .iter_mut()
                .for_each(|it| it.feeder = feeder.take());
        }
    }

    /// Has a module go on from a place in its list of patterns, counted from 0, after this row.
    /// Returns false if the music is no module, or has no such order.
    pub fn jump_to_order(&mut self, order: usize) -> bool {
        self.music(
            |_| false,
            |music| {
                music.sequencer().jump(Jump {
                    order,
                    waits: false,
                })
            },
        )
    }

    /// Likewise, but once the present pattern has ended, which keeps the beat.
    pub fn queue_order(&mut self, order: usize) -> bool {
        self.music(
            |_| false,
            |music| music.sequencer().jump(Jump { order, waits: true }),
        )
    }

    /// Where the tune is in its score. A recording or a VGM has none.
    pub fn music_place(&mut self) -> Option<Place> {
        self.music(|player| player.place(), |music| music.sequencer().place())
    }

    /// Silences one of this tune's channels, counted from 0, or lets it be heard again.
    pub fn mute_channel(&mut self, channel: usize, muted: bool) {
        let bit = if channel < MAX_TRACKS {
            1 << channel
        } else {
            0
        };
        let change = |all: u64| if muted { all | bit } else { all & !bit };
        self.music(
            |player| player.set_muted(change(player.muted().into()) as u32),
            |music| music.muted = change(music.muted),
        );
    }

    /// Holds the music where it is, in silence, or lets it go on.
    pub fn pause_music(&mut self, paused: bool) {
        for which in [CURRENT, FORMER] {
            self.tune(
                which,
                |player| player.set_paused(paused),
                |music| music.paused = paused,
            );
        }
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
        self.music(|player| Some(of_fm(player)), |music| Some(music.levels()))
            .unwrap_or([0; _])
    }

    fn start_music(&mut self, tune: &Tune, looping: bool, fade_in_ms: u32) {
        self.stop_music();
        self.start_tune(tune, looping, fade_in_ms);
    }

    fn set_leaving(&mut self, is_leaving: bool) {
        if let Some(playing) = &mut self.state.music[CURRENT] {
            (playing.is_leaving, playing.next) = (is_leaving, None);
        }
    }

    fn music<R: Default>(
        &mut self,
        fm: impl FnOnce(&mut fm::Player) -> R,
        sampled: impl FnOnce(&mut Music) -> R,
    ) -> R {
        self.tune(CURRENT, fm, sampled)
    }
}
