use alloc::{boxed::Box, vec::Vec};

use crate::{Flip, Image, Point, Pose, Rect, Surface};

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

impl Frame {
    fn bounds(&self) -> Rect {
        self.image.at(self.offset).bounds()
    }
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
    /// One pass through the animation: when each step ends, and its frame.
    steps: Box<[(u32, usize)]>,
    /// The step that shows at each multiple of `1 << mark_shift` ms, from which a search is short.
    marks: Box<[usize]>,
    mark_shift: u32,
    /// Twice the point about which frames flip, as it may be the middle of a pixel.
    pivot: Point,
    /// What repeats in a [`NinePatch`](crate::NinePatch), counted from its position.
    pub center: Option<Rect>,
}

impl Sprite {
    /// An animation of `frames`; `None` if there are none.
    pub fn new(frames: Vec<Frame>, playback: Playback) -> Option<Self> {
        let first = frames.first()?.bounds();
        let turn = match playback {
            Playback::PingPong => frames.len() - 1,
            Playback::Forward | Playback::Once => 0,
        };
        let mut cycle_ms = 0_u32;
        let steps = (0..frames.len()).chain((1..turn).rev()).map(|index| {
            cycle_ms = cycle_ms.saturating_add(frames[index].duration_ms);
            (cycle_ms, index)
        });
        let steps: Box<[_]> = steps.collect();
        let mark_shift = (cycle_ms as usize / steps.len() / 2).max(1).ilog2();
        let marks = (0..cycle_ms).step_by(1 << mark_shift);
        let marks = marks.map(|ms| steps.partition_point(|&(end_ms, _)| end_ms <= ms));
        let sprite = Self {
            marks: marks.collect(),
            mark_shift,
            steps,
            frames,
            playback,
            cycle_ms,
            pivot: Point::default(),
            center: None,
        };
        Some(sprite.flipping_in(first))
    }

    /// Makes the sprite flip about the middle of `area`, which counts from its position.
    ///
    /// The default is the first frame's area, so a sprite turns round where it stands.
    /// `Rect::default()` flips it about its position.
    #[must_use]
    pub fn flipping_in(mut self, area: Rect) -> Self {
        self.pivot = area.origin() + Point::new(area.right(), area.bottom());
        self
    }

    /// An animation of `images` that each show for `duration_ms`; `None` if there are none.
    pub fn evenly(
        images: impl IntoIterator<Item = Image>,
        duration_ms: u32,
        playback: Playback,
    ) -> Option<Self> {
        let offset = Point::default();
        let frames = images.into_iter().map(|image| Frame {
            image,
            offset,
            duration_ms,
        });
        Self::new(frames.collect(), playback)
    }

    /// The frames; at least one.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The smallest area that holds every frame of a sprite drawn at 0, 0 with no flip.
    pub fn bounds(&self) -> Rect {
        let areas = self.frames.iter().map(Frame::bounds);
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
    #[inline]
    pub fn frame_at(&self, elapsed_ms: u32) -> &Frame {
        &self.frames[self.index_at(elapsed_ms)]
    }

    /// The number of the frame that shows `elapsed_ms` after the animation began.
    #[inline]
    pub fn index_at(&self, mut elapsed_ms: u32) -> usize {
        if elapsed_ms >= self.cycle_ms {
            match (self.playback, self.cycle_ms) {
                (Playback::Once, _) => return self.frames.len() - 1,
                (_, 0) => return 0,
                (_, cycle_ms) => elapsed_ms %= cycle_ms,
            }
        }
        let mut step = self.marks[(elapsed_ms >> self.mark_shift) as usize];
        while self.steps[step].0 <= elapsed_ms {
            step += 1;
        }
        self.steps[step].1
    }

    /// What shows `elapsed_ms` after the animation began, and where. A flip moves the frame's offset
    /// too: see [`flipping_in`](Self::flipping_in).
    #[inline]
    pub fn pose(&self, at: impl Into<Point>, elapsed_ms: u32, flip: Flip) -> Pose<'_> {
        let frame = self.frame_at(elapsed_ms);
        let (image, pivot) = (frame.image.flipped(flip), self.pivot);
        let mut offset = frame.offset;
        if flip.contains(Flip::DIAGONAL) {
            let skew = pivot.x.saturating_sub(pivot.y) / 2;
            offset = Point::new(offset.y, offset.x) + Point::new(skew, -skew);
        }
        if flip.contains(Flip::X) {
            offset.x = pivot
                .x
                .saturating_sub(offset.x.saturating_add(image.width()));
        }
        if flip.contains(Flip::Y) {
            offset.y = pivot
                .y
                .saturating_sub(offset.y.saturating_add(image.height()));
        }
        image.at(at.into() + offset)
    }
}

impl Surface {
    /// Draws a sprite as it looks `elapsed_ms` after its animation began.
    #[inline]
    pub fn draw_sprite(&mut self, sprite: &Sprite, at: impl Into<Point>, elapsed_ms: u32) {
        self.draw_pose(sprite.pose(at, elapsed_ms, Flip::NONE));
    }

    /// Draws a pose, such as a flipped one from [`Sprite::pose`].
    #[inline]
    pub fn draw_pose(&mut self, pose: Pose) {
        self.draw(pose.image, pose.corner);
    }
}
