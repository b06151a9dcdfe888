//! The video card: mode 13h, Mode X, VESA and text modes, the palette and vertical retrace.

mod card;
mod dac;
mod error;
mod mode;
mod probe;
mod registers;
mod retrace;
mod screen;
mod vesa;

pub use card::{Found, HEIGHT, Vga, WIDTH};
pub use error::Error;
pub use mode::BLANK_CELL;
pub use mode13_core::{Mode, video::Vsync};
pub use retrace::Sender;
pub use vesa::VesaPage;
