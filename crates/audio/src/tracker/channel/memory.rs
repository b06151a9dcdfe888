//! A parameter of 0 stands for an earlier one. The trackers differ in which.

use super::Channel;
use crate::tracker::cell::{Command, Effect, Effect::*, digits};
use crate::tracker::{Dialect, IT, MOD, S3M, XM, module::Song};

pub const SLOTS: usize = FadeUp as usize + 1;

impl Channel {
    /// Fills in the parameters of a new cell.
    #[inline]
    pub(super) fn recall<const D: Dialect>(&mut self, song: &Song) {
        let Command { effect, parameter } = self.cell.command;
        if D == S3M && parameter != 0 {
            self.memory[Fade as usize] = parameter;
        }
        let slot = match (D, effect) {
            (XM, Glide) if self.cell.column.effect == Glide => None,
            (XM, Offset) if self.cell.glides() || !self.cell.has_pitch() => None,
            (_, Glide) => glide_slot::<D>(song),
            (_, Offset) => Offset,
            (MOD, _) | (XM, Arpeggio) => None,
            (S3M, SlideUp | SlideDown | Tremor | Retrigger | Arpeggio | Tremolo) => Fade,
            (IT, SlideDown) => SlideUp,
            (_, GlideAndFade | VibratoAndFade) => Fade,
            (XM, Retrigger) => {
                let (new, old) = (digits(parameter), digits(self.memory[Retrigger as usize]));
                let either = |new, old| if new == 0 { old } else { new };
                self.cell.command.parameter = either(new.0, old.0) << 4 | either(new.1, old.1);
                Retrigger
            }
            (_, effect) if effect <= Arpeggio => effect,
            _ => None,
        };
        // The order matters where both columns share a slot.
        let is_early = effect == Glide;
        if is_early {
            self.cell.command.parameter = self.remember(slot, self.cell.command.parameter);
        }
        if D != MOD {
            let column_slot = match self.cell.column.effect {
                Glide if D == XM && effect == DelayNote && parameter != 0 => None,
                Glide => glide_slot::<D>(song),
                SlideUp | SlideDown if D == IT => SlideUp,
                FadeUp | FadeDown | Louder | Softer if D == IT => FadeUp,
                _ => None,
            };
            self.cell.column.parameter = self.remember(column_slot, self.cell.column.parameter);
        }
        if !is_early {
            self.cell.command.parameter = self.remember(slot, self.cell.command.parameter);
        }
        if D == IT && matches!(self.cell.column.effect, SlideUp | SlideDown) {
            self.cell.column.parameter = self.memory[SlideUp as usize];
        }
    }

    fn remember(&mut self, slot: Effect, parameter: u8) -> u8 {
        match self.memory.get_mut(slot as usize).filter(|_| slot != None) {
            Some(memory) if parameter == 0 => return *memory,
            Some(memory) => *memory = parameter,
            _ => {}
        }
        parameter
    }

    pub(super) fn glide_speed<const D: Dialect>(&self, song: &Song) -> u8 {
        self.memory[glide_slot::<D>(song) as usize]
    }
}

fn glide_slot<const D: Dialect>(song: &Song) -> Effect {
    match D == IT && !song.rules.has_compatible_glides {
        true => SlideUp,
        false => Glide,
    }
}
