//! Maps, from their files to the screen.

mod depth;
mod faults;
mod json;
mod ldtk;
mod orientations;
mod playing;
mod rasterizer;
mod support;
mod walls;
