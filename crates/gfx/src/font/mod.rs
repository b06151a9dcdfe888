mod built_in;
mod draw;
mod glyphs;
mod layout;
mod style;

pub use glyphs::Font;
pub use layout::Line;
