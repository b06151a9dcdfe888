//! Slices: named parts of the canvas, which may move from frame to frame.

use super::chunks::Reader;
use mode13_formats::Result;
use mode13_formats::asset::{Bitmap, Cel};
use mode13_gfx::Rect;

#[derive(Clone, Debug, Default)]
pub struct Slice {
    pub name: String,
    /// In the order of their frames.
    keys: Vec<Key>,
}

/// Where a slice is from one frame on.
#[derive(Clone, Copy, Debug)]
struct Key {
    frame: usize,
    /// Empty while the slice is hidden.
    area: Rect,
    /// From the area's corner.
    pivot: Option<(i32, i32)>,
    /// Of a nine-patch, likewise.
    center: Option<Rect>,
}

impl Slice {
    pub(super) fn read(mut chunk: Reader) -> Result<Self> {
        const HAS_CENTER: u32 = 1;
        const HAS_PIVOT: u32 = 2;
        let (count, flags) = (chunk.dword()?, chunk.dword()?);
        chunk.bytes(4)?;
        let name = chunk.string()?;
        let keys = (0..count).map(|_| {
            let frame = chunk.dword()? as usize;
            let ((x, y), (width, height)) = (pair(&mut chunk)?, pair(&mut chunk)?);
            let mut center = None;
            if flags & HAS_CENTER != 0 {
                let ((x, y), (width, height)) = (pair(&mut chunk)?, pair(&mut chunk)?);
                center = Some(Rect::new(x, y, width, height));
            }
            Ok(Key {
                frame,
                center,
                area: Rect::new(x, y, width.max(0), height.max(0)),
                pivot: (flags & HAS_PIVOT != 0)
                    .then(|| pair(&mut chunk))
                    .transpose()?,
            })
        });
        let mut keys = keys.collect::<Result<Vec<_>>>()?;
        keys.sort_by_key(|key| key.frame);
        Ok(Self { name, keys })
    }

    /// The size of the box that it flips in. One of no size flips about the pivot.
    pub(super) fn size(&self) -> Option<(u16, u16)> {
        let key = self.keys.first()?;
        Some(match key.pivot {
            Some(_) => (0, 0),
            None => (key.area.width as u16, key.area.height as u16),
        })
    }

    /// Its first nine-patch centre, from the sprite's position.
    pub(super) fn center(&self) -> Option<Rect> {
        let key = self.keys.first()?;
        let (center, (x, y)) = (key.center?, key.pivot.unwrap_or_default());
        Some(Rect::new(
            center.x - x,
            center.y - y,
            center.width,
            center.height,
        ))
    }

    /// How many pixels it has of a frame.
    pub(super) fn pixels(&self, frame: usize, canvas: (u16, u16)) -> usize {
        let area = self.key(frame).map(|key| key.within(canvas));
        area.map_or(0, |area| area.width as usize * area.height as usize)
    }

    /// Its part of a frame, with the pivot or else the corner at the sprite's position.
    pub(super) fn cut(&self, frame: usize, canvas: &Bitmap, duration_ms: u32) -> Cel {
        let part = self.key(frame).and_then(|key| {
            let (area, (x, y)) = (
                key.within((canvas.width, canvas.height)),
                key.pivot.unwrap_or_default(),
            );
            Some((
                canvas.crop(area)?,
                (area.x - key.area.x - x, area.y - key.area.y - y),
            ))
        });
        let (bitmap, offset) = part.unwrap_or_default();
        Cel {
            bitmap,
            offset,
            duration_ms,
        }
    }

    fn key(&self, frame: usize) -> Option<&Key> {
        self.keys[..self.keys.partition_point(|key| key.frame <= frame)].last()
    }
}

impl Key {
    fn within(&self, (width, height): (u16, u16)) -> Rect {
        let canvas = Rect::new(0, 0, width.into(), height.into());
        self.area.intersection(canvas).unwrap_or_default()
    }
}

fn pair(chunk: &mut Reader) -> Result<(i32, i32)> {
    let pair = (chunk.dword()? as i32, chunk.dword()? as i32);
    match pair.0.unsigned_abs().max(pair.1.unsigned_abs()) {
        ..=0xFFFF => Ok(pair),
        _ => Err(chunk.error("a slice reaches further than 65535 pixels")),
    }
}
