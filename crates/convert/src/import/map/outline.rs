//! Cuts a shape into the upright boxes that physics works with, true to the pixel.

use super::document::{Object, Pair};
use super::place::{Budget, Place};
use crate::error::Result;
use mode13_gfx::{Rect, map::Lattice, map::Shape};
use std::f64::consts::FRAC_PI_2;

/// How many straight lines stand for a quarter of an ellipse.
const ARC_STEPS: u32 = 16;
/// Keeps what is on the edge of a pixel from falling on either side by a rounding error.
const NUDGE: f64 = 1e-6;

/// A line through points, which is filled if it is closed.
pub struct Outline {
    pub points: Vec<Pair>,
    pub is_closed: bool,
}

impl Outline {
    /// Where an object that is no tile lies. A point has no outline.
    pub fn of(object: &Object) -> Option<Self> {
        let (width, height) = object.size;
        let outline = match object.shape {
            Shape::Polygon(_) | Shape::Polyline(_) => Self {
                points: object.points.clone(),
                is_closed: matches!(object.shape, Shape::Polygon(_)),
            },
            _ if object.size == (0.0, 0.0) => return None,
            Shape::Ellipse => Self::rounded(object.size, (width / 2.0, height / 2.0)),
            Shape::Capsule => {
                let radius = width.min(height) / 2.0;
                Self::rounded(object.size, (radius, radius))
            }
            _ => Self::rectangle(object.size),
        };
        let ((left, top), (sin, cos)) = (object.position, object.degrees.to_radians().sin_cos());
        Some(outline.map(|(x, y)| (left + x * cos - y * sin, top + x * sin + y * cos)))
    }

    pub fn rectangle((width, height): Pair) -> Self {
        Self {
            points: vec![(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)],
            is_closed: true,
        }
    }

    /// The diamond or hexagon of a cell, in its box.
    pub fn of_cell(Lattice { cell, step, .. }: Lattice) -> Self {
        let (width, height) = (f64::from(cell.x), f64::from(cell.y));
        let (right, below) = (f64::from(step.x) / 2.0, f64::from(step.y) / 2.0);
        let (left, above) = (width - right, height - below);
        Self {
            points: vec![
                (left, 0.0),
                (right, 0.0),
                (width, above),
                (width, below),
                (right, height),
                (left, height),
                (0.0, below),
                (0.0, above),
            ],
            is_closed: true,
        }
    }

    /// A rectangle whose corners are quarters of an ellipse with these radii.
    fn rounded((width, height): Pair, (across, down): Pair) -> Self {
        let (right, bottom) = (width - across, height - down);
        let centres = [
            (right, bottom),
            (across, bottom),
            (across, down),
            (right, down),
        ];
        let arcs = centres.into_iter().zip(0..).flat_map(|((x, y), quarter)| {
            (0..=ARC_STEPS).map(move |step| {
                let quarters = f64::from(quarter) + f64::from(step) / f64::from(ARC_STEPS);
                let (sin, cos) = (quarters * FRAC_PI_2).sin_cos();
                (x + cos * across, y + sin * down)
            })
        });
        Self {
            points: arcs.collect(),
            is_closed: true,
        }
    }

    pub fn map(mut self, place: impl Fn(Pair) -> Pair) -> Self {
        for point in &mut self.points {
            *point = place(*point);
        }
        self
    }

    /// The pixels whose middles it holds, or that it passes through if it is open or too thin to
    /// hold any. They are cut in columns, so that each box's top is one that a body can stand on.
    pub fn boxes(&self, budget: &mut Budget, place: &Place) -> Result<Vec<Rect>> {
        let xs = self.points.iter().map(|&(x, _)| x);
        let (left, right) = (
            xs.clone().fold(f64::MAX, f64::min),
            xs.fold(f64::MIN, f64::max),
        );
        let width = (right - left).max(0.0) + 2.0;
        budget.spend((width * self.points.len() as f64) as usize, place)?;
        let columns = pixel(left)..=pixel(right);
        let mut boxes = Vec::new();
        if self.is_closed {
            boxes = joined(columns.clone().map(|column| (column, self.filled(column))));
        }
        if boxes.is_empty() {
            boxes = joined(columns.map(|column| (column, self.stroked(column))));
        }
        budget.spend(size_of_val(&boxes[..]), place)?;
        Ok(boxes)
    }

    /// Each with its left end first.
    fn edges(&self) -> impl Iterator<Item = (Pair, Pair)> {
        let closing = self.points.first().filter(|_| self.is_closed);
        let ends = self.points.iter().skip(1).chain(closing);
        (self.points.iter().zip(ends)).map(|(&a, &b)| if a.0 <= b.0 { (a, b) } else { (b, a) })
    }

    /// The first row, and the one after the last, of each stretch of a column that is inside.
    fn filled(&self, column: i32) -> Vec<(i32, i32)> {
        // Not the same nudge as a row's, which a diagonal edge would cancel.
        let x = f64::from(column) + 0.5 + NUDGE / FRAC_PI_2;
        let crossing = self.edges().filter(|(from, to)| from.0 <= x && x < to.0);
        let mut rows: Vec<_> = crossing
            .map(|edge| pixel(height_at(edge, x) + 0.5))
            .collect();
        rows.sort_unstable();
        let spans = rows
            .as_chunks()
            .0
            .iter()
            .map(|&[top, bottom]| (top, bottom));
        spans.filter(|(top, bottom)| top < bottom).collect()
    }

    /// Likewise for the stretches that the line passes through.
    fn stroked(&self, column: i32) -> Vec<(i32, i32)> {
        let spans = self.edges().filter_map(|edge @ (from, to)| {
            let (first, end) = passed(from.0, to.0);
            let sides = [
                f64::from(column).max(from.0),
                f64::from(column + 1).min(to.0),
            ];
            let [a, b] = match end - first {
                1 => [from.1, to.1],
                _ => sides.map(|x| height_at(edge, x)),
            };
            (first..end)
                .contains(&column)
                .then(|| passed(a.min(b), a.max(b)))
        });
        let mut spans: Vec<_> = spans.collect();
        spans.sort_unstable();
        spans.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1;
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        spans
    }
}

fn pixel(coordinate: f64) -> i32 {
    const LIMIT: f64 = (1 << 29) as f64;
    (coordinate + NUDGE).floor().clamp(-LIMIT, LIMIT) as i32
}

/// The first pixel between two coordinates, and the one after the last. There is at least one.
fn passed(low: f64, high: f64) -> (i32, i32) {
    (pixel(low), (-pixel(-high)).max(pixel(low) + 1))
}

fn height_at((from, to): (Pair, Pair), x: f64) -> f64 {
    from.1 + (to.1 - from.1) * (x - from.0) / (to.0 - from.0)
}

/// Makes one box of the stretches that are alike in neighbouring columns.
fn joined(columns: impl Iterator<Item = (i32, Vec<(i32, i32)>)>) -> Vec<Rect> {
    let (mut boxes, mut last, mut start) = (Vec::<Rect>::new(), Vec::new(), 0);
    for (column, spans) in columns {
        if spans != last {
            start = boxes.len();
            boxes.extend(
                spans
                    .iter()
                    .map(|&(top, end)| Rect::new(column, top, 0, end - top)),
            );
            last = spans;
        }
        boxes[start..].iter_mut().for_each(|area| area.width += 1);
    }
    boxes
}
