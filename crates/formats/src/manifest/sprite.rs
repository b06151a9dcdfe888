//! `<sprite>` elements.

use super::{Grid, schema};
use crate::error::{Error, Result};
use crate::{text, xml::Element};
use alloc::{borrow::Cow, format, vec::Vec};
use mode13_gfx::{Playback, Rect};

/// How an animation is cut from a picture, and played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    /// The width of the box that it flips in, and of the frames that give none.
    pub width: Option<u16>,
    /// Likewise the height.
    pub height: Option<u16>,
    /// The time for one pass, which the frames share evenly; 0 if none is given.
    pub duration_micros: u32,
    /// What happens after the last frame, if that is given.
    pub play: Option<Playback>,
    /// The `<frame>` elements. If there are none, the frames are cells of the grid.
    pub frames: Vec<Frame>,
    /// How the picture is divided.
    pub grid: Grid,
    /// The line that defines it, for messages.
    pub line: u32,
}

/// A rectangle of a sprite's image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// Where it is, at least one pixel each way.
    pub area: Rect,
    /// How far right of the sprite's position it is drawn.
    pub offset_x: i16,
    /// How far below the sprite's position it is drawn.
    pub offset_y: i16,
    /// How long it shows, in place of its share of the sprite's time.
    pub duration_micros: Option<u32>,
    /// The line that defines it, for messages.
    pub line: u32,
}

impl Sprite {
    pub(super) fn read(element: Element) -> Result<Self> {
        let width = element.optional_number("width", 1..=u16::MAX)?;
        let height = element.optional_number("height", 1..=u16::MAX)?;
        let mut frames = Vec::new();
        for child in element.children() {
            match child.is("frame") {
                true => frames.push(frame(child, width, height)?),
                false => schema::unknown_child(element, child, &["frame"])?,
            }
        }
        if !frames.is_empty() {
            schema::exclude(element, schema::GRID, "a <frame>")?;
        }
        let is_shared = frames.len() > 1 && frames.iter().any(|it| it.duration_micros.is_none());
        Ok(Self {
            width,
            height,
            duration_micros: match duration(element, is_shared)? {
                None if is_shared => return Err(element.lacks("duration")),
                given => given.unwrap_or(0),
            },
            play: play_type(element)?,
            frames,
            grid: Grid::read(element)?,
            line: element.line(),
        })
    }

    /// Whether it says how to cut its picture.
    pub fn is_cut(&self) -> bool {
        self.width.or(self.height).is_some()
            || !self.frames.is_empty()
            || self.grid != Grid::default()
    }

    /// The frames on a sheet of this width and height, of whose areas `is_empty` tells.
    pub fn frames_on(
        &self,
        sheet: [u16; 2],
        is_empty: &dyn Fn(Rect) -> bool,
    ) -> Result<Cow<'_, [Frame]>> {
        if !self.frames.is_empty() {
            return Ok(Cow::Borrowed(&self.frames));
        }
        let areas = self.grid.cut([self.width, self.height], sheet, is_empty);
        let areas =
            areas.map_err(|cause| Error::at_line(self.line, format!("<sprite> {cause}")))?;
        let count = areas.len();
        if count > 1 && self.duration_micros == 0 {
            let cause = format!("<sprite> has {count} frames, so it needs a \"duration\" above 0");
            return Err(Error::at_line(self.line, cause));
        }
        let frames = areas.into_iter().map(|area| Frame {
            area,
            line: self.line,
            ..Frame::default()
        });
        Ok(frames.collect())
    }
}

fn frame(element: Element, width: Option<u16>, height: Option<u16>) -> Result<Frame> {
    schema::check_leaf(element, schema::FRAME)?;
    let side = |name, inherited: Option<u16>| {
        let own = element.optional_number(name, 1..=u16::MAX)?;
        own.or(inherited).ok_or_else(|| element.lacks(name))
    };
    let offset = |name| element.optional_number(name, i16::MIN..=i16::MAX);
    Ok(Frame {
        area: Rect {
            x: element.number("x", 0..=u16::MAX)?.into(),
            y: element.number("y", 0..=u16::MAX)?.into(),
            width: side("width", width)?.into(),
            height: side("height", height)?.into(),
        },
        offset_x: offset("offset-x")?.unwrap_or(0),
        offset_y: offset("offset-y")?.unwrap_or(0),
        duration_micros: duration(element, true)?,
        line: element.line(),
    })
}

fn play_type(element: Element) -> Result<Option<Playback>> {
    use Playback::{Forward, Once, PingPong};
    let choices = [
        ("forward", Forward),
        ("pingpong", PingPong),
        ("ping-pong", PingPong),
        ("once", Once),
    ];
    let choose = |value| {
        text::choice(value, &choices).ok_or_else(|| {
            element.error(&format!(
                "play is \"{value}\", but must be forward, pingpong or once"
            ))
        })
    };
    element.optional("play").map(choose).transpose()
}

fn duration(element: Element, must_pass: bool) -> Result<Option<u32>> {
    let read = |value| {
        let micros = micros(value).filter(|&micros| micros > 0 || !must_pass);
        micros.ok_or_else(|| {
            element.error(&format!(
                "duration is \"{value}\", but must be seconds above 0 and up to 3600, such as 0.8"
            ))
        })
    };
    element.optional("duration").map(read).transpose()
}

/// Seconds, with a decimal point or comma, as microseconds. Further digits are dropped.
fn micros(seconds: &str) -> Option<u32> {
    const HOUR: u32 = 3_600_000_000;
    let (whole, fraction) = seconds.split_once(['.', ',']).unwrap_or((seconds, ""));
    let mut digits = whole.bytes().chain(fraction.bytes()).peekable();
    digits.peek()?;
    if !digits.clone().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let mut digits = digits.chain(core::iter::repeat(b'0')).take(whole.len() + 6);
    digits
        .try_fold(0u32, |sum, digit| {
            sum.checked_mul(10)?.checked_add(u32::from(digit - b'0'))
        })
        .filter(|&micros| micros <= HOUR)
}
