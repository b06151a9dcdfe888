//! A floor being played, and the pause.

use super::{FADE, ending::Ending, menu::Menu};
use crate::controls::{self, Act};
use crate::rules::{Event, Kind, Level, Tally, World};
use crate::view::{self, Scene, Sounds, hud, ink};
use crate::{Ctx, FLOORS, Game, TITLE, res};
use mode13::{prelude::*, ui::Page};

const CARD_TICKS: u32 = 200;
const NOTICE_TICKS: u32 = 120;
/// From the hero's fall, or the last step, to the next screen.
const LEAVING_TICKS: u32 = 70;

pub struct Play {
    floor: usize,
    level: Level,
    scene: Scene,
    sounds: Sounds,
    font: Rc<Font>,
    pause: Option<Menu>,
    shows_map: bool,
    ticks: u32,
    /// A message, and the tick at which it goes.
    notice: (&'static str, u32),
    redness: u8,
    /// Once the floor is over: its last state, and the tick at which to leave.
    over: Option<(World, u32)>,
    ending: Option<Ending>,
}

impl Play {
    /// For the floor that the game's world is on.
    pub fn new(floor: usize) -> Result<Self> {
        let level = Level::new(FLOORS[floor].0.load())?;
        Ok(Self {
            scene: Scene::new(&level)?,
            floor,
            level,
            sounds: Sounds::default(),
            font: view::theme().font,
            pause: None,
            shows_map: false,
            ticks: 0,
            notice: ("", 0),
            redness: 0,
            over: None,
            ending: None,
        })
    }

    /// Replaces the game's world with a new one.
    pub fn begin(ctx: &mut Ctx) -> Result {
        let play = Self::new(0)?;
        ctx.state.world = Some(World::new(0, &play.level, Tally::default()));
        ctx.switch_with(play, FADE);
        Ok(())
    }

    fn save(&mut self, ctx: &mut Ctx) {
        let text = if ctx.state.save() {
            "Game saved"
        } else {
            "The game could not be saved to disk"
        };
        self.notice = (text, self.ticks + NOTICE_TICKS);
    }

    fn step(&mut self, ctx: &mut Ctx) -> Result {
        let input = controls::read(ctx);
        let Some(world) = &mut ctx.state.world else {
            return Ok(());
        };
        world.step(&self.level, input);
        self.sounds.update(&mut ctx.audio, world);
        for &(event, _) in &world.events {
            let text = match event {
                Event::Hurt => {
                    (self.redness, self.shows_map) = (96, false);
                    continue;
                }
                Event::Locked(Kind::GoldKey) => "This door needs the gold key",
                Event::Locked(_) => "This door needs the silver key",
                Event::Took(Kind::GoldKey) => "You have the gold key",
                Event::Took(Kind::SilverKey) => "You have the silver key",
                Event::Secret => "A secret room!",
                _ => continue,
            };
            if matches!(event, Event::Locked(_))
                && (self.notice.0 != text || self.notice.1 < self.ticks)
            {
                ctx.audio.play(&res::sound::LOCKED);
            }
            self.notice = (text, self.ticks + NOTICE_TICKS);
        }
        if world.health > 0 && !world.is_cleared {
            return Ok(());
        }
        // What comes next is settled at once, so that quitting now loses nothing.
        self.sounds.hush(&mut ctx.audio);
        let next = match world.floor + 1 {
            _ if world.health == 0 => Some(World::new(world.floor, &self.level, world.arrival)),
            floor if floor < FLOORS.len() => Some(World::new(
                floor,
                &Level::new(FLOORS[floor].0.load())?,
                world.tally,
            )),
            _ => None,
        };
        if world.health > 0 {
            ctx.audio.play(&res::sound::FANFARE);
        }
        self.ending = (world.health == 0 || next.is_none()).then(|| Ending::new(Some(world)));
        let last = std::mem::replace(&mut ctx.state.world, next);
        self.over = last.map(|world| (world, self.ticks + LEAVING_TICKS));
        Ok(())
    }

    fn update_pause(&mut self, ctx: &mut Ctx, mut menu: Menu) {
        let resumes = menu.is_on_top() && ctx.state.pad.pressed(ctx, Act::Pause);
        match menu.poll(ctx) {
            Some("map") => self.shows_map = !self.shows_map,
            Some("save") => self.save(ctx),
            Some("title") => ctx.switch_with(TITLE, FADE),
            Some("resume" | "cancel") => {}
            _ if resumes => {}
            _ => return self.pause = Some(menu),
        }
        ctx.set_pointer(Pointer::Hidden);
    }
}

impl Screen<Game> for Play {
    fn show(&mut self, ctx: &mut Ctx) -> Result {
        ctx.resources.unload_unused();
        ctx.audio.crossfade_music(&FLOORS[self.floor].1, 600);
        ctx.set_pointer(Pointer::Hidden);
        self.save(ctx);
        Ok(())
    }

    /// However the player leaves, the game is saved.
    fn hide(&mut self, ctx: &mut Ctx) -> Result {
        self.sounds.hush(&mut ctx.audio);
        ctx.state.save();
        Ok(())
    }

    fn update(&mut self, ctx: &mut Ctx) -> Result {
        if self.redness > 0 {
            let is_dead = self.over.as_ref().is_some_and(|over| over.0.health == 0);
            self.redness = if is_dead {
                (self.redness + 1).min(170)
            } else {
                self.redness - 8
            };
            view::redden(ctx, self.redness);
        }
        if let Some(menu) = self.pause.take() {
            self.update_pause(ctx, menu);
            return Ok(());
        }
        self.ticks += 1;
        if let Some((_, leaves_at)) = self.over {
            if self.ticks == leaves_at {
                match self.ending.take() {
                    Some(ending) => ctx.switch_with(ending, FADE),
                    None => ctx.switch_with(Self::new(self.floor + 1)?, FADE),
                }
            }
        } else if ctx.state.pad.pressed(ctx, Act::Pause) {
            let page = Page::new("Paused")
                .button("resume", "Resume")
                .button("map", "Map")
                .button("save", "Save")
                .button("help", "Controls")
                .button("options", "Options")
                .button("title", "Save and quit");
            self.pause = Some(Menu::new(page));
            self.sounds.hush(&mut ctx.audio);
            ctx.set_pointer(Pointer::Arrow);
        } else {
            self.shows_map ^= ctx.state.pad.pressed(ctx, Act::Map);
            self.step(ctx)?;
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Ctx, canvas: &mut Surface) -> Result {
        let over = self.over.as_ref().map(|over| &over.0);
        let Some(world) = over.or(ctx.state.world.as_ref()) else {
            return Ok(());
        };
        if self.shows_map {
            hud::draw_map(canvas, &self.level, world);
        } else {
            self.scene
                .draw(canvas, &self.level, world, hud::VIEW.height / 2);
            hud::draw_wand(
                canvas,
                world,
                ctx.state.options.borrow().page.is_checked("Bob"),
            );
        }
        hud::draw_status(canvas, &self.font, world);
        let text = |name| self.level.map.properties.text(name).unwrap_or_default();
        if let Some(menu) = &mut self.pause {
            menu.draw(ctx, canvas);
            return Ok(());
        } else if over.is_some() {
            hud::draw_heading(
                canvas,
                if world.health == 0 {
                    "You have fallen"
                } else {
                    "Floor cleared!"
                },
                40,
            );
        } else if self.ticks < CARD_TICKS && !self.shows_map {
            hud::draw_heading(canvas, text("title"), 20);
            hud::draw_line(canvas, &self.font, text("motto"), 42, ink::WHITE);
            hud::draw_line(
                canvas,
                &self.font,
                "Space: cast    Tab: map    Esc: pause and help",
                148,
                ink::WHITE,
            );
        }
        if self.ticks < self.notice.1 {
            hud::draw_line(canvas, &self.font, self.notice.0, 6, ink::GOLD);
        }
        Ok(())
    }

    fn uses_background(&self) -> bool {
        false
    }
}
