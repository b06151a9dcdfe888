//! Upright boxes that fall, slide and bounce, among each other and among tiles.
//!
//! ```
//! use {mode13_core::math::*, mode13_physics::*};
//!
//! let mut world = World::new((0, Fixed::ratio(1, 4)));
//! let floor = world.add(Body::new((0, 100), (320, 1)).fixed());
//! let hero = world.add(Body::new((20, 0), (8, 16)).moving((0, 900)));
//! world.step(Tiles::NONE);
//! assert_eq!(world[hero].position, Vec2::new(20, 84));
//! assert!(world[hero].is_blocked(Side::Bottom) && world.touches(hero, floor));
//! ```
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod alone;
mod area;
mod body;
mod boxes;
mod broad;
mod jump;
mod motion;
mod nearby;
mod path;
mod rest;
mod search;
mod sight;
mod sleep;
mod slopes;
mod tiles;
mod world;

pub use body::{Body, Side};
pub use jump::JumpTimer;
pub use path::Path;
pub use tiles::Tiles;
pub use world::{BodyId, Contact, World};
