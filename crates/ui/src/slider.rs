//! A number in a range.

use crate::{command::Command, event::Reply, metrics::Metrics};
use alloc::string::String;
use core::{fmt::Write, ops::RangeInclusive};
use mode13_gfx::Rect;

/// An arrow key crosses the range in about this many steps at most.
const MOST_STEPS: i64 = 100;

pub struct Slider {
    pub value: i32,
    /// The value in digits.
    pub shown: String,
    /// The room that they take, right of the track.
    pub digits_width: i32,
    /// Whether the latest click began on the track.
    is_dragged: bool,
    low: i64,
    span: i64,
}

impl Slider {
    pub fn new(range: RangeInclusive<i32>, value: i32) -> Self {
        assert!(!range.is_empty(), "a slider's range is empty: {range:?}");
        let low = i64::from(*range.start());
        let mut slider = Self {
            value,
            shown: String::with_capacity("-2147483648".len()),
            digits_width: 0,
            is_dragged: false,
            low,
            span: i64::from(*range.end()) - low,
        };
        slider.set(value.into());
        slider
    }

    pub fn set(&mut self, value: i64) {
        self.value = value.clamp(self.low, self.low + self.span) as i32;
        self.shown.clear();
        _ = write!(self.shown, "{}", self.value);
    }

    pub fn measure(&mut self, metrics: &Metrics) {
        let length = |end: i64| {
            let digits = (end as i32).unsigned_abs().max(1).ilog10() + 1;
            digits as i32 + i32::from(end < 0)
        };
        let longest = length(self.low).max(length(self.low + self.span));
        self.digits_width = longest.max(3) * metrics.font.advance('0') + metrics.margin;
    }

    pub fn track(&self, field: Rect) -> Rect {
        Rect {
            width: field.width - self.digits_width,
            ..field
        }
    }

    pub fn grip(&self, field: Rect, metrics: &Metrics) -> Rect {
        let travel = self.travel(field, metrics);
        let along = (i64::from(self.value) - self.low) * travel / self.span.max(1);
        let Rect { y, height, .. } = field.inset(metrics.border);
        Rect::new(field.x + along as i32, y, metrics.grip, height)
    }

    pub fn handle(&mut self, command: Command, field: Rect, metrics: &Metrics) -> Reply {
        if let Command::Press(at) = command {
            self.is_dragged = self.track(field).contains(at);
        }
        let before = self.value;
        let stepped =
            |by: i32, steps: i64| i64::from(before) + i64::from(by) * (self.span / steps).max(1);
        self.set(match command {
            Command::Horizontal(by) => stepped(by, MOST_STEPS),
            Command::Page(by) => stepped(-by, 10),
            Command::Home => i64::MIN,
            Command::End => i64::MAX,
            Command::Press(at) | Command::Move(at) if self.is_dragged => {
                let (along, travel) = (
                    at.x - field.x - metrics.grip / 2,
                    self.travel(field, metrics),
                );
                self.low + (i64::from(along) * self.span + travel / 2) / travel
            }
            _ => return Reply::Ignored,
        });
        Reply::changed_if(self.value != before)
    }

    fn travel(&self, field: Rect, metrics: &Metrics) -> i64 {
        (self.track(field).width - metrics.grip).max(1).into()
    }
}
