//! Menus, option pages and dialogs, for keyboard, mouse and joystick.
//!
//! A [`Page`] is a column of widgets, each named by a value of the game's choosing.
//!
//! ```
//! use mode13::prelude::*;
//! use mode13::ui::{Event, Page};
//!
//! struct Menu(Page<&'static str>);
//!
//! impl Screen for Menu {
//!     fn update(&mut self, ctx: &mut Context) -> Result {
//!         while let Some(event) = self.0.poll(ctx) {
//!             match event {
//!                 Event::Pressed("play") => ctx.switch_to("level"),
//!                 Event::Pressed("quit") | Event::Cancelled => ctx.quit(),
//!                 _ => {}
//!             }
//!         }
//!         Ok(())
//!     }
//!
//!     fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
//!         self.0.draw(ctx, canvas);
//!         Ok(())
//!     }
//! }
//!
//! let menu = Menu(Page::new("Gems").button("play", "Play").button("quit", "Quit"));
//! ```

mod host;
mod options;
mod scores;

pub use mode13_ui::*;
pub use options::Options;
pub use scores::ScoreBoard;
