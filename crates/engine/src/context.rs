//! The context, and the screens and entities that it both holds and is given to.

use crate::audio::Audio;
use crate::pointer::Overlay;
use crate::quit_keys::EngineController;
use crate::resources::Resources;
use crate::slots::{Id, Slots};
use crate::transition::ActiveTransition;
use alloc::{boxed::Box, vec::Vec};
use core::any::Any;
use mode13_core::input::{JoystickState, Keys, MouseState};
use mode13_core::{Rect, Result, time::Time, video::Vsync};
use mode13_formats::config::Config;
use mode13_gfx::{Cells, Palette, Surface};
use mode13_platform::{Canvas, Display};

/// All that a screen can see and change. `G` is the state that the game's screens share.
#[non_exhaustive]
pub struct Context<'a, G = ()> {
    /// The game's own state, as given to [`BaseGame::start`](crate::BaseGame::start).
    pub state: &'a mut G,
    /// The entities, updaters and tasks of this screen.
    pub entities: &'a mut Entities<G>,
    /// The clock.
    pub time: Time,
    /// The keys that are held, and those that changed since the previous update.
    pub keys: &'a Keys,
    /// The pointer and its buttons. Without a mouse they never change.
    pub mouse: &'a MouseState,
    /// Whether there is a mouse.
    pub has_mouse: bool,
    /// The stick and its buttons. Without a joystick they never change.
    pub joystick: &'a JoystickState,
    /// Whether there is a joystick.
    pub has_joystick: bool,
    /// Sound effects and music.
    pub audio: Audio<'a>,
    /// What the manifest lists.
    pub resources: &'a mut Resources,
    /// The background buffer, from which each frame starts. It keeps what is drawn on it.
    ///
    /// It is empty in a text mode.
    pub background: &'a mut Surface,
    /// The same for a text mode. It is empty in a graphics mode.
    pub background_cells: &'a mut Cells,
    /// The screen, in pixels or in cells.
    pub bounds: Rect,
    /// How many bytes the previous frame wrote to video memory.
    pub video_bytes: usize,
    /// What `CONFIG.INI` says.
    pub config: &'a Config,
    /// A number that differs from run to run, and is the recorded one in a replay. Seed random
    /// numbers with it.
    pub seed: u32,
    /// Whether the input comes from a recording.
    pub is_replaying: bool,
    pub(crate) requests: &'a mut Requests,
    pub(crate) queue: &'a mut Queue<G>,
}

/// One state of a game, such as its menu or a level. `G` is the state that all screens share.
///
/// An error from any method ends the game: the machine is restored and `run` returns it.
#[allow(unused_variables)]
pub trait Screen<G = ()> {
    /// Called once, before any other. For screens with names, that is when the video mode is set, in
    /// the order that they were added.
    fn post_init(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Called when this is switched to or pushed.
    fn show(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Called when this is switched from or popped. Quitting drops a screen without hiding it.
    fn hide(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Called when another screen is pushed over this one.
    fn pause(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Called when that one is popped.
    fn resume(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Advances the active screen: once a frame, or at each fixed step.
    fn update(&mut self, ctx: &mut Context<G>) -> Result {
        Ok(())
    }

    /// Draws a frame. `canvas` starts as a copy of the background buffer.
    fn draw(&mut self, ctx: &mut Context<G>, canvas: &mut Surface) -> Result {
        ctx.requests.drew_nothing = true;
        Ok(())
    }

    /// Takes the place of [`draw`](Self::draw) in a text mode. `cells` starts as a copy of
    /// [`Context::background_cells`]. To have only the one that the mode does not call is an error.
    fn draw_cells(&mut self, ctx: &mut Context<G>, cells: &mut Cells) -> Result {
        ctx.requests.drew_nothing = true;
        Ok(())
    }

    /// Whether the screen below shows through this one, as a game does through its pause menu.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Whether this frame starts from the background. A screen that paints over everything, as a
    /// tilemap does, says no and saves the copy. It then starts from the frame before.
    fn uses_background(&self) -> bool {
        true
    }
}

/// Something in a game: a player, a bullet, a score. Any type of the game's own can be one.
#[allow(unused_variables)]
pub trait Entity<G = ()>: Any {
    /// Called after each update of its screen. Meanwhile it is absent from [`Context::entities`].
    fn update(&mut self, ctx: &mut Context<G>, me: Id) -> Result {
        Ok(())
    }

    /// Called after its screen has drawn.
    fn draw(&mut self, ctx: &mut Context<G>, canvas: &mut Surface) -> Result {
        ctx.requests.drew_nothing = true;
        Ok(())
    }

    /// Takes the place of [`draw`](Self::draw) in a text mode.
    fn draw_cells(&mut self, ctx: &mut Context<G>, cells: &mut Cells) -> Result {
        ctx.requests.drew_nothing = true;
        Ok(())
    }

    /// Asked once, when it is spawned. Lower layers go first, and within one the oldest entity.
    fn layer(&self) -> i32 {
        0
    }
}

/// The entities and updaters of one screen. They go when it is hidden, and rest while it is covered.
///
/// Any may be spawned or removed at any time. One spawned during a pass joins the next.
pub struct Entities<G = ()>(pub(crate) Slots<dyn Entity<G>>);

/// What the game has asked of the loop. The two that are boxed or pointed to are linked only if asked for.
pub(crate) struct Requests {
    /// The canvas follows it before the next draw.
    pub display: Display,
    /// Whether it has yet to.
    pub has_new_mode: bool,
    pub vsync: Vsync,
    pub transition: Option<ActiveTransition>,
    pub shows_stats: bool,
    pub screenshot: Option<fn(&Canvas, &Palette)>,
    pub exit_code: Option<u8>,
    pub controller: EngineController,
    pub pointer: Option<Box<dyn Overlay>>,
    pub palette: Palette,
    pub palette_changed: bool,
    /// Set by the default `draw` and `draw_cells`.
    pub drew_nothing: bool,
}

/// The changes of screen that are to come.
pub(crate) struct Queue<G> {
    pub changes: Vec<Change<G>>,
    pub after_transition: Option<Destination<G>>,
}

pub(crate) enum Change<G> {
    Switch(Destination<G>),
    Push(Destination<G>),
    Pop,
}

/// A screen's name or type, and the screen unless it is to be found by that name.
#[doc(hidden)]
pub struct Destination<G> {
    pub(crate) name: &'static str,
    pub(crate) screen: Option<Box<dyn Screen<G>>>,
}
