//! A way round the walls, and following it.

use super::sight::SPECK;
use super::{Body, Tiles, search::Search};
use alloc::{vec, vec::Vec};
use mode13_core::Rect;
use mode13_core::math::{Fixed, Vec2};

/// The places that a body's middle goes through, in straight lines. The default has none.
///
/// ```
/// # use {mode13_core::{Grid, math::*}, mode13_physics::*};
/// let grid = Grid::from_fn(3, 3, |cell| u8::from(cell.x == 1 && cell.y < 2));
/// let walls = Tiles::new(&grid, 16, 16);
/// let mut foe = Body::new((2, 2), (12, 12));
/// let mut path = Path::find(walls, &foe, (40, 8)).unwrap();
/// while !path.is_done() {
///     foe.velocity = path.steer(&foe, 2);
///     foe.step(Vec2::ZERO, walls);
/// }
/// assert_eq!(foe.center(), Vec2::new(40, 8));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path {
    /// The next is the last.
    points: Vec<Vec2>,
}

impl Path {
    /// A short way to `goal` that is wide enough for the body, seen from above, if there is one.
    ///
    /// It passes solid tiles, shapes and objects, but knows nothing of other bodies. A goal that is
    /// too near a wall for the body will do, and one inside a wall will not.
    pub fn find<'a>(
        tiles: impl Into<Tiles<'a>>,
        body: &Body,
        goal: impl Into<Vec2>,
    ) -> Option<Self> {
        Self::find_within(tiles, body, goal, Rect::new(0, 0, i32::MAX, i32::MAX))
    }

    /// Like [`find`](Self::find), with detours only through the cells that `area` touches. A search
    /// takes four bytes for each, and visits them all if there is no way.
    pub fn find_within<'a>(
        tiles: impl Into<Tiles<'a>>,
        body: &Body,
        goal: impl Into<Vec2>,
        area: Rect,
    ) -> Option<Self> {
        Self::search(&tiles.into(), body, goal.into(), area)
    }

    fn search(tiles: &Tiles, body: &Body, goal: Vec2, area: Rect) -> Option<Self> {
        let mut body = body.fixed();
        body.prepare(Vec2::ZERO);
        let (start, size) = (body.center(), body.size);
        let is_clear = |from, to, size| tiles.is_clear(from - size / 2, to - size / 2, size);
        if is_clear(start, goal, size) {
            return Some(Self { points: vec![goal] });
        }
        // An end at which the body does not fit need only be in sight.
        let [leaving, arriving] = [start, goal].map(|end| {
            if is_clear(end, end, size) {
                size
            } else {
                SPECK
            }
        });
        if !tiles.sees(goal, goal) {
            return None;
        }
        let turns = Search::new(tiles, size, area)?.run(
            (start, &|to| is_clear(start, to, leaving)),
            (goal, &|from| is_clear(from, goal, arriving)),
        )?;
        // Each turn that can be cut is left out.
        let (mut points, mut kept) = (vec![goal], goal);
        for (index, &turn) in turns.iter().enumerate() {
            if !is_clear(kept, *turns.get(index + 1).unwrap_or(&start), size) {
                points.push(turn);
                kept = turn;
            }
        }
        Some(Self { points })
    }

    /// The velocity that takes the body along it in this step, or zero at its end.
    pub fn steer(&mut self, body: &Body, speed: impl Into<Fixed>) -> Vec2 {
        let (at, speed) = (body.center(), speed.into());
        while self.points.pop_if(|next| *next == at).is_some() {}
        match self.points.last().map(|&next| next - at) {
            None => Vec2::ZERO,
            Some(way) if way.length() <= speed => way,
            Some(way) => way.normalized() * speed,
        }
    }

    /// The places that are still to come, with the goal last.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.points.iter().rev().copied()
    }

    /// Whether [`steer`](Self::steer) has found the body at the goal.
    pub fn is_done(&self) -> bool {
        self.points.is_empty()
    }
}
