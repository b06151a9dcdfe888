//! A ready entity for the flashes and bursts of a text mode.

use crate::math::{Angle, Vec2};
use crate::{Cells, Context, Entities, Entity, Id, Result};
use mode13_gfx::Point;

/// A character that flies straight, changes its look at each update, and is gone after the last.
#[derive(Clone, Debug)]
pub struct Spark {
    position: Vec2,
    velocity: Vec2,
    looks: &'static [(char, u8)],
}

impl Spark {
    /// One that stays in a cell. Each look is a character and its ink.
    pub fn new(at: impl Into<Point>, looks: &'static [(char, u8)]) -> Self {
        let Point { x, y } = at.into();
        Self {
            position: (x, y).into(),
            velocity: (0, 0).into(),
            looks,
        }
    }

    /// Gives it a speed, in cells an update.
    #[must_use]
    pub fn moving(mut self, velocity: impl Into<Vec2>) -> Self {
        self.velocity = velocity.into();
        self
    }

    /// Spawns eight of it, as a ring that grows.
    pub fn burst<G: 'static>(self, entities: &mut Entities<G>) {
        for degrees in (0..360).step_by(45) {
            let Vec2 { x, y } = Vec2::from_angle(Angle::from_degrees(degrees));
            // A cell is about twice as high as it is wide.
            entities.spawn(self.clone().moving(Vec2::new(x, y / 2)));
        }
    }
}

impl<G: 'static> Entity<G> for Spark {
    fn update(&mut self, ctx: &mut Context<G>, me: Id) -> Result {
        self.position += self.velocity;
        self.looks = self.looks.get(1..).unwrap_or_default();
        if self.looks.is_empty() {
            ctx.entities.remove(me);
        }
        Ok(())
    }

    fn draw_cells(&mut self, _: &mut Context<G>, cells: &mut Cells) -> Result {
        if let Some(&(character, ink)) = self.looks.first() {
            cells.put((self.position + self.velocity).round(), character, ink);
        }
        Ok(())
    }

    /// Below other entities, so that it hides nobody.
    fn layer(&self) -> i32 {
        -1
    }
}
