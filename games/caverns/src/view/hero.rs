//! Chooses and draws the hero's animation.

use crate::res::sprite::*;
use crate::rules::{Phase, Run};
use mode13::gfx::{Animator, Camera, Flip};
use mode13::{Name, math::Fixed, prelude::*};

const CROUCH_MS: u32 = 90;

pub struct HeroView(Animator<Name<Sprite>>);

impl HeroView {
    pub fn new() -> Self {
        Self(Animator::new(HERO_IDLE))
    }

    pub fn land(&mut self, now_ms: u32) {
        self.0.play(HERO_LAND, now_ms);
    }

    pub fn update(&mut self, run: &Run, now_ms: u32) {
        let (hero, speed) = (&run.hero, run.hero.body.velocity);
        let is_in_air = !hero.body.is_on_ground();
        let is_crouching = self.0.current() == HERO_LAND && self.0.elapsed_ms(now_ms) < CROUCH_MS;
        let animation = match run.phase {
            Phase::Fallen(_) => HERO_HURT,
            Phase::Finished(_) if !is_in_air => HERO_CHEER,
            _ if hero.is_stunned() => HERO_HURT,
            _ if is_in_air && hero.is_swimming => HERO_SWIM,
            _ if is_in_air && speed.y < Fixed::ZERO => HERO_JUMP,
            _ if is_in_air => HERO_FALL,
            _ if is_crouching => HERO_LAND,
            _ if speed.x == Fixed::ZERO => HERO_IDLE,
            _ if (speed.x < Fixed::ZERO) != hero.faces_left => HERO_SKID,
            _ => HERO_RUN,
        };
        self.0.play(animation, now_ms);
    }

    pub fn draw(&self, canvas: &mut Surface, camera: &Camera, run: &Run, now_ms: u32) {
        let mut corner = run.hero.feet() - Point::new(12, 25);
        match run.phase {
            // He is thrown up, and drops off the screen.
            Phase::Fallen(since) => {
                let ticks = (run.tick - since) as i32;
                corner.y += ticks * (ticks - 40) / 10;
            }
            Phase::Playing if run.hero.safe_for & 4 != 0 && !run.hero.is_stunned() => return,
            _ => {}
        }
        let sprite = self.0.current();
        let flip = Flip::X.when(run.hero.faces_left);
        canvas.draw_pose(sprite.pose(camera.to_screen(corner), self.0.elapsed_ms(now_ms), flip));
    }
}
