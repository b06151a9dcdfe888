//! The cave and all that is in it, through a camera that looks ahead.

use super::{effects::Effects, hero::HeroView};
use crate::rules::{Event, Item, Level, Run, Species};
use crate::{Game, res::sprite};
use mode13::gfx::{Camera, Flip};
use mode13::prelude::*;

const LOOK_AHEAD: i32 = 56;
const EYE_HEIGHT: i32 = 22;

pub struct Scene {
    camera: Camera,
    /// How far ahead of the hero the camera aims. It swings over slowly when he turns.
    lead: i32,
    shakes_left: i32,
    /// It stands still while the game is paused.
    now_ms: u32,
    hero: HeroView,
    effects: Effects,
}

impl Scene {
    pub fn new(screen: Rect, level: &Level, run: &Run) -> Self {
        let mut scene = Self {
            camera: Camera::new(screen),
            lead: 0,
            shakes_left: 0,
            now_ms: 0,
            hero: HeroView::new(),
            effects: Effects::new(),
        };
        scene.camera.follow(scene.aim(run), (0, 0));
        scene.camera.keep_within(level.map.bounds());
        scene
    }

    pub fn show_event(&mut self, ctx: &mut Context<Game>, event: Event, at: Point) {
        match event {
            Event::Landed => self.hero.land(self.now_ms),
            Event::Hurt | Event::Fell if ctx.state.shakes => self.shakes_left = 14,
            _ => {}
        }
        self.effects.start(ctx, event, at, self.now_ms);
    }

    pub fn update(&mut self, delta_ms: u32, level: &Level, run: &Run) {
        self.now_ms += delta_ms;
        self.shakes_left = (self.shakes_left - 1).max(0);
        self.lead =
            (self.lead + run.hero.body.velocity.x.round().signum()).clamp(-LOOK_AHEAD, LOOK_AHEAD);
        // The view keeps its height through an ordinary jump.
        let slack = if run.hero.body.is_on_ground() { 6 } else { 36 };
        self.camera.glide(self.aim(run), (4, slack), 8);
        self.camera.keep_within(level.map.bounds());
        if run.tick > 0 {
            self.hero.update(run, self.now_ms);
        }
        self.effects.update(self.now_ms);
    }

    pub fn draw(&self, canvas: &mut Surface, level: &Level, run: &Run) {
        let mut camera = self.camera;
        camera.position.y += ((self.shakes_left & 2) - 1) * self.shakes_left / 4;
        camera.keep_within(level.map.bounds());
        level.map.draw(canvas, &camera, self.now_ms);
        self.draw_things(canvas, &camera, level, run);
        self.draw_movers(canvas, &camera, level, run);
        self.hero.draw(canvas, &camera, run, self.now_ms);
        self.effects.draw(canvas, &camera, self.now_ms);
    }

    fn aim(&self, run: &Run) -> Point {
        run.hero.feet() + Point::new(self.lead, -EYE_HEIGHT)
    }

    fn draw_things(&self, canvas: &mut Surface, camera: &Camera, level: &Level, run: &Run) {
        let near = camera.view().inset(-32);
        let things = level.things.iter().enumerate();
        for (index, thing) in things.filter(|(_, it)| near.contains(it.area.origin())) {
            let name = match (thing.item, run.has_taken(index)) {
                (Item::Exit, _) => sprite::DOOR,
                (Item::Checkpoint, true) => sprite::BRAZIER_LIT,
                (Item::Checkpoint, false) => sprite::BRAZIER,
                (_, true) => continue,
                (Item::Gem, _) => sprite::GEM,
                (Item::Heart, _) => sprite::HEART,
                (Item::Ruby, _) => sprite::RUBY,
            };
            let at = camera.to_screen(thing.area.origin());
            canvas.draw_sprite(&name, at, self.now_ms + 90 * index as u32);
        }
    }

    fn draw_movers(&self, canvas: &mut Surface, camera: &Camera, level: &Level, run: &Run) {
        let view = camera.view();
        for (index, mover) in level.movers.iter().enumerate() {
            if mover.range.intersection(view).is_none() || run.has_stomped(index) {
                continue;
            }
            let (name, anchor) = match mover.species {
                Species::Beetle => (sprite::BEETLE, (10, 15)),
                Species::Bat => (sprite::BAT, (12, 16)),
                Species::Urchin => (sprite::URCHIN, (10, 15)),
                Species::Ember => (sprite::EMBER, (8, 19)),
                Species::Lift => (sprite::LIFT, (24, 0)),
            };
            let at = camera.to_screen(mover.position(run.tick) - anchor.into());
            let flip = Flip::X.when(mover.species != Species::Lift && mover.faces_left(run.tick));
            canvas.draw_pose(name.pose(at, self.now_ms, flip));
        }
    }
}
