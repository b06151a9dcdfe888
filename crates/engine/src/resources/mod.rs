//! A game's pictures, sounds and other resources, loose or packed.

mod direct;
mod files;
pub(crate) mod item;
mod loose;
mod manager;
mod name;
mod origin;
mod packed;
mod source;
mod store;

pub use files::Embedded;
pub(crate) use files::Files;
pub use manager::Resources;
pub use mode13_formats::manifest::Kind;
pub use name::{Name, NameOf, Resource};
pub(crate) use origin::Origin;
pub use packed::Pack;
