//! Seeded random input, to shake out crashes and leaks.

use super::format::{JOY_BUTTONS, Step};
use alloc::vec::Vec;
use mode13_core::input::{Button, FULL_TILT, Key};
use mode13_core::{Rect, math::Random};

/// Most games are played with these, so they come up most.
const USUAL: [Key; 12] = {
    use Key::*;
    [
        Left, Left, Right, Right, Right, Up, Down, Enter, Enter, Space, Space, LeftCtrl,
    ]
};

pub struct Monkey {
    random: Random,
    screen: Rect,
    fingers: [Option<Key>; 3],
}

impl Monkey {
    pub fn new(seed: u32, screen: Rect) -> Self {
        Self {
            random: Random::new(seed),
            screen,
            fingers: [None; 3],
        }
    }

    /// Appends one deed, and the wait after it.
    pub fn act(&mut self, steps: &mut Vec<u8>) {
        let random = &mut self.random;
        let mut add = |step: Step| step.encode(steps);
        match random.below(2000) {
            // Long enough for an attract mode to start.
            0 => (0..8).for_each(|_| add(Step::Wait(u8::MAX))),
            1..160 => {
                let mut within = |size| random.range(0..size) as i16;
                let (x, y) = (within(self.screen.width), within(self.screen.height));
                add(Step::Mouse([x, y, within(9) - 4, within(9) - 4]));
                let button = Button::ALL[random.below(5).saturating_sub(2) as usize];
                add(Step::Button(button, true));
                add(Step::Wait(1));
                add(Step::Button(button, false));
            }
            160..240 => {
                let button = JOY_BUTTONS[random.below(8) as usize];
                add(Step::Tilt(
                    [(); 2].map(|()| random.range(-FULL_TILT..FULL_TILT) as i16),
                ));
                add(Step::JoyButton(button, true));
                add(Step::Wait(4));
                add(Step::JoyButton(button, false));
                add(Step::Tilt([0, 0]));
            }
            _ => {
                let key = match random.below(100) {
                    0..30 => None,
                    30 => Some(Key::Escape),
                    31..46 => random.pick(Key::ALL).copied(),
                    _ => random.pick(&USUAL).copied(),
                };
                let key = key.filter(|_| !self.fingers.contains(&key));
                let finger = &mut self.fingers[random.below(3) as usize];
                let lifted = core::mem::replace(finger, key);
                lifted
                    .into_iter()
                    .for_each(|key| add(Step::Key(key, false)));
                key.into_iter().for_each(|key| add(Step::Key(key, true)));
            }
        }
        add(Step::Wait(1 + random.below(12) as u8));
    }
}
