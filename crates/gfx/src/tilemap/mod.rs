//! Worlds made of tiles. Drawing one costs what is in view, however large it is.

mod axis;
mod camera;
mod draw;
mod layer;
mod tileset;
mod world;

pub use camera::Camera;
pub use layer::Layer;
pub use mode13_core::Grid;
pub use tileset::{Tile, Tileset};
pub use world::Tilemap;
