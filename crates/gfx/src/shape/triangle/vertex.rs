use mode13_core::math::{Fixed, Vec2};

/// Anything nearer counts as this far away.
pub const NEAREST: Fixed = Fixed(1 << 12);

/// A corner of a triangle or a face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vertex {
    /// To the right.
    pub x: Fixed,
    /// Down.
    pub y: Fixed,
    /// The distance ahead of the eye, for perspective and for a depth buffer.
    pub z: Fixed,
    /// Its place on the texture, in the texture's pixels.
    pub uv: Vec2,
    /// How far it is along a ramp or through a set of lights, from 0 to 255.
    pub shade: u8,
}

impl Vertex {
    /// A corner from whole or fixed-point numbers. A flat picture may give any `z`.
    #[inline]
    pub fn new(x: impl Into<Fixed>, y: impl Into<Fixed>, z: impl Into<Fixed>) -> Self {
        Self {
            x: x.into(),
            y: y.into(),
            z: z.into(),
            ..Self::default()
        }
    }

    /// Sets its place on the texture. The far corner of a 64x64 texture is 64, 64.
    #[must_use]
    #[inline]
    pub fn with_uv(mut self, u: impl Into<Fixed>, v: impl Into<Fixed>) -> Self {
        self.uv = Vec2::new(u, v);
        self
    }

    /// Sets its shade.
    #[must_use]
    #[inline]
    pub fn with_shade(mut self, shade: u8) -> Self {
        self.shade = shade;
        self
    }

    #[inline(always)]
    pub(super) fn distance(&self) -> u32 {
        self.z.0.max(NEAREST.0) as u32
    }
}
