//! Sound effects and tones.

use super::devices::Audio;
use alloc::{rc::Rc, vec};
use mode13_audio::{Channels, Listener, Mixer, PlayOptions, Samples, Sound, Voice};
use mode13_core::math::Vec2;
#[allow(unused_imports, reason = "a side that is `dyn` needs no import")]
use mode13_platform::Platform;

impl Audio<'_> {
    /// Whether a sound card is playing samples.
    pub fn is_available(&mut self) -> bool {
        self.mixer(|_| true)
    }

    /// The card and its format, or why there is none.
    pub fn description(&mut self) -> &str {
        self.start();
        &self.state.description
    }

    /// Plays a sound once, as it was recorded.
    pub fn play(&mut self, sound: &Rc<Sound>) -> Voice {
        self.play_with(sound, PlayOptions::default())
    }

    /// Plays a sound at another volume, pan, pitch or priority, or in a loop.
    pub fn play_with(&mut self, sound: &Rc<Sound>, options: PlayOptions) -> Voice {
        self.mixer(|mixer| mixer.play(sound.clone(), options))
    }

    /// Plays a sound at a place, which gives its pan and scales its volume as the
    /// [listener](Self::set_listener) moves.
    pub fn play_at(
        &mut self,
        sound: &Rc<Sound>,
        place: impl Into<Vec2>,
        options: PlayOptions,
    ) -> Voice {
        self.mixer(|mixer| {
            let voice = mixer.play(sound.clone(), options);
            mixer.set_place(voice, place.into());
            voice
        })
    }

    /// Moves a voice to a place.
    pub fn set_place(&mut self, voice: Voice, place: impl Into<Vec2>) {
        self.mixer(|mixer| mixer.set_place(voice, place.into()));
    }

    /// Says where the sounds that have a place are heard from.
    pub fn set_listener(&mut self, listener: Listener) {
        self.mixer(|mixer| mixer.set_listener(listener));
    }

    /// Plays a sound once, or without a card a [`tone`](Self::tone) in its place.
    pub fn play_or_tone(&mut self, sound: &Rc<Sound>, hz: u16, duration_ms: u16) -> Voice {
        if !self.is_available() {
            self.tone(hz, duration_ms);
        }
        self.play(sound)
    }

    /// Beeps, in place of any earlier beep: through the card, or without one the PC speaker.
    /// 0 Hz is silence.
    pub fn tone(&mut self, hz: u16, duration_ms: u16) {
        let hz = if self.state.effects_output() == 0 {
            0
        } else {
            hz
        };
        if !self.is_available() {
            return self.side.beep(hz, duration_ms);
        }
        self.stop(self.state.tone);
        let square = Samples::U8(vec![160, 96]);
        if let Some(wave) = Sound::new(square, Channels::Mono, 2 * u32::from(hz)) {
            let voice = self.play_with(&Rc::new(wave), PlayOptions::default().looping());
            self.mixer(|mixer| mixer.stop_after(voice, duration_ms.into()));
            self.state.tone = voice;
        }
    }

    /// Whether a voice is still sounding.
    pub fn is_playing(&mut self, voice: Voice) -> bool {
        self.mixer(|mixer| mixer.is_playing(voice))
    }

    /// Changes a voice's volume, from 0 to 255.
    pub fn set_volume(&mut self, voice: Voice, volume: u8) {
        self.mixer(|mixer| mixer.set_volume(voice, volume));
    }

    /// Moves a voice, from -127 on the left to 127 on the right.
    pub fn set_pan(&mut self, voice: Voice, pan: i8) {
        self.mixer(|mixer| mixer.set_pan(voice, pan));
    }

    /// Changes a voice's speed, of which [`NORMAL_PITCH`](crate::NORMAL_PITCH) is the recording's.
    pub fn set_pitch(&mut self, voice: Voice, pitch: u16) {
        self.mixer(|mixer| mixer.set_pitch(voice, pitch));
    }

    /// Holds a voice where it is, in silence, or lets it go on.
    pub fn pause(&mut self, voice: Voice, paused: bool) {
        self.mixer(|mixer| mixer.pause(voice, paused));
    }

    /// Takes a voice steadily to another volume.
    pub fn fade(&mut self, voice: Voice, volume: u8, duration_ms: u32) {
        self.mixer(|mixer| mixer.fade(voice, volume, duration_ms));
    }

    /// Takes a voice steadily to silence, and stops it.
    pub fn fade_out(&mut self, voice: Voice, duration_ms: u32) {
        self.mixer(|mixer| mixer.fade_out(voice, duration_ms));
    }

    /// Silences a voice.
    pub fn stop(&mut self, voice: Voice) {
        self.mixer(|mixer| mixer.stop(voice));
    }

    /// Silences every voice and tone, but not the music.
    pub fn stop_all(&mut self) {
        self.mixer(Mixer::stop_all);
        self.side.beep(0, 0);
    }

    /// The volume of all effects together, from 0 to 255, which is the player's `SoundVolume`.
    pub fn effects_volume(&self) -> u8 {
        self.state.effects_volume
    }

    /// Changes that. The PC speaker has one volume, and is silent at 0.
    pub fn set_effects_volume(&mut self, volume: u8) {
        self.state.effects_volume = volume;
        let volume = self.state.effects_output();
        self.mixer(|mixer| mixer.effects_volume = volume);
    }

    /// Chooses whether to interpolate between samples, which sounds cleaner and costs about three
    /// times as much. It starts off.
    pub fn set_smooth(&mut self, smooth: bool) {
        self.mixer(|mixer| mixer.smooth = smooth);
    }

    /// Roughly the loudest samples on the left and right since the last call, up to 32,768.
    /// FM music is not among them.
    pub fn take_peaks(&mut self) -> [u16; 2] {
        self.mixer(Mixer::take_peaks)
    }
}
