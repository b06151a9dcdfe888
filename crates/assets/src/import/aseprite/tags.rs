//! Tags, and the sprites that they make.

use super::{Aseprite, cel::MAX_TOTAL_PIXELS, chunks::Reader};
use crate::import::{Import, Part};
use mode13_formats as formats;
use mode13_formats::asset::{Animation, Asset, Cel};
use mode13_gfx::Playback;
use std::collections::{HashMap, HashSet};

/// The most frames that the sprites of one file have, with repeats written out.
const MAX_STEPS: usize = 1 << 18;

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

    /// Its frames in the order shown, and what follows them. `play` overrides all but the way
    /// that it starts.
    fn steps(&self, play: Option<Playback>) -> (impl Iterator<Item = u16>, Playback) {
        let (passes, play) = match (play, self.repeat) {
            (Some(play), _) => (1, play),
            (None, 0) if self.ping_pong => (1, Playback::PingPong),
            (None, 0) => (1, Playback::Forward),
            (None, passes) => (passes, Playback::Once),
        };
        let steps = (0..passes).flat_map(move |pass| {
            let backwards = self.reverse != (self.ping_pong && pass % 2 == 1);
            // The frame at which it turns shows once.
            let turned = self.ping_pong && pass > 0 && self.first != self.last;
            (turned.into()..=self.last - self.first).map(move |step| match backwards {
                true => self.last - step,
                false => self.first + step,
            })
        });
        (steps, play)
    }
}

/// A sprite for each tag, or just one if there are none or `only_tag` names one. The error is a
/// cause.
pub fn sprites(
    file: Aseprite,
    only_tag: Option<&str>,
    play: Option<Playback>,
) -> Result<Import, String> {
    let mut tags = named_apart(file.tags);
    let suffixed = only_tag.is_none() && !tags.is_empty();
    if let Some(name) = only_tag {
        tags = vec![find(&tags, name)?.clone()];
    } else if tags.is_empty() {
        let last = (file.frames.len() - 1) as u16;
        tags.push(Tag {
            last,
            ..Tag::default()
        });
    }
    let size = (file.width, file.height);
    let most = MAX_STEPS.min(MAX_TOTAL_PIXELS / (usize::from(size.0) * usize::from(size.1)));
    let (mut left, mut shown, mut plans) = (most, vec![false; file.frames.len()], Vec::new());
    for tag in &tags {
        let (steps, play) = tag.steps(play);
        let steps: Vec<_> = steps.take(left + 1).map(usize::from).collect();
        left = left.checked_sub(steps.len()).ok_or_else(|| {
            let name = &tag.name;
            format!("tag \"{name}\" takes the total above the limit of {most} frames of this size")
        })?;
        steps.iter().for_each(|&frame| shown[frame] = true);
        plans.push((suffixed.then(|| tag.name.clone()), steps, play));
    }
    let frames = file.frames.into_iter().enumerate();
    let (pictures, times): (Vec<_>, Vec<_>) = frames
        .filter(|&(number, _)| shown[number])
        .map(|(number, (picture, ms))| (picture, (number, ms)))
        .unzip();
    Ok(Import::new(pictures, move |bitmaps| {
        let cels = times.into_iter().zip(&bitmaps);
        let cels: HashMap<_, _> = cels
            .map(|((number, ms), bitmap)| (number, Cel::trimmed(bitmap, ms)))
            .collect();
        let parts = plans.into_iter().map(|(suffix, steps, play)| Part {
            suffix,
            ..Part::from(Asset::Sprite(Animation {
                frames: steps.iter().map(|number| cels[number].clone()).collect(),
                play,
                size: Some(size),
            }))
        });
        Ok(parts.collect())
    }))
}

/// Numbers the tags whose names an earlier one has in any letter case.
fn named_apart(mut tags: Vec<Tag>) -> Vec<Tag> {
    let key = |name: &str| name.trim().to_lowercase();
    let mut taken: HashSet<_> = tags.iter().map(|tag| key(&tag.name)).collect();
    let mut counts = HashMap::new();
    for tag in &mut tags {
        let name = tag.name.trim().to_owned();
        let count = counts.entry(key(&name)).or_insert(0);
        *count += 1;
        tag.name = name.clone();
        if *count > 1 || name.is_empty() {
            while !taken.insert(key(&format!("{name} {count}"))) {
                *count += 1;
            }
            tag.name = format!("{name} {count}").trim().into();
        }
    }
    tags
}

fn find<'a>(tags: &'a [Tag], name: &str) -> Result<&'a Tag, String> {
    let wanted = name.trim().to_lowercase();
    let found = tags.iter().find(|tag| tag.name.to_lowercase() == wanted);
    found.ok_or_else(|| {
        let names: Vec<_> = tags.iter().map(|tag| format!("\"{}\"", tag.name)).collect();
        match names.is_empty() {
            true => format!("there is no tag \"{name}\": the file has no tags"),
            false => format!("there is no tag \"{name}\", only {}", names.join(", ")),
        }
    })
}
