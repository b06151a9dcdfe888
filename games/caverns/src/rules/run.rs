//! The hero's way through one cave, and all that he meets.

use super::{Event, HEARTS, Hero, Input, Item, Level, Progress, Species, level::flag};
use mode13::{math::Fixed, prelude::*};

const FALL_TICKS: u32 = 70;
const HARD_LANDING: Fixed = Fixed::new(3);

/// Whether the player is in control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// He is.
    Playing,
    /// The hero fell at this tick, and will soon be back at the checkpoint.
    Fallen(u32),
    /// The hero reached the goal at this tick.
    Finished(u32),
}

/// All that play changes. It is `Copy`, so a test can try many moves from one state.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// The miner.
    pub hero: Hero,
    /// What a save would hold.
    pub progress: Progress,
    /// Whether the player is in control.
    pub phase: Phase,
    /// Updates since it began, which place the movers.
    pub tick: u32,
}

impl Run {
    /// At the last checkpoint, or else at the start.
    pub fn new(level: &Level, progress: Progress) -> Self {
        let checkpoint = progress.checkpoint.and_then(|it| level.things.get(it));
        Self {
            hero: Hero::new(checkpoint.map_or(level.start, |it| it.area)),
            progress,
            phase: Phase::Playing,
            tick: 0,
        }
    }

    /// Plays one update, and tells what happened where.
    pub fn step(&mut self, level: &Level, input: Input, tell: &mut impl FnMut(Event, Point)) {
        self.tick += 1;
        match self.phase {
            Phase::Playing => self.play(level, input, tell),
            Phase::Fallen(since) if self.tick - since >= FALL_TICKS => {
                *self = Self {
                    tick: self.tick,
                    ..Self::new(level, self.progress)
                };
                tell(Event::Revived, self.hero.feet());
            }
            Phase::Fallen(_) => {}
            Phase::Finished(_) => self.hero.step(Input::default(), &level.map, tell),
        }
    }

    /// Whether the thing of this index was picked up or lit.
    pub fn has_taken(&self, index: usize) -> bool {
        self.progress.taken >> index & 1 != 0
    }

    /// Whether the mover of this index is gone.
    pub fn has_stomped(&self, index: usize) -> bool {
        self.progress.stomped >> index & 1 != 0
    }

    fn play(&mut self, level: &Level, input: Input, tell: &mut impl FnMut(Event, Point)) {
        self.progress.ticks = self.progress.ticks.saturating_add(1);
        let before = self.hero;
        self.hero.step(input, &level.map, tell);
        self.meet_movers(level, before.feet().y, tell);
        if self.hero.body.is_on_ground() && before.body.velocity.y > HARD_LANDING {
            tell(Event::Landed, self.hero.feet());
        }
        let underfoot = self.hero.flags_at(&level.map, 8);
        if underfoot & flag::SPIKES != 0 {
            self.hero.hurt(tell);
        }
        let is_lost =
            underfoot & flag::LAVA != 0 || self.hero.feet().y > level.map.bounds().bottom();
        if is_lost || self.hero.hearts == 0 {
            (self.phase, self.hero.hearts) = (Phase::Fallen(self.tick), 0);
            self.progress.falls += 1;
            tell(Event::Fell, self.hero.feet());
        } else {
            self.meet_things(level, before.body.rect(), tell);
        }
    }

    fn meet_movers(
        &mut self,
        level: &Level,
        feet_before: i32,
        tell: &mut impl FnMut(Event, Point),
    ) {
        let feet = self.hero.feet();
        for (index, mover) in level.movers.iter().enumerate() {
            if !mover.range.contains(feet) || self.has_stomped(index) {
                continue;
            }
            let area = mover.area(self.tick);
            let is_from_above = feet_before <= area.y + area.height / 2;
            let is_falling = self.hero.body.velocity.y > Fixed::ZERO;
            // A stomp reaches further than a bite.
            let is_stomp = is_from_above && is_falling && self.touches(area.inset(-3));
            match mover.species {
                Species::Lift => {
                    self.hero
                        .body
                        .ride(mover.area(self.tick - 1), area, &*level.map);
                }
                Species::Beetle | Species::Bat if is_stomp => {
                    self.progress.stomped |= 1 << index;
                    self.progress.foes += 1;
                    self.hero.bounce();
                    tell(Event::Stomped, mover.position(self.tick));
                }
                Species::Beetle | Species::Bat if is_from_above => {}
                _ if self.touches(area) => self.hero.hurt(tell),
                _ => {}
            }
        }
    }

    fn meet_things(&mut self, level: &Level, before: Rect, tell: &mut impl FnMut(Event, Point)) {
        let x = self.hero.feet().x;
        for (index, &super::Thing { item, area }) in level.things.iter().enumerate() {
            if x.abs_diff(area.x) > 48 {
                continue;
            }
            let reach = match item {
                // These cannot be missed by jumping over them.
                Item::Checkpoint => Rect::new(area.x, area.y - 48, area.width, area.height + 48),
                Item::Exit => Rect::new(area.x + 12, area.y - 48, 8, area.height + 48),
                _ => area.inset(-1),
            };
            // A brazier works again each time that the hero comes to it.
            let is_back =
                || matches!(item, Item::Checkpoint) && before.intersection(reach).is_none();
            if !self.touches(reach) || self.has_taken(index) && !is_back() {
                continue;
            }
            let event = match item {
                Item::Gem => {
                    self.progress.gems += 1;
                    Event::TookGem
                }
                Item::Heart if self.hero.hearts == HEARTS => continue,
                Item::Heart => {
                    self.hero.hearts += 1;
                    Event::TookHeart
                }
                Item::Checkpoint => {
                    (self.progress.checkpoint, self.hero.hearts) = (Some(index), HEARTS);
                    Event::LitCheckpoint
                }
                Item::Exit | Item::Ruby => {
                    self.phase = Phase::Finished(self.tick);
                    Event::Finished
                }
            };
            self.progress.taken |= 1 << index;
            tell(event, Point::new(area.x + area.width / 2, area.bottom()));
        }
    }

    fn touches(&self, area: Rect) -> bool {
        self.hero.body.rect().intersection(area).is_some()
    }
}
