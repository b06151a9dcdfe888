//! Tags, and the order in which they show their frames.

use super::chunks::Reader;
use mode13_formats as formats;
use mode13_gfx::Playback;
use std::cmp::Reverse;

/// Each tag is compared with every other, and they may all be nested.
pub const MAX_TAGS: usize = 1024;

/// A named run of frames.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tag {
    pub name: String,
    /// Counted from 0.
    pub first: u16,
    pub last: u16,
    /// Whether it starts at the last frame.
    pub reverse: bool,
    pub ping_pong: bool,
    /// How many passes it makes, each way counting as one. 0 is for ever.
    pub repeat: u16,
}

impl Tag {
    pub(super) fn read_all(mut chunk: Reader, frames: u16) -> formats::Result<Vec<Self>> {
        let count = chunk.word()?;
        chunk.bytes(8)?;
        let tags = (0..count).map(|_| {
            // Deleting frames can leave a tag that reaches past the end.
            let (first, last) = (chunk.word()?, chunk.word()?.min(frames - 1));
            let (direction, repeat) = (chunk.byte()?, chunk.word()?);
            chunk.bytes(10)?;
            Ok(Self {
                name: chunk.string()?,
                first: first.min(last),
                last,
                reverse: matches!(direction, 1 | 3),
                ping_pong: matches!(direction, 2 | 3),
                repeat,
            })
        });
        tags.collect()
    }

    /// Whether `other` has some of its frames, and no others. Tags of the same frames are two ways
    /// to play them.
    fn holds(&self, other: &Self) -> bool {
        let (own, other) = ((self.first, self.last), (other.first, other.last));
        own.0 <= other.0 && other.1 <= own.1 && own != other
    }

    /// How many passes it makes inside another tag, where it cannot go on for ever.
    fn passes(&self) -> u16 {
        match self.repeat {
            0 => 1 + u16::from(self.ping_pong),
            passes => passes,
        }
    }
}

/// Tags, with those that are directly inside each.
pub struct Timeline<'a> {
    tags: &'a [Tag],
    inner: Vec<Vec<usize>>,
}

impl<'a> Timeline<'a> {
    pub fn new(tags: &'a [Tag]) -> Self {
        let mut order: Vec<_> = (0..tags.len()).collect();
        order.sort_by_key(|&at| (tags[at].first, Reverse(tags[at].last)));
        let inside = |outer: &Tag| {
            let mut inner = order.clone();
            inner.retain(|&at| outer.holds(&tags[at]));
            inner.dedup_by(|later, earlier| tags[*later].last <= tags[*earlier].last);
            inner
        };
        let inner = tags.iter().map(inside).collect();
        Self { tags, inner }
    }

    /// A tag's frames in the order shown, and what follows them; `None` if they are more than
    /// `most`. `play` overrides all but the way that it starts.
    pub fn steps(
        &self,
        at: usize,
        play: Option<Playback>,
        most: usize,
    ) -> Option<(Vec<usize>, Playback)> {
        let tag = &self.tags[at];
        let (passes, play) = match (play, tag.repeat) {
            (Some(play), _) => (1, play),
            (None, 0) if tag.ping_pong && self.inner[at].is_empty() => (1, Playback::PingPong),
            // With tags inside it, the way back need not mirror the way there.
            (None, 0) => (tag.passes(), Playback::Forward),
            (None, passes) => (passes, Playback::Once),
        };
        let mut steps = Vec::new();
        self.write(at, passes, false, most, &mut steps)?;
        if play == Playback::Forward && passes > 1 && steps.first() == steps.last() {
            steps.pop();
        }
        Some((steps, play))
    }

    fn write(
        &self,
        at: usize,
        passes: u16,
        is_turned: bool,
        most: usize,
        steps: &mut Vec<usize>,
    ) -> Option<()> {
        let tag = &self.tags[at];
        for pass in 0..passes {
            let backwards = is_turned ^ tag.reverse ^ (tag.ping_pong && pass % 2 == 1);
            // Places count the way that this pass goes.
            let place = |frame: u16| {
                if backwards {
                    tag.last - frame
                } else {
                    frame - tag.first
                }
            };
            let frame = |place: usize| match backwards {
                true => usize::from(tag.last) - place,
                false => usize::from(tag.first) + place,
            };
            let (start, mut next, inner) = (steps.len(), 0, &self.inner[at]);
            for count in 0..inner.len() {
                let child = inner[if backwards {
                    inner.len() - 1 - count
                } else {
                    count
                }];
                let own = &self.tags[child];
                let [one, other] = [own.first, own.last].map(place).map(usize::from);
                steps.extend((next..one.min(other)).map(frame));
                self.write(child, own.passes(), backwards, most, steps)?;
                next = one.max(other) + 1;
            }
            steps.extend((next..=usize::from(tag.last - tag.first)).map(frame));
            // The frame at which it turns shows once.
            if tag.ping_pong
                && pass > 0
                && tag.first != tag.last
                && steps[start] == steps[start - 1]
            {
                steps.remove(start);
            }
            if steps.len() > most {
                return None;
            }
        }
        Some(())
    }
}
