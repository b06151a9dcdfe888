use super::bitmap::Bitmap;
use crate::error::Result;
use crate::{manifest, wire};
use alloc::vec::Vec;
use mode13_gfx::{Frame, Playback, Rect, Sprite};

/// The frames of a sprite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    /// At least one.
    pub frames: Vec<Cel>,
    /// What happens after the last.
    pub play: Playback,
    /// The width and height of the box that it flips in. By default that is the first frame.
    pub size: Option<(u16, u16)>,
    /// The centre of a nine-patch, from its position.
    pub center: Option<Rect>,
}

/// One frame of a sprite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cel {
    /// What is drawn.
    pub bitmap: Bitmap,
    /// How far right of the sprite's position, and how far below.
    pub offset: (i32, i32),
    /// How long it shows.
    pub duration_ms: u32,
}

wire!(struct Animation { frames, play, size, center } if |sprite| !sprite.frames.is_empty());
wire!(struct Cel { bitmap, offset, duration_ms });
wire!(enum Playback { 0 => Forward, 1 => PingPong, 2 => Once });

impl Cel {
    /// A frame that shows the same as `bitmap` does at the sprite's position, without its margins.
    pub fn trimmed(bitmap: &Bitmap, duration_ms: u32) -> Self {
        let area = bitmap.visible_area();
        Self {
            bitmap: bitmap.crop(area).unwrap_or_default(),
            offset: (area.x, area.y),
            duration_ms,
        }
    }
}

impl From<Animation> for Sprite {
    fn from(animation: Animation) -> Self {
        let mut frames = Vec::with_capacity(animation.frames.len());
        for cel in animation.frames {
            frames.push(Frame {
                image: cel.bitmap.into(),
                offset: cel.offset.into(),
                duration_ms: cel.duration_ms,
            });
        }
        let mut sprite = Self::new(frames, animation.play).expect("an animation has a frame");
        sprite.center = animation.center;
        match animation.size {
            Some((width, height)) => {
                sprite.flipping_in(Rect::new(0, 0, width.into(), height.into()))
            }
            None => sprite,
        }
    }
}

impl Animation {
    /// About what its [`Sprite`] takes of the heap.
    pub fn heap_bytes(&self) -> usize {
        let frames = self.frames.iter();
        frames
            .map(|cel| size_of::<Frame>() + cel.bitmap.pixels.len())
            .sum()
    }

    /// Cuts the frames that a manifest gives out of their sheet. An error's line is the manifest's.
    pub fn cut(sprite: &manifest::Sprite, sheet: Bitmap<&[u8]>) -> Result<Self> {
        let frames = sprite.frames_on([sheet.width, sheet.height], &|area| sheet.is_clear(area))?;
        let bitmaps = sheet.cut(frames.iter().map(|frame| (frame.area, frame.line)), "frame")?;
        // Rounding where each frame ends, not its length, keeps the whole as long as it was written.
        let total_ms = u64::from(sprite.duration_micros.div_ceil(1000));
        let share_ends = |count: u64| (total_ms * count / frames.len() as u64) as u32;
        let cels = bitmaps.into_iter().zip(frames.iter()).zip(0..);
        let cels = cels.map(|((bitmap, frame), index)| Cel {
            bitmap,
            offset: (frame.offset_x.into(), frame.offset_y.into()),
            duration_ms: match frame.duration_micros {
                Some(micros) => micros.div_ceil(1000),
                None => share_ends(index + 1) - share_ends(index),
            },
        });
        Ok(Self {
            frames: cels.collect(),
            play: sprite.play.unwrap_or_default(),
            size: sprite.width.zip(sprite.height),
            center: None,
        })
    }
}
