//! What the hero hears, and from where.

use crate::res::sound;
use crate::rules::{Event, Kind, World};
use mode13::{Audio, Listener, math::Fixed, prelude::*};

/// Keeps one voice for the fire of the nearest brazier.
#[derive(Default)]
pub struct Sounds(Option<Voice>);

impl Sounds {
    pub fn update(&mut self, audio: &mut Audio, world: &World) {
        audio.set_listener(Listener {
            place: world.at,
            facing: world.facing,
            range: Fixed::new(11),
        });
        for &(event, at) in &world.events {
            let name = match event {
                Event::Cast => sound::ZAP,
                Event::Hurt => sound::HURT,
                Event::Burst => sound::HIT,
                Event::Slid => sound::DOOR,
                Event::Attacked => sound::WHOOSH,
                Event::Fell => sound::CRUMBLE,
                Event::Woke(Kind::Skeleton) => sound::RATTLE,
                Event::Woke(Kind::Watcher) => sound::SCREECH,
                Event::Woke(_) => sound::ROAR,
                Event::Took(Kind::Coins | Kind::Chalice) => sound::COIN,
                Event::Took(Kind::Potion) => sound::DRINK,
                Event::Took(_) | Event::Secret => sound::KEY,
                Event::Locked(_) => sound::LOCKED,
            };
            audio.play_at(&name, at, PlayOptions::default());
        }
        let fires = world.things.iter().filter(|it| it.kind == Kind::Brazier);
        let steps = |Point { x, y }| x.abs() + y.abs();
        if let Some(fire) = fires.min_by_key(|it| steps((it.at - world.at).round())) {
            let start = || audio.play_at(&sound::FIRE, fire.at, PlayOptions::default().looping());
            let voice = *self.0.get_or_insert_with(start);
            audio.set_place(voice, fire.at);
        }
    }

    pub fn hush(&mut self, audio: &mut Audio) {
        if let Some(voice) = self.0.take() {
            audio.fade_out(voice, 200);
        }
    }
}
