//! Writing a GIF in which each frame holds only what changed.

use super::frame::Frame;
use anyhow::{Context, Result};
use gif::{DisposalMethod, Encoder, Repeat};
use std::{collections::HashSet, time::Duration};

/// Browsers slow a GIF down if it asks for less than this many hundredths of a second. It keeps
/// every second frame of 70 or 60 Hz.
const SHORTEST_DELAY: u128 = 2;
const SHORTEST_GAP: Duration = Duration::from_millis(SHORTEST_DELAY as u64 * 10);
/// For a frame of over 256 colours, which a palette that changes in mid-frame can make.
const QUANTIZER_SPEED: i32 = 10;

/// A looping GIF, of the size of its first frame.
pub(crate) struct Animation {
    encoder: Encoder<Vec<u8>>,
    shown: Frame,
    /// The latest change, whose delay is known only at the next.
    pending: gif::Frame<'static>,
    since: Duration,
}

impl Animation {
    pub fn new(time: Duration, first: &Frame) -> Result<Self> {
        let mut encoder = Encoder::new(Vec::new(), first.width as u16, first.height as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            pending: change(None, first).context("the picture is empty")?,
            shown: first.clone(),
            since: time,
        })
    }

    pub fn add(&mut self, time: Duration, frame: &Frame) -> Result<()> {
        if time < self.since + SHORTEST_GAP || *frame == self.shown {
            return Ok(());
        }
        let frame = resized(frame, self.shown.width, self.shown.height);
        if let Some(next) = change(Some(&self.shown), &frame) {
            self.write_pending(time)?;
            (self.pending, self.shown, self.since) = (next, frame, time);
        }
        Ok(())
    }

    pub fn finish(mut self, end: Duration) -> Result<Vec<u8>> {
        self.write_pending(end)?;
        Ok(self.encoder.into_inner()?)
    }

    /// Rounds times and not delays, so that the errors do not add up.
    fn write_pending(&mut self, until: Duration) -> Result<()> {
        let delay = until.as_millis() / 10 - self.since.as_millis() / 10;
        self.pending.delay = delay.clamp(SHORTEST_DELAY, u16::MAX.into()) as u16;
        Ok(self.encoder.write_frame(&self.pending)?)
    }
}

fn resized(frame: &Frame, width: usize, height: usize) -> Frame {
    let pixel = |x, y| frame.pixel(x * frame.width / width, y * frame.height / height);
    let rows = (0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y)));
    Frame {
        width,
        height,
        pixels: rows.collect(),
    }
}

/// The smallest rectangle with every change, clear where there is none.
fn change(old: Option<&Frame>, new: &Frame) -> Option<gif::Frame<'static>> {
    let differs = |x, y| old.is_none_or(|old| old.pixel(x, y) != new.pixel(x, y));
    let span = |length, is_changed: &dyn Fn(usize) -> bool| {
        let first = (0..length).find(|&at| is_changed(at))?;
        Some(first..(0..length).rfind(|&at| is_changed(at))? + 1)
    };
    let rows = span(new.height, &|y| (0..new.width).any(|x| differs(x, y)))?;
    let columns = span(new.width, &|x| rows.clone().any(|y| differs(x, y)))?;
    let places = || {
        rows.clone()
            .flat_map(|y| columns.clone().map(move |x| (x, y)))
    };
    let changed = places().filter(|&(x, y)| differs(x, y));
    let colours: HashSet<_> = changed.map(|(x, y)| new.pixel(x, y)).collect();
    // Clear takes one of the 256 colours.
    let rgba = |(x, y)| match new.pixel(x, y) {
        _ if colours.len() < 256 && !differs(x, y) => [0; 4],
        [red, green, blue] => [red, green, blue, 255],
    };
    let mut pixels: Vec<_> = places().flat_map(rgba).collect();
    let (width, height) = (columns.len() as u16, rows.len() as u16);
    Some(gif::Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        dispose: DisposalMethod::Keep,
        ..gif::Frame::from_rgba_speed(width, height, &mut pixels, QUANTIZER_SPEED)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_plays_back_every_second_frame_exactly_and_on_time() {
        let frame = |number: usize| {
            let colour = |at: usize| [(if at % 50 == number % 50 { number } else { at }) as u8; 3];
            Frame {
                width: 32,
                height: 16,
                pixels: (0..512).map(colour).collect(),
            }
        };
        let time = |number| Duration::from_secs(number as u64) / 70;
        let mut animation = Animation::new(time(0), &frame(0)).unwrap();
        (1..210).for_each(|it| animation.add(time(it), &frame(it)).unwrap());
        let file = animation.finish(time(210)).unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let (mut screen, mut total) = (frame(1), 0);
        for (number, part) in options
            .read_info(&file[..])
            .unwrap()
            .into_iter()
            .enumerate()
        {
            let part = part.unwrap();
            let [left, top, width] = [part.left, part.top, part.width].map(usize::from);
            for (at, &[red, green, blue, alpha]) in part.buffer.as_chunks().0.iter().enumerate() {
                if alpha != 0 {
                    screen.pixels[(top + at / width) * 32 + left + at % width] = [red, green, blue];
                }
            }
            assert_eq!(screen, frame(2 * number), "{number}");
            total += part.delay;
        }
        assert_eq!(total, 300);
    }
}
