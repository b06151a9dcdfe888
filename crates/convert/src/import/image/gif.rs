//! GIF, still or animated.

use super::frames::{Canvas, Disposal, Outcome, decoding};
use crate::import::aseprite::Animated;
use crate::picture::{Picture, Pixels};
use gif::{DecodeOptions, DisposalMethod, MemoryLimit, Repeat};
use mode13_formats::{self as formats, MAX_PIXELS};
use std::{io::Read, num::NonZero};

pub fn is_gif(file: &[u8]) -> bool {
    file.starts_with(b"GIF8")
}

pub fn is_animated(file: &[u8]) -> bool {
    open(file).is_ok_and(|mut gif| (0..2).all(|_| matches!(gif.next_frame_info(), Ok(Some(_)))))
}

/// It keeps its indices if it fills the picture.
pub fn first_frame(file: &[u8]) -> formats::Result<Picture> {
    decoding(file, |file| {
        let mut gif = open(file)?;
        let mut canvas = Canvas::new(gif.width().into(), gif.height().into())?;
        let own = add_frame(&mut gif, &mut canvas)?.ok_or("the file holds no picture")?;
        let fills = (own.width, own.height) == (gif.width(), gif.height());
        Ok(if fills {
            own
        } else {
            canvas.frames.remove(0).0
        })
    })
}

pub fn frames(file: &[u8]) -> formats::Result<Animated> {
    decoding(file, |file| {
        let mut gif = open(file)?;
        let mut canvas = Canvas::new(gif.width().into(), gif.height().into())?;
        while add_frame(&mut gif, &mut canvas)?.is_some() {}
        Ok(canvas.finish(match gif.repeat() {
            Repeat::Finite(repeats) => Some(u32::from(repeats) + 1),
            Repeat::Infinite => None,
        }))
    })
}

fn open<R: Read>(file: R) -> Outcome<gif::Decoder<R>> {
    let mut options = DecodeOptions::new();
    options.set_memory_limit(
        NonZero::new(MAX_PIXELS as u64).map_or(MemoryLimit::Unlimited, MemoryLimit::Bytes),
    );
    Ok(options.read_info(file)?)
}

/// Returns the frame as it is stored, or `None` after the last.
fn add_frame(gif: &mut gif::Decoder<impl Read>, canvas: &mut Canvas) -> Outcome<Option<Picture>> {
    let shared = gif.global_palette().map(<[u8]>::to_vec);
    let Some(frame) = gif.read_next_frame()? else {
        return Ok(None);
    };
    let palette = frame
        .palette
        .as_ref()
        .or(shared.as_ref())
        .ok_or("the palette is missing")?;
    let mut colors: Vec<_> = (palette.as_chunks().0.iter())
        .map(|&[red, green, blue]| [red, green, blue, u8::MAX])
        .collect();
    if let Some(clear) = frame.transparent.map(usize::from) {
        colors.resize(colors.len().max(clear + 1), [0, 0, 0, u8::MAX]);
        colors[clear][3] = 0;
    }
    let picture = Picture {
        width: frame.width,
        height: frame.height,
        pixels: Pixels::Indexed {
            indices: frame.buffer.to_vec(),
            colors,
            has_alpha: true,
        },
    };
    let disposal = match frame.dispose {
        DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
        DisposalMethod::Background => Disposal::Clear,
        DisposalMethod::Previous => Disposal::Undo,
    };
    let corner = (frame.left.into(), frame.top.into());
    canvas.add(
        &picture,
        corner,
        true,
        disposal,
        u32::from(frame.delay) * 10,
    )?;
    Ok(Some(picture))
}
