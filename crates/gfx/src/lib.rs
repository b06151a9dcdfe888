//! Software drawing for 256-colour games. Nothing here touches hardware.
//!
//! Pixels are indices into a [`Palette`]. Games draw [`Image`]s, [`Sprite`]s and text on a
//! [`Surface`], and every draw is clipped, whatever its coordinates.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod built_in_font;
mod font;
mod geometry;
mod image;
mod palette;
mod sprite;
mod surface;

pub use font::Font;
pub use geometry::{Point, Rect};
pub use image::{Image, TRANSPARENT};
pub use palette::{Palette, Rgb};
pub use sprite::{Frame, Playback, Sprite};
pub use surface::Surface;
