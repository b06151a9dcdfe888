//! Fills a glyph's outline by TrueType's rule: a pixel is set if its middle is inside, or if a
//! thin stroke would otherwise have a gap there.

use super::glyph::{CLEAR, WHITE};
use crate::picture::Rgba;
use mode13_gfx::Rect;
use skrifa::outline::OutlinePen;
use std::ops::Range;
use zeno::{Command, Mask, Point, Transform};

/// How many samples a pixel has each way. It is odd, so that one is in the middle.
const FINENESS: usize = 9;
const MAX_SIDE: f32 = 1024.0;

/// With y downwards from the baseline.
#[derive(Default)]
pub struct Outline {
    commands: Vec<Command>,
    /// Control points too.
    points: Vec<Point>,
}

impl Outline {
    /// Whether all its points are whole steps apart.
    pub fn is_on_grid(&self, step: f32) -> bool {
        let is_whole = |length: f32| (length / step - (length / step).round()).abs() < 0.06;
        self.points
            .iter()
            .map(|&point| point - self.points[0])
            .all(|away| is_whole(away.x) && is_whole(away.y))
    }

    /// The area that it covers, and the pixels there; `None` if it is too large. `is_snapped`
    /// moves it to the nearest whole pixels.
    pub fn filled(&self, is_snapped: bool) -> Option<(Rect, Vec<Rgba>)> {
        let Some(&first) = self.points.first() else {
            return Some(Default::default());
        };
        let shift = match is_snapped {
            true => Point::new(first.x.round(), first.y.round()) - first,
            false => Point::ZERO,
        };
        let bounds = zeno::Bounds::from_points(self.points.iter().map(|&point| point + shift));
        let (corner, size) = (bounds.min.floor(), bounds.max.ceil() - bounds.min.floor());
        if !(size.x <= MAX_SIDE && size.y <= MAX_SIDE) {
            return None;
        }
        let [width, height] = [size.x, size.y].map(|side| (side as usize).max(1));
        let origin = shift - corner;
        let transform =
            Transform::translation(origin.x, origin.y).then_scale(FINENESS as f32, FINENESS as f32);
        let mut mask = Mask::new(&self.commands);
        mask.transform(Some(transform))
            .size((width * FINENESS) as u32, (height * FINENESS) as u32);
        let (samples, _) = mask.render();
        let is_inside = |x: usize, y: usize| samples[y * width * FINENESS + x] >= 128;
        let middle = |pixel: usize| pixel * FINENESS + FINENESS / 2;

        let middles = (0..height).flat_map(|y| (0..width).map(move |x| (middle(x), middle(y))));
        let mut set: Vec<_> = middles.map(|(x, y)| is_inside(x, y)).collect();
        for y in 0..height {
            let line = |aside| {
                let y = middle(y).saturating_add_signed(aside);
                (0..width * FINENESS).map(|x| is_inside(x, y)).collect()
            };
            mend(line, &mut set, |x| y * width + x);
        }
        for x in 0..width {
            let line = |aside| {
                let x = middle(x).saturating_add_signed(aside);
                (0..height * FINENESS).map(|y| is_inside(x, y)).collect()
            };
            mend(line, &mut set, |y| y * width + x);
        }
        let area = Rect::new(
            corner.x as i32,
            corner.y as i32,
            width as i32,
            height as i32,
        );
        Some((
            area,
            set.into_iter()
                .map(|it| if it { WHITE } else { CLEAR })
                .collect(),
        ))
    }

    fn add<const N: usize>(&mut self, points: [(f32, f32); N], command: fn([Point; N]) -> Command) {
        let points = points.map(|(x, y)| Point::new(x, -y));
        self.points.extend(points);
        self.commands.push(command(points));
    }
}

/// Sets the nearest pixel wherever a stroke crosses a row or column between two that are not set.
/// `line` gives its samples, or those of a line beside it.
fn mend(line: impl Fn(isize) -> Vec<bool>, set: &mut [bool], index: impl Fn(usize) -> usize) {
    const REACH: usize = FINENESS / 3;
    let [before, line, next] = [-1, 0, 1].map(|side| line(side * REACH as isize));
    let goes_on = |run: Range<usize>| {
        let near = run.start.saturating_sub(REACH)..(run.end + REACH).min(line.len());
        before[near.clone()].contains(&true) && next[near].contains(&true)
    };
    let (mut start, last) = (0, line.len() / FINENESS - 1);
    for run in line.chunk_by(bool::eq) {
        let end = start + run.len();
        let after = (start + FINENESS / 2) / FINENESS;
        let is_between = after == (end + FINENESS / 2) / FINENESS;
        let neighbours = [after.saturating_sub(1), after.min(last)];
        // A thin one that ends here is only a corner that pokes out.
        if run[0]
            && is_between
            && (run.len() > FINENESS / 3 || goes_on(start..end))
            && !neighbours.iter().any(|&it| set[index(it)])
        {
            set[index((start + end - 1) / 2 / FINENESS)] = true;
        }
        start = end;
    }
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add([(x, y)], |[to]| Command::MoveTo(to));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add([(x, y)], |[to]| Command::LineTo(to));
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.add([(x0, y0), (x, y)], |[by, to]| Command::QuadTo(by, to));
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.add([(x0, y0), (x1, y1), (x, y)], |[first, second, to]| {
            Command::CurveTo(first, second, to)
        });
    }

    fn close(&mut self) {
        self.commands.push(Command::Close);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hairline_between_the_middles_of_pixels_is_kept() {
        let mut outline = Outline::default();
        outline.move_to(0.1, 0.0);
        for (x, y) in [(0.1, 5.0), (0.3, 5.0), (0.3, 0.0)] {
            outline.line_to(x, y);
        }
        outline.close();
        assert_eq!(outline.filled(false).unwrap().1, [WHITE; 5]);
    }
}
