mod built_in;
mod built_in_shapes;
mod draw;
mod glyphs;
mod layout;
mod placed;
mod style;

pub use glyphs::Font;
pub use layout::Line;
pub use placed::Placement;
