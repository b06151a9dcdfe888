use crate::platform::{Native, Platform};
use alloc::rc::Rc;
use mode13_audio::{Mixer, PlayOptions, Sound, Voice};

/// Plays sounds. Without a sound card every call is harmless and silent.
pub struct Audio<'a>(pub(crate) &'a mut Native);

impl Audio<'_> {
    /// Whether a sound card is playing what is asked of it.
    pub fn is_available(&mut self) -> bool {
        self.0.with_mixer(|_| ()).is_some()
    }

    /// Plays a sound once, as loud as it was recorded.
    pub fn play(&mut self, sound: &Rc<Sound>) -> Voice {
        self.play_with(sound, PlayOptions::default())
    }

    /// Plays a sound at another volume, or in a loop.
    pub fn play_with(&mut self, sound: &Rc<Sound>, options: PlayOptions) -> Voice {
        self.0
            .with_mixer(|mixer| mixer.play(sound.clone(), options))
            .unwrap_or_default()
    }

    /// Whether a voice is still sounding.
    pub fn is_playing(&mut self, voice: Voice) -> bool {
        self.0
            .with_mixer(|mixer| mixer.is_playing(voice))
            .unwrap_or(false)
    }

    /// Silences a voice.
    pub fn stop(&mut self, voice: Voice) {
        self.0.with_mixer(|mixer| mixer.stop(voice));
    }

    /// Silences every voice.
    pub fn stop_all(&mut self) {
        self.0.with_mixer(Mixer::stop_all);
    }
}
