mod content;
mod map;
mod paint;

pub use content::{Content, Preview};
pub use map::{paint_map, placed};
pub use paint::PANE;
