/// How to play a sound: `PlayOptions::default().volume(128).looping()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayOptions {
    pub(super) volume: u8,
    pub(super) pan: i8,
    pub(super) pitch: u16,
    pub(super) looping: bool,
    pub(super) priority: u8,
    pub(super) fade_in_ms: u32,
}

/// Once, in the middle, as it was recorded, at priority 128.
impl Default for PlayOptions {
    fn default() -> Self {
        Self {
            volume: u8::MAX,
            pan: 0,
            pitch: NORMAL_PITCH,
            looping: false,
            priority: NORMAL_PRIORITY,
            fade_in_ms: 0,
        }
    }
}

/// That of a sound unless it is given another, and of the music's tracks.
pub(super) const NORMAL_PRIORITY: u8 = 128;

/// The pitch that plays a sound as it was recorded. Twice this is an octave up.
pub const NORMAL_PITCH: u16 = 1000;

impl PlayOptions {
    /// From 0, silent, to 255, as recorded.
    pub fn volume(self, volume: u8) -> Self {
        Self { volume, ..self }
    }

    /// From -127, left only, through 0, both sides in full, to 127.
    pub fn pan(self, pan: i8) -> Self {
        Self { pan, ..self }
    }

    /// The speed in thousandths: see [`NORMAL_PITCH`].
    pub fn pitch(self, pitch: u16) -> Self {
        Self { pitch, ..self }
    }

    /// Repeats the sound, or its [loop](crate::Sound::with_loop), until it is stopped.
    pub fn looping(self) -> Self {
        Self {
            looping: true,
            ..self
        }
    }

    /// With every voice busy, a sound takes the place of one of its own priority or lower.
    /// A machine that cannot mix them all leaves out the lowest first. Music counts as 128.
    pub fn priority(self, priority: u8) -> Self {
        Self { priority, ..self }
    }

    /// Rises from silence over this time.
    pub fn fade_in(self, fade_in_ms: u32) -> Self {
        Self { fade_in_ms, ..self }
    }
}
