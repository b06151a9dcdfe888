//! A game engine for MS-DOS: VGA graphics and text, keyboard, mouse and Sound Blaster.
//!
//! A game is a set of [`Screen`]s that a [`BaseGame`] runs. The same code runs on the host with
//! no display, under [`headless`], so a whole game can be tested with `cargo test`.
//!
//! ```
//! use mode13::prelude::*;
//!
//! struct Play {
//!     x: i32,
//! }
//!
//! impl Screen for Play {
//!     fn update(&mut self, ctx: &mut Context) -> Result {
//!         self.x += i32::from(ctx.keys.down(Key::Right));
//!         Ok(())
//!     }
//!
//!     fn draw(&mut self, _: &mut Context, canvas: &mut Surface) -> Result {
//!         canvas.fill_rect(Rect::new(self.x, 96, 8, 8), 14);
//!         Ok(())
//!     }
//! }
//!
//! fn game() -> Result<ExitCode> {
//!     BaseGame::start(Setup::new(), ())?.run(Play { x: 0 })
//! }
//!
//! // A DOS program names it `main`.
//! let outcome = mode13::headless::Headless::new().press(Key::Right).wait(20).run(game);
//! assert_eq!(outcome.screen.pixels.pixel((20, 96)), Some(14));
//! ```
#![cfg_attr(target_os = "none", no_std)]

extern crate alloc;

mod audio;
mod context;
mod controller;
mod display;
mod draw;
mod engine;
mod entities;
mod frame;
mod game;
mod pointer;
mod quit_keys;
mod ready_made;
mod requests;
mod resources;
mod setup;
mod slots;
mod spark;
mod stack;
mod stats;
pub mod storage;
mod task;
#[cfg(feature = "testing")]
pub mod testing;
mod timing;
mod transition;
pub mod ui;

pub use audio::Audio;
pub use context::{Context, Entities, Entity, Screen};
pub use controller::{Binding, Controller, Dpad};
pub use game::BaseGame;
pub use ia32_dos_rt::{ExitCode, entry};
pub use log;
pub use mode13_audio::{
    Channels, Listener, MusicFormat, NORMAL_PITCH, Place, PlayOptions, Samples, Sound, Tune, Voice,
};
pub use mode13_core::input::{Action, Button, FULL_TILT, JoyButton, JoystickState};
pub use mode13_core::input::{Key, KeyEvent, Keys, Layout, Modifiers, MouseState};
pub use mode13_core::time::{Ticker, Time};
pub use mode13_core::tween;
pub use mode13_core::{Error, Mode, Result, math, video::Vsync};
pub use mode13_formats::config::{Config, SoundCard};
pub use mode13_gfx::{self as gfx, Burst, Cell, Cells, Particles, Spark, color, map};
pub use mode13_physics as physics;
#[cfg(any(feature = "testing", not(target_os = "none")))]
pub use mode13_platform::headless;
pub use mode13_platform::{self as platform, args, switch};
pub use pointer::Pointer;
pub use quit_keys::EngineController;
pub use ready_made::{Loading, Pause, Progress};
pub use requests::NextScreen;
pub use resources::{Embedded, Kind, Name, NameOf, Pack, Resource, Resources};
pub use setup::Setup;
pub use slots::{Handle, Id};
pub use task::Task;
pub use transition::Transition;
#[doc(hidden)]
pub use {ia32_dos_rt::attach, mode13_formats::pack::Contents};

/// Pixels across the screen, in mode 13h and Mode X.
pub const WIDTH: i32 = Mode::Vga13h.bounds().width;
/// Pixels down the screen in mode 13h. [`Context::bounds`] gives the size in any mode.
pub const HEIGHT: i32 = Mode::Vga13h.bounds().height;

/// What most games use, with the parts of `alloc` that `std`'s own prelude has.
pub mod prelude {
    pub use crate::gfx::{Font, Image, Palette, Point, Rect, Sprite, Surface};
    pub use crate::{BaseGame, Button, Context, Error, ExitCode, HEIGHT, JoyButton, Key};
    pub use crate::{
        Cell, Cells, Mode, PlayOptions, Pointer, Result, Screen, Setup, Sound, Tune, Voice, WIDTH,
    };
    pub use crate::{EngineController, Entity, Handle, Id, Transition};
    pub use alloc::string::{String, ToString};
    pub use alloc::{borrow::ToOwned, boxed::Box, format, rc::Rc, vec, vec::Vec};
}
