//! Sparks, dust and debris.

use crate::math::Random;
use alloc::vec::Vec;
use core::ops::Range;
use mode13_gfx::{Point, Rect, Surface};

/// Positions and speeds count this many bits of a pixel.
const FRACTION: u32 = 8;

/// What one burst of [`Particles`] is like. Speeds are in 256ths of a pixel an update.
#[derive(Clone, Debug)]
pub struct Burst {
    /// How many fly.
    pub count: u8,
    /// The fastest. Each gets from a quarter to all of it, in any direction.
    pub speed: i16,
    /// Added to the speed of each, across and down.
    pub drift: (i16, i16),
    /// Added to the downward speed at each update.
    pub gravity: i16,
    /// The most updates that one lives. Each gets from half to all of it.
    pub life: u8,
    /// A ramp from dark to bright. Each particle starts at its end, and runs down it as it ages.
    pub colors: Range<u8>,
    /// The side of each square at first. It shrinks to one pixel.
    pub size: u8,
}

impl Default for Burst {
    /// Eight grey sparks, in the default palette.
    fn default() -> Self {
        Self {
            count: 8,
            speed: 384,
            drift: (0, 0),
            gravity: 12,
            life: 40,
            colors: 240..255,
            size: 2,
        }
    }
}

struct Particle {
    at: Point,
    speed: Point,
    gravity: i32,
    /// Falls from 65,535 by `ageing` an update.
    youth: u16,
    ageing: u16,
    darkest: u8,
    shades: u8,
    size: u8,
}

/// Small squares that fly, fall and fade. It allocates only when it is made, and has random numbers
/// of its own, so that effects never change the course of a game.
pub struct Particles {
    live: Vec<Particle>,
    limit: usize,
    /// Which gives way next when there is no room.
    victim: usize,
    random: Random,
}

impl Particles {
    /// Room for `limit` at a time, which bounds their cost. Past it, new ones replace others.
    pub fn new(limit: usize) -> Self {
        Self {
            live: Vec::with_capacity(limit),
            limit,
            victim: 0,
            random: Random::new(0),
        }
    }

    /// Sends out particles from a point.
    pub fn burst(&mut self, at: impl Into<Point>, burst: &Burst) {
        let at = at.into();
        for _ in 0..usize::from(burst.count).min(self.limit) {
            let (angle, bits) = (self.random.angle(), self.random.bits());
            let speed = (i32::from(burst.speed) * (64 + (bits & 255) as i32 * 3 / 4)) >> 8;
            let life = (u32::from(burst.life) * (256 + (bits >> 24))) >> 9;
            let along = |unit: i32, drift: i16| (((unit >> 1) * speed) >> 15) + i32::from(drift);
            let particle = Particle {
                at: Point::new(at.x << FRACTION, at.y << FRACTION),
                speed: Point::new(
                    along(angle.cos(), burst.drift.0),
                    along(angle.sin(), burst.drift.1),
                ),
                gravity: burst.gravity.into(),
                youth: u16::MAX,
                ageing: (0xFFFF / (life + 1) + 1).min(0xFFFF) as u16,
                darkest: burst.colors.start,
                shades: burst.colors.len() as u8,
                size: burst.size,
            };
            if self.live.len() < self.limit {
                self.live.push(particle);
            } else {
                self.live[self.victim] = particle;
                self.victim = (self.victim + 1) % self.limit;
            }
        }
    }

    /// Moves them all by one update.
    pub fn update(&mut self) {
        self.live.retain_mut(|it| {
            it.speed.y += it.gravity;
            it.at.x = it.at.x.wrapping_add(it.speed.x);
            it.at.y = it.at.y.wrapping_add(it.speed.y);
            it.youth = it.youth.saturating_sub(it.ageing);
            it.youth != 0
        });
    }

    /// Draws them, moved by `offset`: `(0, 0)`, or a camera's `to_screen((0, 0))`.
    pub fn draw(&self, canvas: &mut Surface, offset: impl Into<Point>) {
        let offset = offset.into();
        for it in &self.live {
            let share = |whole: u8| ((u32::from(whole) * u32::from(it.youth)) >> 16) as u8;
            let at = Point::new(it.at.x >> FRACTION, it.at.y >> FRACTION) + offset;
            let color = it.darkest + share(it.shades);
            match i32::from(share(it.size)) + 1 {
                1 => canvas.set_pixel(at, color),
                side => canvas.fill_rect(Rect::new(at.x, at.y, side, side), color),
            }
        }
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.live.len()
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.live.clear();
    }
}
