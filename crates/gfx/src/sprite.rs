use alloc::vec::Vec;

use crate::{Image, Point, Rect, Surface};

/// One picture of an animation.
#[derive(Clone, Debug)]
pub struct Frame {
    /// What is drawn.
    pub image: Image,
    /// Where the image's corner lies, from the sprite's position.
    pub offset: Point,
    /// How long the frame shows.
    pub duration_ms: u32,
}

/// The order in which a sprite's frames show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Playback {
    /// 0, 1, 2, 0, 1, 2 and so on.
    #[default]
    Forward,
    /// 0, 1, 2, 1, 0, 1 and so on.
    PingPong,
    /// 0, 1, 2, and then 2 for ever.
    Once,
}

/// An animation. It has no clock of its own, so any number of actors can share it.
#[derive(Clone, Debug)]
pub struct Sprite {
    frames: Vec<Frame>,
    playback: Playback,
    cycle_ms: u32,
}

impl Sprite {
    /// An animation of `frames`; `None` if there are none.
    pub fn new(frames: Vec<Frame>, playback: Playback) -> Option<Self> {
        let mut sprite = Self {
            frames,
            playback,
            cycle_ms: 0,
        };
        sprite.cycle_ms = sprite.one_pass().fold(0, |sum, index| {
            sprite.frames[index].duration_ms.saturating_add(sum)
        });
        (!sprite.frames.is_empty()).then_some(sprite)
    }

    /// The frames; at least one.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The smallest area that holds every frame of a sprite drawn at 0, 0.
    pub fn bounds(&self) -> Rect {
        let areas = self.frames.iter().map(|Frame { image, offset, .. }| {
            Rect::new(offset.x, offset.y, image.width(), image.height())
        });
        areas.reduce(Rect::union).unwrap_or_default()
    }

    /// The order in which the frames show.
    pub fn playback(&self) -> Playback {
        self.playback
    }

    /// The time until the animation repeats or ends.
    pub fn duration_ms(&self) -> u32 {
        self.cycle_ms
    }

    /// Whether a [`Playback::Once`] animation is over `elapsed_ms` after it began.
    pub fn is_finished(&self, elapsed_ms: u32) -> bool {
        self.playback == Playback::Once && elapsed_ms >= self.cycle_ms
    }

    /// The frame that shows `elapsed_ms` after the animation began.
    pub fn frame_at(&self, elapsed_ms: u32) -> &Frame {
        &self.frames[self.index_at(elapsed_ms)]
    }

    /// The number of the frame that shows `elapsed_ms` after the animation began.
    pub fn index_at(&self, elapsed_ms: u32) -> usize {
        if self.is_finished(elapsed_ms) {
            return self.frames.len() - 1;
        }
        let mut remaining = elapsed_ms.checked_rem(self.cycle_ms).unwrap_or(0);
        for index in self.one_pass() {
            match remaining.checked_sub(self.frames[index].duration_ms) {
                Some(later) => remaining = later,
                None => return index,
            }
        }
        0
    }

    /// The frame numbers of one pass through the animation.
    fn one_pass(&self) -> impl Iterator<Item = usize> + use<> {
        let count = self.frames.len();
        let turn = match self.playback {
            Playback::PingPong => count.saturating_sub(1),
            Playback::Forward | Playback::Once => 0,
        };
        (0..count).chain((1..turn).rev())
    }
}

impl Surface {
    /// Draws a sprite as it looks `elapsed_ms` after its animation began.
    #[inline]
    pub fn draw_sprite(&mut self, sprite: &Sprite, at: impl Into<Point>, elapsed_ms: u32) {
        let frame = sprite.frame_at(elapsed_ms);
        self.draw(&frame.image, at.into() + frame.offset);
    }
}
