//! The sound, the puff and the sparks of each event.

use super::ink;
use crate::res::{sound, sprite};
use crate::{Game, rules::Event};
use mode13::{Burst, Particles, gfx::Camera, prelude::*};

const MOST_PUFFS: usize = 6;

struct Puff {
    sprite: Rc<Sprite>,
    corner: Point,
    since_ms: u32,
}

pub struct Effects {
    puffs: Vec<Puff>,
    sparks: Particles,
}

impl Effects {
    pub fn new() -> Self {
        Self {
            puffs: Vec::with_capacity(MOST_PUFFS),
            sparks: Particles::new(32),
        }
    }

    /// `at` is the bottom of what it happened to.
    pub fn start(&mut self, ctx: &mut Context<Game>, event: Event, at: Point, now_ms: u32) {
        let (sound, puff, ramp) = match event {
            Event::Jumped => (sound::JUMP, None, None),
            Event::Landed => (sound::LAND, Some((sprite::DUST, 14)), None),
            Event::Sprang => (sound::SPRING, Some((sprite::DUST, 20)), None),
            Event::Splashed => (sound::SPLASH, Some((sprite::SPLASH, 20)), Some(ink::BLUES)),
            Event::TookGem => (sound::GEM, Some((sprite::SPARKLE, 18)), None),
            Event::TookHeart => (sound::HEART, Some((sprite::SPARKLE, 18)), Some(ink::REDS)),
            Event::Stomped => (sound::STOMP, Some((sprite::POOF, 20)), Some(ink::GREYS)),
            Event::Hurt => (sound::HURT, None, Some(ink::REDS)),
            Event::Fell => (sound::FALL, Some((sprite::POOF, 20)), None),
            Event::Revived => (sound::HEART, Some((sprite::POOF, 22)), None),
            Event::LitCheckpoint => (sound::CHECKPOINT, None, Some(ink::GOLDS)),
            Event::Finished => (sound::FANFARE, None, Some(ink::GOLDS)),
        };
        ctx.audio.play(&sound);
        if let Some((name, rise)) = puff.filter(|_| self.puffs.len() < MOST_PUFFS) {
            self.puffs.push(Puff {
                sprite: name.load(),
                corner: at - Point::new(12, rise),
                since_ms: now_ms,
            });
        }
        if let Some(ramp) = ramp {
            let burst = Burst {
                count: 12,
                speed: 400,
                drift: (0, -300),
                gravity: 20,
                life: 44,
                colors: ramp + 3..ramp + 8,
                size: 2,
            };
            self.sparks.burst(at - Point::new(0, 12), &burst);
        }
    }

    pub fn update(&mut self, now_ms: u32) {
        self.puffs
            .retain(|it| !it.sprite.is_finished(now_ms - it.since_ms));
        self.sparks.update();
    }

    pub fn draw(&self, canvas: &mut Surface, camera: &Camera, now_ms: u32) {
        for puff in &self.puffs {
            canvas.draw_sprite(
                &puff.sprite,
                camera.to_screen(puff.corner),
                now_ms - puff.since_ms,
            );
        }
        self.sparks.draw(canvas, camera.to_screen((0, 0)));
    }
}
