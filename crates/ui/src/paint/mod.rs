pub mod cells;
pub mod pixels;
