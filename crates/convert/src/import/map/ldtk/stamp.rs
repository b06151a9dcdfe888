//! Draws parts of pictures as LDtk does: scaled with no smoothing, and one over another.

use crate::Result;
use crate::import::map::place::{Budget, Place};
use crate::picture::{Picture, over};
use mode13_gfx::{Flip, Rect, map::scaled};

/// Left, top, width and height.
pub type Area = [f64; 4];

#[derive(Clone, Copy)]
pub struct Stamp<'a> {
    pub picture: &'a Picture,
    pub from: Area,
    pub to: Area,
    pub flip: Flip,
    pub alpha: u8,
}

impl<'a> Stamp<'a> {
    pub fn new(picture: &'a Picture, from: Area, to: Area) -> Self {
        Self {
            picture,
            from,
            to,
            flip: Flip::NONE,
            alpha: u8::MAX,
        }
    }
}

/// The pixels whose middles are in an area.
pub fn pixels_of([x, y, width, height]: Area) -> Rect {
    let edge = |at: f64| (at - 0.5).ceil().clamp(-1e8, 1e8) as i32;
    Rect::new(
        edge(x),
        edge(y),
        edge(x + width) - edge(x),
        edge(y + height) - edge(y),
    )
}

/// What `stamps` show within `area`.
pub fn render<'a>(
    area: Rect,
    stamps: impl IntoIterator<Item = Stamp<'a>>,
    budget: &mut Budget,
    place: &Place,
) -> Result<Picture> {
    let size = Picture::checked_size(area.width.max(1) as u32, area.height.max(1) as u32);
    let (width, height) = size.map_err(|cause| place.error(format!("a picture of {cause}")))?;
    let mut pixels = vec![[0; 4]; usize::from(width) * usize::from(height)];
    for Stamp {
        picture,
        from,
        to,
        flip,
        alpha,
    } in stamps
    {
        let part = pixels_of(to).intersection(area).unwrap_or_default();
        // The work counts too, though most of what is drawn here is dropped again.
        budget.spend(1 + part.width as usize * part.height as usize / 16, place)?;
        let source = |pixel: i32, axis: usize, flipped: Flip| {
            let along = (f64::from(pixel) + 0.5 - to[axis]) / to[axis + 2];
            let along = if flip.contains(flipped) {
                1.0 - along
            } else {
                along
            };
            (from[axis] + along.clamp(0.0, 0.999_999) * from[axis + 2]).floor() as i32
        };
        for y in part.y..part.bottom() {
            let (row, from_y) = (
                (y - area.y) as usize * usize::from(width),
                source(y, 1, Flip::Y),
            );
            for x in part.x..part.right() {
                let mut color = picture.at(source(x, 0, Flip::X), from_y);
                color[3] = scaled(color[3], alpha);
                let pixel = &mut pixels[row + (x - area.x) as usize];
                *pixel = if color[3] == u8::MAX {
                    color
                } else {
                    over(color, *pixel)
                };
            }
        }
    }
    Ok(Picture::from_rgba(width, height, pixels))
}
