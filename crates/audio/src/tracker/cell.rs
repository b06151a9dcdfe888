//! What a pattern tells one channel to do in one row, in terms that all formats share.

/// Notes count from 1. This one plays a sample at its own rate.
pub const MIDDLE: u8 = 61;
pub const HIGHEST: u8 = 120;
pub const RELEASE: u8 = 253;
pub const CUT: u8 = 254;
pub const FADE_OUT: u8 = 255;

/// Slides of pitch are named for the way that the pitch goes, and fades are slides of volume.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd)]
pub enum Effect {
    #[default]
    None,
    // Those that can remember their parameter.
    Glide,
    Offset,
    SlideUp,
    SlideDown,
    NudgeUp,
    NudgeDown,
    TuneUp,
    TuneDown,
    Fade,
    GlideAndFade,
    VibratoAndFade,
    Louder,
    Softer,
    ChannelFade,
    GlobalFade,
    PanSlide,
    Tremor,
    Retrigger,
    Arpeggio,
    // Those of the volume column alone.
    FadeUp,
    FadeDown,
    PanLeft,
    PanRight,
    VibratoSpeed,
    // Others that act on more ticks than the first.
    Vibrato,
    FineVibrato,
    Tremolo,
    Panbrello,
    Repeat,
    Cut,
    Release,
    DelayNote,
    // Those that set something.
    Volume,
    ChannelVolume,
    GlobalVolume,
    Pan,
    Surround,
    Finetune,
    HighOffset,
    Glissando,
    VibratoShape,
    TremoloShape,
    PanbrelloShape,
    EnvelopePosition,
    /// Impulse Tracker's `S7x`.
    Control,
    ChooseMacro,
    Macro,
    Invert,
    // Those that steer the song.
    Jump,
    Break,
    Loop,
    Speed,
    Tempo,
    DelayRow,
    DelayTicks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    pub effect: Effect,
    pub parameter: u8,
}

impl Effect {
    pub const fn with(self, parameter: u8) -> Command {
        Command {
            effect: self,
            parameter,
        }
    }

    /// Whether it does anything to its channel after the first tick.
    pub fn lasts(self) -> bool {
        self != Self::None && self < Self::Volume
    }
}

/// The two hexadecimal digits of a parameter.
pub fn digits(parameter: u8) -> (u8, u8) {
    (parameter >> 4, parameter & 15)
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub struct Cell {
    pub channel: u8,
    /// 0 for none.
    pub note: u8,
    /// From 1, or 0 for none.
    pub instrument: u8,
    /// In the volume column.
    pub column: Command,
    pub command: Command,
}

impl Cell {
    pub fn has_pitch(self) -> bool {
        (1..=HIGHEST).contains(&self.note)
    }

    pub fn glides(self) -> bool {
        self.column.effect == Effect::Glide
            || matches!(self.command.effect, Effect::Glide | Effect::GlideAndFade)
    }
}
