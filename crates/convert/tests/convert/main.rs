//! From files to a pack.

mod building;
mod fonts;
mod pictures;
mod project;
mod sounds;
