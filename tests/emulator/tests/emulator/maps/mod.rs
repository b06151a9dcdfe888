//! Tiled maps, from their files to the screen.

mod faults;
mod playing;
mod rasterizer;
mod support;
mod walls;
