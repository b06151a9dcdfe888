//! Steps on a grid, from four of a controller's actions.

use super::actions::Controller;
use crate::context::Context;
use alloc::collections::VecDeque;
use mode13_gfx::Point;

/// Longer than a tap lasts, so that a tap is one step.
const HOLD_MS: u32 = 150;
const MOST_TAPS: usize = 8;
const STEPS: [Point; 4] = [
    Point::new(0, -1),
    Point::new(0, 1),
    Point::new(-1, 0),
    Point::new(1, 0),
];

/// Turns four actions into steps on a grid. Each tap is one step, however slow the updates are,
/// and holding walks on. Of two held directions the later counts.
#[derive(Clone, Debug)]
pub struct Dpad<A> {
    actions: [A; 4],
    taps: VecDeque<Point>,
    /// The index of the direction that is held, and since when.
    held: Option<(usize, u32)>,
    is_walking: bool,
}

impl<A: Copy + PartialEq> Dpad<A> {
    /// A pad with no steps waiting.
    pub fn new(up: A, down: A, left: A, right: A) -> Self {
        Self {
            actions: [up, down, left, right],
            taps: VecDeque::with_capacity(MOST_TAPS),
            held: None,
            is_walking: false,
        }
    }

    /// Reads the input. Call it in every update. Up to 8 taps wait to be taken.
    pub fn update<G>(&mut self, ctx: &Context<G>, pad: &Controller<A>) {
        let now_ms = ctx.time.now_ms;
        for action in pad.presses(ctx) {
            if let Some(index) = self.actions.iter().position(|&it| it == action) {
                if self.taps.len() < MOST_TAPS {
                    self.taps.push_back(STEPS[index]);
                }
                // Turning a corner does not break the stride, but tapping again does.
                self.is_walking &= self.held.is_some_and(|(held, _)| held != index);
                self.held = Some((index, now_ms));
            }
        }
        let is_down = |&index: &usize| pad.down(ctx, self.actions[index]);
        self.held = (self.held.filter(|(index, _)| is_down(index)))
            .or_else(|| Some(((0..STEPS.len()).find(is_down)?, now_ms)));
        self.is_walking = (self.held)
            .is_some_and(|(_, since_ms)| self.is_walking || ctx.time.since(since_ms) >= HOLD_MS);
    }

    /// The next step, one cell long. Call it whenever the player's piece is free to move.
    pub fn take(&mut self) -> Option<Point> {
        let held = self.held.filter(|_| self.is_walking);
        (self.taps.pop_front()).or(held.map(|(index, _)| STEPS[index]))
    }
}
