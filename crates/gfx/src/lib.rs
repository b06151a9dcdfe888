//! Software drawing for 256-colour games. Nothing here touches hardware.
//!
//! Pixels are indices into a [`Palette`]. Games draw [`Image`]s, [`Sprite`]s and text on a
//! [`Surface`], and every draw is clipped, whatever its coordinates.
#![no_std]

extern crate alloc;

mod animator;
mod blend;
mod blit;
mod cells;
mod code;
mod collision;
#[cfg(feature = "embedded-graphics")]
mod embedded;
mod flip;
mod font;
mod image;
mod kernel;
mod lights;
mod line;
pub mod map;
mod nearest;
mod nine_patch;
mod palette;
mod particles;
mod parts;
mod present;
mod rotate;
mod rows;
mod scale;
mod shape;
mod side;
mod spans;
mod sprite;
mod surface;
mod texture;
mod tilemap;

pub use animator::Animator;
pub use blend::BlendTable;
pub use cells::{Cell, Cells, color};
pub use code::{CODE_MEMORY_LIMIT, code_memory};
pub use collision::Pose;
#[cfg(feature = "embedded-graphics")]
pub use embedded::Indexed;
pub use flip::Flip;
pub use font::{Font, Line, Placement};
pub use image::{Image, TRANSPARENT};
pub use lights::Lights;
pub use mode13_core::{Align, Point, Rect, math::Angle};
pub use nine_patch::NinePatch;
pub use palette::{Palette, Rgb};
pub use particles::{Burst, Particles, Spark};
pub use present::{CellPresenter, Mirror, Presenter, Update};
pub use shape::triangle::{DepthBuffer, Lens, Paint, Vertex};
pub use sprite::{Frame, Playback, Sprite};
pub use surface::Surface;
pub use texture::Texture;
pub use texture::{ray::Block, ray::Hit, raycaster::Raycaster};
pub use tilemap::{Camera, Grid, Layer, Tile, Tilemap, Tileset};
