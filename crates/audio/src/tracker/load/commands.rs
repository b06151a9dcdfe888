//! The two families of effect codes: ProTracker's digits, and Scream Tracker's letters.

use crate::tracker::cell::{Command, Effect, Effect::*, digits};
use crate::tracker::{Dialect, IT, S3M};

fn decimal(parameter: u8) -> u8 {
    let (tens, ones) = digits(parameter);
    tens * 10 + ones
}

/// Effects 0 to F, which FastTracker has too.
pub fn protracker(code: u8, parameter: u8) -> Command {
    #[rustfmt::skip]
    const PLAIN: [Effect; 16] = [
        Arpeggio, SlideUp, SlideDown, Glide, Vibrato, GlideAndFade, VibratoAndFade, Tremolo,
        Pan, Offset, Fade, Jump, Volume, Break, None, Speed,
    ];
    #[rustfmt::skip]
    const EXTENDED: [Effect; 16] = [
        None, NudgeUp, NudgeDown, Glissando, VibratoShape, Finetune, Loop, TremoloShape,
        Pan, Repeat, Louder, Softer, Cut, DelayNote, DelayRow, Invert,
    ];
    match (code & 15, digits(parameter)) {
        (0, (0, 0)) => Command::default(),
        (0xC, _) => Volume.with(parameter.min(64)),
        (0xD, _) => Break.with(decimal(parameter)),
        (0xE, (8, place)) => Pan.with(place * 17),
        (0xE, (code, parameter)) => EXTENDED[usize::from(code)].with(parameter),
        (0xF, (2.., _)) => Tempo.with(parameter),
        (code, _) => PLAIN[usize::from(code)].with(parameter),
    }
}

/// Turns one channel's letters into commands. `S00` and `T00` repeat an earlier parameter, and they
/// steer the song, so that is settled here, in the order of the file.
#[derive(Clone, Copy, Default)]
pub struct Letters {
    special: u8,
    tempo: u8,
}

impl Letters {
    /// `A` is 1.
    pub fn command<const D: Dialect>(&mut self, letter: u8, parameter: u8) -> Command {
        #[rustfmt::skip]
        const PLAIN: [Effect; 27] = [
            None, Speed, Jump, Break, Fade, SlideDown, SlideUp, Glide, Vibrato, Tremor, Arpeggio,
            VibratoAndFade, GlideAndFade, ChannelVolume, ChannelFade, Offset, PanSlide, Retrigger,
            Tremolo, None, Tempo, FineVibrato, GlobalVolume, GlobalFade, Pan, Panbrello, Macro,
        ];
        #[rustfmt::skip]
        const SPECIAL: [Effect; 16] = [
            None, Glissando, Finetune, VibratoShape, TremoloShape, PanbrelloShape, DelayTicks, Control,
            Pan, Surround, HighOffset, Loop, Cut, DelayNote, DelayRow, ChooseMacro,
        ];
        let Some(effect) = PLAIN.get(usize::from(letter)) else {
            return Command::default();
        };
        let letter = letter + b'@';
        if parameter != 0 && (letter == b'S' || D == S3M) {
            self.special = parameter;
        }
        match (letter, parameter) {
            (b'S', _) => match digits(self.special) {
                (8, place) => Pan.with(place * 17),
                (9, 2..) => Command::default(),
                (3 | 4, shape) if D == S3M => {
                    SPECIAL[usize::from(self.special >> 4)].with(shape & 3)
                }
                (3..=5, 4..) => Command::default(),
                (code, parameter) => SPECIAL[usize::from(code)].with(parameter),
            },
            (b'T', _) if D == IT => {
                self.tempo = if parameter == 0 {
                    self.tempo
                } else {
                    parameter
                };
                Tempo.with(self.tempo)
            }
            (b'C', _) if D == S3M && decimal(parameter) < 64 => Break.with(decimal(parameter)),
            (b'V', ..=64) if D == S3M => GlobalVolume.with(2 * parameter),
            (b'X', ..=0x80) if D == S3M => Pan.with(parameter.saturating_mul(2)),
            (b'X', 0xA4) if D == S3M => Surround.with(1),
            (b'C' | b'V' | b'X', _) | (b'T', ..=32) if D == S3M => None.with(parameter),
            (b'M', 65..) | (b'V', 129..) => None.with(parameter),
            _ => effect.with(parameter),
        }
    }
}
