//! Triangles whose corners lie between pixels: flat, shaded or textured.

mod depth;
mod lens;
mod mapping;
mod outline;
mod paint;
mod painter;
mod vertex;

pub use depth::DepthBuffer;
pub use lens::Lens;
pub use paint::Paint;
pub use vertex::Vertex;
