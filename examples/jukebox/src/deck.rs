//! Plays one tune or sound file at a time, with the same controls for both.

use crate::list::Entry;
use mode13::{Audio, Channels, Resources, Samples, prelude::*};

const FADE_MS: u32 = 2000;

pub enum Content {
    Tune(Rc<Tune>),
    Sound(Rc<Sound>),
}

pub struct Record {
    pub title: String,
    pub details: String,
    pub duration_ms: u32,
    pub content: Content,
}

pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    extensions
        .iter()
        .any(|it| path.to_ascii_uppercase().ends_with(it))
}

impl Record {
    pub fn load(entry: &Entry, resources: &mut Resources) -> Result<Self> {
        let name = entry.name();
        Ok(match entry {
            Entry::File(path) if has_extension(path, &[".VOC", ".WAV"]) => {
                Self::sound(name, resources.sound_file(path)?)
            }
            Entry::File(path) if has_extension(path, &[".MID", ".RMI"]) => {
                let file = resources.data_file(path)?;
                let arranged = mode13_midi::arrange(&file, &mode13_midi::Bank::default());
                let arranged = arranged.map_err(|cause| Error::in_file(path, cause))?;
                Self::tune(name, Tune::decode(path, &arranged)?.into())
            }
            Entry::Effect(_) => Self::sound(name, resources.sound(name)?),
            Entry::Heading(_) => return Err("there is nothing to play".into()),
            Entry::File(path) => Self::tune(name, resources.music_file(path)?),
            _ => Self::tune(name, resources.music(name)?),
        })
    }

    fn tune(name: &str, tune: Rc<Tune>) -> Self {
        let title = tune.title().trim();
        Self {
            title: if title.is_empty() { name } else { title }.into(),
            details: match tune.channels() {
                1 => tune.format().to_string(),
                count => format!("{}, {count} channels", tune.format()),
            },
            duration_ms: tune.duration_ms(),
            content: Content::Tune(tune),
        }
    }

    fn sound(name: &str, sound: Rc<Sound>) -> Self {
        let bits = match sound.samples() {
            Samples::U8(_) => 8,
            Samples::I16(_) => 16,
        };
        let channels = match sound.channels() {
            Channels::Mono => "mono",
            Channels::Stereo => "stereo",
        };
        Self {
            title: name.into(),
            details: format!("{bits}-bit {channels}, {} Hz", sound.rate()),
            duration_ms: sound.duration_ms(),
            content: Content::Sound(sound),
        }
    }
}

/// A call to the engine's music is harmless while a sound plays, and one to a voice while a tune
/// does, so each control makes both.
#[derive(Default)]
pub struct Deck {
    pub record: Option<Record>,
    pub is_playing: bool,
    pub is_paused: bool,
    pub is_faded: bool,
    pub is_looping: bool,
    /// The engine chooses whether to loop at the start, so a later change takes effect at the end.
    began_looping: bool,
    elapsed_ms: u32,
    voice: Voice,
}

impl Deck {
    /// Plays the record from its start.
    pub fn play(&mut self, audio: &mut Audio) {
        self.stop(audio);
        self.began_looping = self.is_looping;
        match (self.record.as_ref().map(|it| &it.content), self.is_looping) {
            (None, _) => {}
            (Some(Content::Tune(tune)), true) => audio.play_music(tune),
            (Some(Content::Tune(tune)), false) => audio.play_music_once(tune),
            (Some(Content::Sound(sound)), looping) => {
                let once = PlayOptions::default().priority(u8::MAX);
                self.voice = audio.play_with(sound, if looping { once.looping() } else { once });
            }
        }
        self.is_playing = self.is_heard(audio);
    }

    pub fn stop(&mut self, audio: &mut Audio) {
        audio.stop_music();
        audio.stop(self.voice);
        (self.is_playing, self.is_paused, self.is_faded) = (false, false, false);
        self.elapsed_ms = 0;
    }

    pub fn play_or_pause(&mut self, audio: &mut Audio) {
        if !self.is_playing {
            return self.play(audio);
        }
        self.is_paused ^= true;
        audio.pause_music(self.is_paused);
        audio.pause(self.voice, self.is_paused);
    }

    /// Fades out, or back in.
    pub fn fade(&mut self, audio: &mut Audio) {
        self.is_faded ^= self.is_playing;
        audio.fade_music(if self.is_faded { 0 } else { u8::MAX }, FADE_MS);
        audio.fade(self.voice, self.voice_volume(), FADE_MS);
    }

    pub fn update(&mut self, audio: &mut Audio, delta_ms: u32) {
        let Some(record) = self.record.as_ref().filter(|_| self.is_playing) else {
            return;
        };
        let pass = |ms: u32| ms / record.duration_ms.max(1);
        let before = self.elapsed_ms;
        match record.content {
            Content::Tune(_) => self.elapsed_ms = audio.music_position_ms(),
            Content::Sound(_) if self.is_paused => {}
            Content::Sound(_) => self.elapsed_ms = before.wrapping_add(delta_ms),
        }
        let has_repeated = self.began_looping && pass(self.elapsed_ms) != pass(before);
        match (self.is_heard(audio), self.is_looping) {
            (false, true) => self.play(audio),
            (false, false) => self.stop(audio),
            (true, false) if has_repeated => self.stop(audio),
            (true, _) => {}
        }
    }

    /// How far into the present pass it is, and the length of a pass.
    pub fn progress_ms(&self) -> (u32, u32) {
        let duration = self.record.as_ref().map_or(0, |it| it.duration_ms).max(1);
        (self.elapsed_ms % duration, duration)
    }

    fn is_heard(&self, audio: &mut Audio) -> bool {
        audio.is_music_playing() || audio.is_playing(self.voice)
    }

    fn voice_volume(&self) -> u8 {
        if self.is_faded { 0 } else { u8::MAX }
    }
}
