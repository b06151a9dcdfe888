//! From the keyboard and joystick to the rules' input.

use crate::Ctx;
use crate::rules::Input;
use mode13::{Binding, Controller, JoyButton as Joy, Key};

/// A held direction moves once, again after this many ticks, and then at the shorter interval.
const REPEAT_DELAY: u32 = 12;
const REPEAT_INTERVAL: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Left,
    Right,
    Hurry,
    Cycle,
    CycleBack,
    Drop,
    Pause,
}

pub struct Controls {
    pad: Controller<Act>,
    /// The latest direction to be pressed, and the ticks until it repeats.
    repeat: (Act, u32),
}

impl Controls {
    pub fn new() -> Self {
        let any = |a: Key, b: Key, joy: Joy| [Binding::from(a), b.into(), joy.into()];
        let cycle = any(Key::Up, Key::Numpad8, Joy::A);
        let pad = Controller::new()
            .action(Act::Left, "Left", any(Key::Left, Key::Numpad4, Joy::Left))
            .action(
                Act::Right,
                "Right",
                any(Key::Right, Key::Numpad6, Joy::Right),
            )
            .action(Act::Hurry, "Hurry", any(Key::Down, Key::Numpad2, Joy::Down))
            .action(
                Act::Cycle,
                "Cycle",
                cycle.into_iter().chain([Key::X.into()]),
            )
            .action(Act::CycleBack, "Back", any(Key::Z, Key::Numpad5, Joy::C))
            .action(Act::Drop, "Drop", any(Key::Space, Key::Numpad0, Joy::B))
            .action(Act::Pause, "Pause", any(Key::Escape, Key::P, Joy::D));
        Self {
            pad,
            repeat: (Act::Left, REPEAT_DELAY),
        }
    }

    pub fn pauses(&self, ctx: &Ctx) -> bool {
        // A stick with two buttons has none to spare.
        let is_chord = ctx.joystick.down(Joy::Up) && ctx.joystick.pressed(Joy::A);
        is_chord || self.pad.pressed(ctx, Act::Pause)
    }

    pub fn read(&mut self, ctx: &Ctx) -> Input {
        let shift = match self.direction(ctx) {
            Some(Act::Left) => -1,
            Some(_) => 1,
            None => 0,
        };
        let pressed = |act| self.pad.pressed(ctx, act) && !self.pauses(ctx);
        Input {
            shift,
            cycle: i32::from(pressed(Act::Cycle)) - i32::from(pressed(Act::CycleBack)),
            hurry: self.pad.down(ctx, Act::Hurry),
            drop: pressed(Act::Drop),
        }
    }

    fn direction(&mut self, ctx: &Ctx) -> Option<Act> {
        let sides = [Act::Left, Act::Right];
        if let Some(act) = sides.into_iter().find(|&it| self.pad.pressed(ctx, it)) {
            self.repeat = (act, REPEAT_DELAY);
            return Some(act);
        }
        let (latest, wait) = self.repeat;
        let mut held = [latest].into_iter().chain(sides);
        let act = held.find(|&it| self.pad.down(ctx, it))?;
        self.repeat = (act, if wait > 1 { wait - 1 } else { REPEAT_INTERVAL });
        (wait == 1).then_some(act)
    }
}

/// Whether any key or button went down.
pub fn any_pressed(ctx: &Ctx) -> bool {
    Binding::capture(ctx).is_some()
}
