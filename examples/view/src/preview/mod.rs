mod content;
mod map;
mod paint;

pub use content::{Content, Preview};
pub use map::{first_corner, paint_map, placed};
pub use paint::PANE;
