//! How the hero runs, jumps and swims.

use super::{Event, level::flag};
use mode13::math::{Fixed, Vec2};
use mode13::physics::{Body, JumpTimer};
use mode13::{map::Map, prelude::*};

/// The hearts of a hero in full health.
pub const HEARTS: u8 = 3;

const WIDTH: i32 = 10;
const HEIGHT: i32 = 20;
const RUN: Fixed = Fixed::ratio(7, 4);
const SWIM: Fixed = Fixed::ratio(5, 4);
const GRIP: Fixed = Fixed::ratio(1, 6);
const AIR_GRIP: Fixed = Fixed::ratio(1, 8);
const GRAVITY: Fixed = Fixed::ratio(1, 5);
const FASTEST_FALL: Fixed = Fixed::ratio(9, 2);
const FASTEST_SINKING: Fixed = Fixed::ratio(3, 4);
/// Clears three tiles up, or four across.
const JUMP: Fixed = Fixed::ratio(48, 10);
const STROKE: Fixed = Fixed::ratio(7, 4);
const SPRING: Fixed = Fixed::ratio(73, 10);
const DRAUGHT: Fixed = Fixed::new(3);
const SAFE_TICKS: u8 = 105;
const STUNNED_TICKS: u8 = 16;

/// What the player does in one update.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// -1 for left, 1 for right, or 0.
    pub across: i32,
    /// Whether down is held.
    pub down: bool,
    /// Whether jump went down just now.
    pub jump_pressed: bool,
    /// Whether it is held.
    pub jump_held: bool,
}

/// The miner.
#[derive(Clone, Copy, Debug)]
pub struct Hero {
    /// His box.
    pub body: Body,
    /// What is left of his [`HEARTS`].
    pub hearts: u8,
    /// Where he looks.
    pub faces_left: bool,
    /// Whether he is in water.
    pub is_swimming: bool,
    /// Updates until he can be hurt again.
    pub safe_for: u8,
    jump: JumpTimer,
    /// Whether letting go of jump cuts the rise short.
    is_jumping: bool,
}

impl Hero {
    /// Standing at the bottom of an area, in its middle.
    pub fn new(place: Rect) -> Self {
        let corner = place
            .place(WIDTH, HEIGHT, mode13::gfx::Align::Bottom)
            .origin();
        Self {
            body: Body::new(corner, (WIDTH, HEIGHT)),
            hearts: HEARTS,
            faces_left: false,
            is_swimming: false,
            safe_for: 0,
            jump: JumpTimer::new(8, 6),
            is_jumping: false,
        }
    }

    /// The point between his boots.
    pub fn feet(&self) -> Point {
        self.body.position.round() + Point::new(WIDTH / 2, HEIGHT)
    }

    /// Whether he still reels from a blow.
    pub fn is_stunned(&self) -> bool {
        self.safe_for > SAFE_TICKS - STUNNED_TICKS
    }

    /// The flags of the tiles at a height above his feet.
    pub(super) fn flags_at(&self, map: &Map, height: i32) -> u8 {
        let feet = self.feet();
        map.flags_in(Rect::new(feet.x - 2, feet.y - height, 4, 1))
    }

    pub(super) fn step(&mut self, input: Input, map: &Map, tell: &mut impl FnMut(Event, Point)) {
        self.safe_for = self.safe_for.saturating_sub(1);
        let around = self.flags_at(map, HEIGHT / 2 - 2);
        if self.is_swimming != (around & flag::WATER != 0) {
            self.is_swimming = !self.is_swimming;
            tell(Event::Splashed, self.feet());
        }
        if !self.is_stunned() {
            self.steer(input.across);
            self.try_jump(input, map, tell);
        }
        if around & flag::SPRING != 0 && self.body.velocity.y >= Fixed::ZERO {
            self.launch(SPRING, false);
            tell(Event::Sprang, self.feet());
        }
        let speed = self.body.velocity.y;
        let (limit, pull) = match () {
            _ if around & flag::DRAUGHT != 0 => (-DRAUGHT, GRAVITY * 2),
            _ if self.is_swimming && speed > FASTEST_SINKING => (FASTEST_SINKING, GRAVITY * 2),
            _ if self.is_swimming => (FASTEST_SINKING, GRAVITY / 3),
            _ if self.is_jumping && !input.jump_held => (FASTEST_FALL, GRAVITY * 3),
            _ => (FASTEST_FALL, GRAVITY),
        };
        self.body.velocity.y = speed.towards(limit, pull);
        self.is_jumping &= self.body.velocity.y < Fixed::ZERO;
        self.body.step(Vec2::ZERO, map);
    }

    fn steer(&mut self, across: i32) {
        let top_speed = if self.is_swimming { SWIM } else { RUN };
        let grip = if self.body.is_on_ground() {
            GRIP
        } else {
            AIR_GRIP
        };
        self.body.velocity.x = self.body.velocity.x.towards(top_speed * across, grip);
        if across != 0 {
            self.faces_left = across < 0;
        }
    }

    fn try_jump(&mut self, input: Input, map: &Map, tell: &mut impl FnMut(Event, Point)) {
        let is_on_rock = self.flags_at(map, 0) & mode13::physics::Tiles::SOLID != 0;
        self.body.drops_through = input.down && input.jump_held && !is_on_rock;
        let has_footing = self.body.is_on_ground() || self.is_swimming;
        if self
            .jump
            .step(input.jump_pressed && !self.body.drops_through, has_footing)
        {
            let is_under_water = self.flags_at(map, HEIGHT) & flag::WATER != 0;
            self.launch(if is_under_water { STROKE } else { JUMP }, !is_under_water);
            tell(Event::Jumped, self.feet());
        }
    }

    /// Off an enemy's back: higher if jump is held.
    pub(super) fn bounce(&mut self) {
        self.launch(JUMP, true);
    }

    /// Takes a heart and throws him back, unless he was hurt just now.
    pub(super) fn hurt(&mut self, tell: &mut impl FnMut(Event, Point)) {
        if self.safe_for == 0 && self.hearts > 0 {
            (self.hearts, self.safe_for) = (self.hearts - 1, SAFE_TICKS);
            self.body.velocity.x = Fixed::new(if self.faces_left { 1 } else { -1 });
            self.launch(JUMP * 2 / 3, false);
            tell(Event::Hurt, self.feet());
        }
    }

    fn launch(&mut self, speed: Fixed, can_be_cut: bool) {
        (self.body.velocity.y, self.is_jumping) = (-speed, can_be_cut);
        self.jump.cancel();
    }
}
