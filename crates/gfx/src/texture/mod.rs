//! Drawing an image's pixels along columns and rows of the screen.

pub(crate) mod column;
pub(crate) mod kernel;
pub(crate) mod ray;
pub(crate) mod raycaster;
pub(crate) mod span;

use crate::Image;
use kernel::Light;

/// An image, and how columns, spans and triangles show it. It repeats in both directions.
///
/// It costs nothing to make, and a plain `&Image` will do in its place.
#[derive(Clone, Copy, Debug)]
pub struct Texture<'a> {
    pub(crate) image: &'a Image,
    pub(crate) light: Light<'a>,
    pub(crate) is_opaque: bool,
}

impl<'a> Texture<'a> {
    /// The image as it is, with [`TRANSPARENT`](crate::TRANSPARENT) pixels left out.
    #[inline(always)]
    pub fn new(image: &'a Image) -> Self {
        Self {
            image,
            light: None,
            is_opaque: false,
        }
    }

    /// Replaces each colour that is drawn by its entry in `table`, such as one of
    /// [`Lights`](crate::Lights).
    #[must_use]
    #[inline(always)]
    pub fn lit(mut self, table: &'a [u8; 256]) -> Self {
        self.light = Some(table);
        self
    }

    /// Draws colour 0 like any other.
    #[must_use]
    #[inline(always)]
    pub fn opaque(mut self) -> Self {
        self.is_opaque = true;
        self
    }
}

impl<'a> From<&'a Image> for Texture<'a> {
    #[inline(always)]
    fn from(image: &'a Image) -> Self {
        Self::new(image)
    }
}

/// A coordinate, brought into `0..period`, which is not empty.
#[inline(always)]
fn wrap(value: i64, period: u32) -> u32 {
    if (value as u64) < u64::from(period) {
        return value as u32;
    }
    // Wide division is slow on a 386.
    match (i32::try_from(value), i32::try_from(period)) {
        (Ok(value), Ok(period @ 1..)) => value.rem_euclid(period) as u32,
        _ => value.rem_euclid(period.into()) as u32,
    }
}

/// How many of the `most` places that are `step` apart from `at` come before one leaves
/// `0..period`. The first is inside.
#[inline(always)]
fn steps_inside(at: u32, step: i32, period: u32, most: u32) -> u32 {
    let room = if step < 0 { at } else { period - 1 - at };
    match (most - 1).checked_mul(step.unsigned_abs()) {
        Some(distance) if distance <= room => most,
        _ => room / step.unsigned_abs() + 1,
    }
}
