//! Sparks, dust and debris.

use crate::{cells::Cells, surface::Surface};
use alloc::vec::Vec;
use core::ops::Range;
use mode13_core::math::{Angle, Fixed, Random, Vec2};
use mode13_core::{Point, Rect};

/// A square's position and speed count this many bits of a pixel.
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

/// One particle, which flies and changes its look until it is gone.
///
/// [`Particles`] holds many. In a text mode each can also be an entity of its own.
#[derive(Clone, Debug)]
pub struct Spark {
    at: Point,
    speed: Point,
    gravity: i16,
    /// Falls to 0 by `ageing` an update.
    youth: u16,
    ageing: u16,
    look: Look,
}

#[derive(Clone, Copy, Debug)]
enum Look {
    /// Its darkest colour, its number of shades and its size. Its youth starts at 65,535.
    Square(u8, u8, u8),
    /// Its youth is how many are left, and its position and speed are the bits of a [`Fixed`].
    Characters(&'static [(char, u8)]),
}

impl Spark {
    /// One that stays in a text cell. Each look is a character and its ink, and lasts an update.
    #[inline(never)]
    pub fn new(at: impl Into<Point>, looks: &'static [(char, u8)]) -> Self {
        let Point { x, y } = at.into();
        Self {
            at: Point::new(Fixed::new(x).0, Fixed::new(y).0),
            speed: Point::default(),
            gravity: 0,
            youth: u16::try_from(looks.len()).unwrap_or(u16::MAX),
            ageing: 1,
            look: Look::Characters(looks),
        }
    }

    /// Gives it a speed, in cells an update.
    #[must_use]
    pub fn moving(mut self, velocity: impl Into<Vec2>) -> Self {
        let Vec2 { x, y } = velocity.into();
        self.speed = Point::new(x.0, y.0);
        self
    }

    /// Adds eight of it, as a ring that grows, to a screen's entities or to [`Particles`].
    #[inline(never)]
    pub fn burst(self, sparks: &mut impl Extend<Self>) {
        sparks.extend((0..8).map(|eighth| {
            let Vec2 { x, y } = Vec2::from_angle(Angle::from_degrees(45 * eighth));
            // A cell is about twice as high as it is wide.
            self.clone().moving(Vec2::new(x, y / 2))
        }));
    }

    /// Moves it by one update, and returns whether it is still alive.
    #[inline]
    pub fn advance(&mut self) -> bool {
        self.speed.y += i32::from(self.gravity);
        self.at.x = self.at.x.wrapping_add(self.speed.x);
        self.at.y = self.at.y.wrapping_add(self.speed.y);
        self.youth = self.youth.saturating_sub(self.ageing);
        self.youth != 0
    }

    /// Puts its character on a text screen.
    pub fn put(&self, cells: &mut Cells) {
        if let Look::Characters(looks) = self.look
            && let Some(&(character, ink)) = looks.get(looks.len() - usize::from(self.youth))
        {
            let Point { x, y } = self.at + self.speed;
            cells.put((Fixed(x).round(), Fixed(y).round()), character, ink);
        }
    }
}

/// A bounded set of [`Spark`]s. It allocates only when it is made, and has random numbers of its
/// own, so that effects never change the course of a game.
pub struct Particles {
    live: Vec<Spark>,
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

    /// Sends out small squares from a point, which fly, fall and fade.
    pub fn burst(&mut self, at: impl Into<Point>, burst: &Burst) {
        let at = at.into();
        for _ in 0..usize::from(burst.count).min(self.limit) {
            let (angle, bits) = (self.random.angle(), self.random.bits());
            let speed = (i32::from(burst.speed) * (64 + (bits & 255) as i32 * 3 / 4)) >> 8;
            let life = (u32::from(burst.life) * (256 + (bits >> 24))) >> 9;
            let along = |unit: i32, drift: i16| (((unit >> 1) * speed) >> 15) + i32::from(drift);
            self.add(Spark {
                at: Point::new(at.x << FRACTION, at.y << FRACTION),
                speed: Point::new(
                    along(angle.cos(), burst.drift.0),
                    along(angle.sin(), burst.drift.1),
                ),
                gravity: burst.gravity,
                youth: u16::MAX,
                ageing: (0xFFFF / (life + 1) + 1).min(0xFFFF) as u16,
                look: Look::Square(burst.colors.start, burst.colors.len() as u8, burst.size),
            });
        }
    }

    /// Adds one.
    pub fn add(&mut self, spark: Spark) {
        if self.live.len() < self.limit {
            self.live.push(spark);
        } else if let Some(victim) = self.live.get_mut(self.victim) {
            *victim = spark;
            self.victim = (self.victim + 1) % self.limit;
        }
    }

    /// Moves them all by one update.
    pub fn update(&mut self) {
        self.live.retain_mut(Spark::advance);
    }

    /// Draws the squares, moved by `offset`: `(0, 0)`, or a camera's `to_screen((0, 0))`.
    pub fn draw(&self, canvas: &mut Surface, offset: impl Into<Point>) {
        let offset = offset.into();
        for spark in &self.live {
            let Look::Square(darkest, shades, size) = spark.look else {
                continue;
            };
            let share = |whole: u8| ((u32::from(whole) * u32::from(spark.youth)) >> 16) as u8;
            let at = Point::new(spark.at.x >> FRACTION, spark.at.y >> FRACTION) + offset;
            let color = darkest + share(shades);
            match i32::from(share(size)) + 1 {
                1 => canvas.set_pixel(at, color),
                side => canvas.fill_rect(Rect::new(at.x, at.y, side, side), color),
            }
        }
    }

    /// Draws the characters.
    pub fn draw_cells(&self, cells: &mut Cells) {
        self.live.iter().for_each(|spark| spark.put(cells));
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

impl Extend<Spark> for Particles {
    fn extend<T: IntoIterator<Item = Spark>>(&mut self, sparks: T) {
        sparks.into_iter().for_each(|spark| self.add(spark));
    }
}
