use crate::{Lights, Texture};

/// What a triangle is filled with.
#[derive(Clone, Copy, Debug)]
pub struct Paint<'a> {
    pub(super) fill: Fill<'a>,
    pub(super) lights: Option<&'a Lights>,
    pub(super) is_one_sided: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Fill<'a> {
    Flat(u8),
    Ramp(u8, u8),
    Affine(Texture<'a>),
    Perspective(Texture<'a>),
}

impl<'a> Paint<'a> {
    #[inline]
    fn of(fill: Fill<'a>) -> Self {
        Self {
            fill,
            lights: None,
            is_one_sided: false,
        }
    }

    /// One colour.
    #[inline]
    pub fn flat(color: u8) -> Self {
        Self::of(Fill::Flat(color))
    }

    /// Gouraud shading along the palette, from pixel `first` at shade 0 to `last` at shade 255.
    #[inline]
    pub fn ramp(first: u8, last: u8) -> Self {
        Self::of(Fill::Ramp(first, last))
    }

    /// A texture that is spread evenly over the screen. It is faster than
    /// [`perspective`](Self::perspective), but bends on a large face that leans away.
    #[inline]
    pub fn affine(texture: impl Into<Texture<'a>>) -> Self {
        Self::of(Fill::Affine(texture.into()))
    }

    /// A texture in perspective. That is worked out at every 16th pixel of a row, or at every 32nd
    /// or 64th where no pixel then strays by more than half its width.
    #[inline]
    pub fn perspective(texture: impl Into<Texture<'a>>) -> Self {
        Self::of(Fill::Perspective(texture.into()))
    }

    /// Adds Gouraud shading: each pixel goes through the table for its shade, which runs smoothly
    /// between those of the corners.
    #[must_use]
    #[inline]
    pub fn shaded(mut self, lights: &'a Lights) -> Self {
        self.lights = Some(lights);
        self
    }

    /// Draws a triangle only if its corners go clockwise on the screen, which leaves out the back
    /// of a solid.
    #[must_use]
    #[inline]
    pub fn one_sided(mut self) -> Self {
        self.is_one_sided = true;
        self
    }
}
