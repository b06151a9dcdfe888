//! The sprites that a file's tags and slices make.

use super::{Animated, Slice, Tag, cel::MAX_TOTAL_PIXELS, tags::Timeline};
use crate::import::{Import, Part};
use mode13_formats::asset::{Animation, Asset, Cel};
use mode13_gfx::Playback;
use std::collections::{HashMap, HashSet};

/// The most frames that the sprites of one file have, with repeats written out.
const MAX_STEPS: usize = 1 << 18;

/// What an entry of the manifest asks of a file.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The only tag to take.
    pub tag: Option<&'a str>,
    /// The slice to cut every sprite to.
    pub slice: Option<&'a str>,
    pub play: Option<Playback>,
}

/// A sprite for each tag, or one if there are none, and one for each slice. The error is a cause.
pub fn sprites(file: Animated, options: Options) -> Result<Import, String> {
    let (mut tags, mut slices) = (file.tags, file.slices);
    name_apart(tags.iter_mut().map(|tag| &mut tag.name).collect());
    name_apart(slices.iter_mut().map(|slice| &mut slice.name).collect());
    let only_tag = options
        .tag
        .map(|name| find("tag", name, &tags, |tag| &tag.name));
    let only_slice = options
        .slice
        .map(|name| find("slice", name, &slices, |slice| &slice.name));
    let (only_tag, only_slice) = (only_tag.transpose()?, only_slice.transpose()?);

    // Each is a suffix, a tag or else every frame, and a slice or else the canvas.
    let mut wanted: Vec<(Option<String>, Option<usize>, Option<usize>)> = Vec::new();
    if only_tag.is_some() || tags.is_empty() {
        wanted.push((None, only_tag, only_slice));
    } else {
        let named = |(at, tag): (usize, &Tag)| (Some(tag.name.clone()), Some(at), only_slice);
        wanted.extend(tags.iter().enumerate().map(named));
    }
    if only_tag.or(only_slice).is_none() {
        let named = |(at, slice): (usize, &Slice)| (Some(slice.name.clone()), None, Some(at));
        wanted.extend(slices.iter().enumerate().map(named));
        name_apart(wanted.iter_mut().flat_map(|(suffix, ..)| suffix).collect());
    }

    let size = (file.width, file.height);
    let too_many = || {
        format!(
            "its sprites are above the limit of {MAX_STEPS} frames or {MAX_TOTAL_PIXELS} pixels in all"
        )
    };
    let timeline = Timeline::new(&tags);
    let (mut steps_left, mut pixels_left) = (MAX_STEPS, MAX_TOTAL_PIXELS);
    let (mut shown, mut plans) = (vec![false; file.frames.len()], Vec::new());
    for (suffix, tag, slice) in wanted {
        let (steps, play) = match tag {
            Some(tag) => timeline
                .steps(tag, options.play, steps_left)
                .ok_or_else(too_many)?,
            None => match file.passes.filter(|_| options.play.is_none()) {
                Some(passes) => (
                    (0..passes).flat_map(|_| 0..shown.len()).collect(),
                    Playback::Once,
                ),
                None => ((0..shown.len()).collect(), options.play.unwrap_or_default()),
            },
        };
        steps_left = steps_left.checked_sub(steps.len()).ok_or_else(too_many)?;
        for &frame in &steps {
            let whole = usize::from(size.0) * usize::from(size.1);
            let pixels = slice.map_or(whole, |at| slices[at].pixels(frame, size));
            pixels_left = pixels_left.checked_sub(pixels).ok_or_else(too_many)?;
            shown[frame] = true;
        }
        plans.push((suffix, steps, play, slice));
    }
    let frames = file.frames.into_iter().enumerate();
    let (pictures, times): (Vec<_>, Vec<_>) = frames
        .filter(|&(number, _)| shown[number])
        .map(|(number, (picture, ms))| (picture, (number, ms)))
        .unzip();
    Ok(Import::new(pictures, move |bitmaps| {
        let frames = times.into_iter().zip(&bitmaps);
        let frames: HashMap<_, _> = frames
            .map(|((number, ms), bitmap)| (number, (bitmap, Cel::trimmed(bitmap, ms))))
            .collect();
        let parts = plans.into_iter().map(|(suffix, steps, play, slice)| {
            let slice = slice.map(|at| &slices[at]);
            let cel = |number: usize| {
                let (canvas, whole) = &frames[&number];
                slice.map_or_else(
                    || whole.clone(),
                    |slice| slice.cut(number, canvas, whole.duration_ms),
                )
            };
            let sprite = Animation {
                frames: steps.into_iter().map(cel).collect(),
                play,
                size: slice.map_or(Some(size), Slice::size),
                center: slice.and_then(Slice::center),
            };
            Part {
                suffix,
                ..Asset::Sprite(sprite).into()
            }
        });
        Ok(parts.collect())
    }))
}

/// Numbers the names that an earlier one has in any letter case.
fn name_apart(names: Vec<&mut String>) {
    let key = |name: &str| name.trim().to_lowercase();
    let mut taken: HashSet<_> = names.iter().map(|name| key(name)).collect();
    let mut counts = HashMap::new();
    for name in names {
        *name = name.trim().into();
        let count = counts.entry(key(name)).or_insert(0);
        *count += 1;
        if *count > 1 || name.is_empty() {
            while !taken.insert(key(&format!("{name} {count}"))) {
                *count += 1;
            }
            *name = format!("{name} {count}").trim().into();
        }
    }
}

fn find<T>(what: &str, name: &str, all: &[T], name_of: fn(&T) -> &str) -> Result<usize, String> {
    let (wanted, names) = (name.trim().to_lowercase(), all.iter().map(name_of));
    let found = names.clone().position(|own| own.to_lowercase() == wanted);
    found.ok_or_else(|| {
        let names: Vec<_> = names.map(|own| format!("\"{own}\"")).collect();
        match names.is_empty() {
            true => format!("there is no {what} \"{name}\": the file has no {what}s"),
            false => format!("there is no {what} \"{name}\", only {}", names.join(", ")),
        }
    })
}
