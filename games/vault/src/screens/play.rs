//! A floor being played, and the pause.

use super::{FADE, ending::Ending, menu::Menu};
use crate::controls::{self, Act};
use crate::rules::{Event, Kind, Level, Tally, World};
use crate::view::{self, Scene, Sounds, hud, ink};
use crate::{Ctx, FLOORS, Game, TITLE, res};
use mode13::{prelude::*, ui::Page};

const CARD_TICKS: u32 = 200;
const NOTICE_TICKS: u32 = 120;
const SLOW_FADE: Transition = Transition::Fade(1400);
const KEYS: &str = "Space: cast    Tab: map    Esc: pause and help";

pub struct Play {
    scene: Scene,
    sounds: Sounds,
    pause: Option<Menu>,
    shows_map: bool,
    ticks: u32,
    /// A message, and the tick at which it goes.
    notice: (&'static str, u32),
    redness: u8,
    /// The rows of the frame that need not be drawn again.
    whole_rows: i32,
    /// How the floor ended. The game's own world is then already the next one.
    last: Option<World>,
}

impl Play {
    pub fn new(floor: usize) -> Result<Self> {
        Ok(Self {
            scene: Scene::new(Level::new(FLOORS[floor].0.load())?, hud::VIEW)?,
            sounds: Sounds::default(),
            pause: None,
            shows_map: false,
            ticks: 0,
            notice: ("", 0),
            redness: 0,
            whole_rows: 0,
            last: None,
        })
    }

    /// Goes to the start of a floor.
    pub fn enter(ctx: &mut Ctx, floor: usize, tally: Tally) -> Result {
        let play = Self::new(floor)?;
        ctx.state.world = Some(World::new(floor, &play.scene.level, tally));
        ctx.switch_with(play, if floor == 0 { FADE } else { SLOW_FADE });
        Ok(())
    }

    fn save(&mut self, ctx: &mut Ctx) {
        self.notice = match ctx.state.save() {
            true => ("Game saved", self.ticks + NOTICE_TICKS),
            false => ("The game could not be saved", self.ticks + NOTICE_TICKS),
        };
    }

    fn step(&mut self, ctx: &mut Ctx, mut world: World) -> Result {
        world.step(&self.scene.level, controls::read(ctx));
        self.sounds.update(&mut ctx.audio, &world);
        for &(event, _) in &world.events {
            let text = match event {
                Event::Locked(Kind::GoldKey) => "This door needs the gold key",
                Event::Locked(_) => "This door needs the silver key",
                Event::Took(Kind::GoldKey) => "You have the gold key",
                Event::Took(Kind::SilverKey) => "You have the silver key",
                Event::Secret => "A secret room!",
                Event::Hurt => {
                    (self.redness, self.shows_map) = (96, false);
                    continue;
                }
                _ => continue,
            };
            self.notice = (text, self.ticks + NOTICE_TICKS);
        }
        if world.health > 0 && !world.is_cleared {
            ctx.state.world = Some(world);
            return Ok(());
        }
        if world.health == 0 {
            ctx.state.world = Some(World::new(world.floor, &self.scene.level, world.arrival));
        } else {
            ctx.audio.play(&res::sound::FANFARE);
        }
        match world.health > 0 && world.floor + 1 < FLOORS.len() {
            true => Self::enter(ctx, world.floor + 1, world.tally)?,
            false => ctx.switch_with(Ending::new(Some(&world)), SLOW_FADE),
        }
        self.last = Some(world);
        Ok(())
    }

    fn update_pause(&mut self, ctx: &mut Ctx, mut menu: Menu) {
        let resumes = menu.is_on_top() && ctx.state.pad.pressed(ctx, Act::Pause);
        match menu.poll(ctx) {
            Some("map") => self.shows_map = !self.shows_map,
            Some("save") => self.save(ctx),
            Some("title") => ctx.switch_with(TITLE, FADE),
            None if !resumes => return self.pause = Some(menu),
            _ => {}
        }
        ctx.set_pointer(Pointer::Hidden);
    }
}

impl Screen<Game> for Play {
    fn show(&mut self, ctx: &mut Ctx) -> Result {
        let floor = ctx.state.world.as_ref().map_or(0, |world| world.floor);
        ctx.resources.unload_unused();
        ctx.audio.crossfade_music(&FLOORS[floor].1, 600);
        ctx.set_pointer(Pointer::Hidden);
        self.save(ctx);
        Ok(())
    }

    fn hide(&mut self, ctx: &mut Ctx) -> Result {
        self.sounds.hush(&mut ctx.audio);
        view::redden(ctx, 0);
        ctx.state.save();
        Ok(())
    }

    fn update(&mut self, ctx: &mut Ctx) -> Result {
        if let Some(menu) = self.pause.take() {
            self.update_pause(ctx, menu);
        } else if self.last.is_some() {
            return Ok(());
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
        } else if let Some(world) = ctx.state.world.take() {
            self.ticks += 1;
            self.shows_map ^= ctx.state.pad.pressed(ctx, Act::Map);
            self.step(ctx, world)?;
        }
        if self.redness > 0 {
            self.redness -= 8;
            view::redden(ctx, self.redness);
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Ctx, canvas: &mut Surface) -> Result {
        let world = self.last.as_ref().or(ctx.state.world.as_ref());
        let world = world.ok_or("no game is being played")?;
        if self.shows_map {
            hud::draw_map(canvas, &self.scene.level, world);
        } else {
            self.scene.draw(canvas, world);
            hud::draw_wand(canvas, world);
        }
        hud::draw_status(canvas, world, self.whole_rows);
        let is_covered = self.pause.is_some() || self.ticks < CARD_TICKS;
        self.whole_rows = if is_covered { 0 } else { hud::VIEW.bottom() };
        let text = |name| self.scene.level.map.properties.text(name).unwrap_or("");
        if let Some(menu) = &mut self.pause {
            menu.draw(ctx, canvas);
        } else if self.ticks < CARD_TICKS && !self.shows_map {
            hud::draw_heading(canvas, text("title"), 26);
            hud::draw_line(canvas, text("motto"), 47, ink::WHITE);
            hud::draw_line(canvas, KEYS, 59, ink::PALE);
        }
        if self.ticks < self.notice.1 {
            hud::draw_line(canvas, self.notice.0, 12, ink::GOLD);
        }
        Ok(())
    }

    fn uses_background(&self) -> bool {
        false
    }
}
