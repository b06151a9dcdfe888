//! Levels made in Tiled or LDtk: layers of tiles, pictures and objects, and what is solid.
//!
//! ```
//! # use mode13_gfx::{Camera, Point, Surface, map::Map};
//! fn start(cave: &Map) -> (Map, Vec<Point>) {
//!     let mut map = cave.clone();
//!     let coins = map.take_objects("coin");
//!     (map, coins.iter().map(|coin| coin.position()).collect())
//! }
//!
//! fn draw(map: &Map, canvas: &mut Surface, camera: &Camera, now_ms: u32) {
//!     let front = map.layer_index("front").unwrap_or(map.layers.len());
//!     map.draw_layers(canvas, ..front, camera, now_ms);
//!     // The actors go here.
//!     map.draw_layers(canvas, front.., camera, now_ms);
//! }
//! ```

mod depth;
mod draw;
mod effects;
mod lattice;
mod layer;
mod level;
mod object;
mod properties;
mod shapes;
mod tiles;

#[doc(hidden)]
pub use effects::{StoredEffects, scaled, tinted};
#[doc(hidden)]
pub use lattice::{Lattice, Numbering};
pub use layer::{FlagRule, Layer, UNTINTED};
pub use level::{Art, Extras, Map, StoredMap};
pub use object::{Object, Shape};
pub use properties::{Properties, Value};
#[doc(hidden)]
pub use shapes::{BoxNode, StoredShapes};
pub use tiles::{TileInfo, TileSource, Tiles};
