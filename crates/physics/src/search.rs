//! A* over the cells of a map, for a body of some size.

use super::area::{Area, X, Y};
use super::{Body, Tiles};
use alloc::{vec, vec::Vec};
use mode13_core::math::Vec2;
use mode13_core::{Point, Rect};

/// Each diagonal lies between the two straight steps at its index less 4, and less 3.
const STEPS: [(i32, i32); 8] = [
    (1, 0),
    (0, 1),
    (-1, 0),
    (0, -1),
    (1, 1),
    (-1, 1),
    (-1, -1),
    (1, -1),
];
/// What a node holds in place of a step, if the way begins there.
const FIRST: u32 = 8;

// A node holds its room in two bits, the step that led there in four, and its cost plus 1 above.
const UNKNOWN: u32 = 0;
const BLOCKED: u32 = 1;
/// The body fits, but a wall reaches into its cells.
const TIGHT: u32 = 2;
const OPEN: u32 = 3;
const COST_SHIFT: u32 = 6;
const RING: usize = 16;

/// An end of the way, and whether the body can go between it and a place nearby.
type End<'a> = (Vec2, &'a dyn Fn(Vec2) -> bool);

pub struct Search<'a> {
    tiles: &'a Tiles<'a>,
    size: Vec2,
    cell: Point,
    /// The whole cells that the body needs, in pixels. A node is its place in their middle.
    block: Vec2,
    /// The cells that are searched, with a blocked one on every side.
    window: Rect,
    nodes: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(tiles: &'a Tiles<'a>, size: Vec2, area: Rect) -> Option<Self> {
        let most = Body::MAX_POSITION.floor();
        let area = area
            .intersection(tiles.extent())?
            .intersection(Rect::new(0, 0, most, most))?;
        let cell = Point::new(tiles.cell_size(X), tiles.cell_size(Y));
        let needed = Area::new(Vec2::ZERO, size).pixels();
        let cells = Point::new(
            (needed.width - 1) / cell.x + 1,
            (needed.height - 1) / cell.y + 1,
        );
        let first = Point::new(area.x / cell.x, area.y / cell.y);
        let last = Point::new((area.right() - 1) / cell.x, (area.bottom() - 1) / cell.y);
        let count = last - first - cells + Point::new(2, 2);
        let window = Rect::new(first.x, first.y, count.x.max(0), count.y.max(0)).inset(-1);
        let mut nodes = vec![BLOCKED; window.width as usize * window.height as usize];
        for row in nodes
            .chunks_mut(window.width as usize)
            .skip(1)
            .take(window.height as usize - 2)
        {
            row[1..window.width as usize - 1].fill(UNKNOWN);
        }
        Some(Self {
            tiles,
            size,
            cell,
            block: Vec2::new(cells.x * cell.x, cells.y * cell.y),
            window,
            nodes,
        })
    }

    /// The places at which the cheapest way turns, from its last node to its first.
    pub fn run(&mut self, (start, leads_to): End, (goal, is_reached): End) -> Option<Vec<Vec2>> {
        let (first, last, width) = (self.nearest(start), self.nearest(goal), self.window.width);
        // Steps cost 5 and 7, and the estimate is the cost with no walls.
        let estimate = |from: Point, to: Point| {
            let (x, y) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
            5 * x.max(y) + 2 * x.min(y)
        };
        // A step adds at most 14 to the total of cost and estimate, so a ring of lists by total is
        // the whole queue. Of equal totals the latest, which is nearest to the goal, comes first.
        let mut open = [const { Vec::new() }; RING];
        for step in STEPS.into_iter().chain([(0, 0)]) {
            let at = first + step.into();
            let is_inside = Rect::new(0, 0, width, self.window.height).contains(at);
            if is_inside && self.room(at.y * width + at.x) != BLOCKED && leads_to(self.place(at)) {
                let cost = estimate(first, at) + 1;
                self.nodes[(at.y * width + at.x) as usize] |= cost << COST_SHIFT | FIRST << 2;
                open[(cost + estimate(at, last)) as usize % RING].push(at);
            }
        }
        let (mut total, mut empty_lists) = (estimate(first, last) + 1, 0);
        while empty_lists < RING {
            let Some(at) = open[total as usize % RING].pop() else {
                (total, empty_lists) = (total + 1, empty_lists + 1);
                continue;
            };
            empty_lists = 0;
            let index = at.y * width + at.x;
            let node = self.nodes[index as usize];
            let (cost, left) = (node >> COST_SHIFT, estimate(at, last));
            // A cheaper way there has been followed already.
            if cost + left != total {
                continue;
            }
            if left <= 7 && is_reached(self.place(at)) {
                return Some(self.turns(at));
            }
            let mut rooms = [BLOCKED; 8];
            for (step, &(x, y)) in STEPS.iter().enumerate() {
                // A diagonal step cuts no corner.
                if step >= 4 && node & rooms[step - 4] & rooms[(step - 3) % 4] != OPEN {
                    continue;
                }
                let (next, cost) = (index + y * width + x, cost + if step < 4 { 5 } else { 7 });
                let room = self.room(next);
                rooms[step] = room;
                let known = self.nodes[next as usize] >> COST_SHIFT;
                if room == BLOCKED || known.wrapping_sub(1) < cost {
                    continue;
                }
                let to = Point::new(at.x + x, at.y + y);
                if node & room == OPEN || self.is_clear(at, to) {
                    self.nodes[next as usize] = cost << COST_SHIFT | (step as u32) << 2 | room;
                    open[(cost + estimate(to, last)) as usize % RING].push(to);
                }
            }
        }
        None
    }

    fn turns(&self, mut at: Point) -> Vec<Vec2> {
        let (mut turns, mut previous) = (Vec::new(), None);
        loop {
            let step = self.nodes[(at.y * self.window.width + at.x) as usize] >> 2 & 15;
            if previous.replace(step) != Some(step) {
                turns.push(self.place(at));
            }
            match STEPS.get(step as usize) {
                Some(&step) => at -= Point::from(step),
                None => return turns,
            }
        }
    }

    #[inline(always)]
    fn room(&mut self, index: i32) -> u32 {
        match self.nodes[index as usize] & 3 {
            UNKNOWN => self.measure(index),
            room => room,
        }
    }

    #[inline(never)]
    fn measure(&mut self, index: i32) -> u32 {
        let at = Point::new(index % self.window.width, index / self.window.width);
        if self.tiles.boxes.is_none() && self.block == self.cell.into() {
            let flags = self
                .tiles
                .flags((at.x + self.window.x, at.y + self.window.y));
            let room = if flags & self.tiles.solid == 0 {
                OPEN
            } else {
                BLOCKED
            };
            self.nodes[index as usize] = room;
            return room;
        }
        let middle = self.place(at);
        let [block, body] = [self.block, self.size].map(|size| Area::new(middle - size / 2, size));
        let mut room = OPEN;
        if self.tiles.any_wall(&block, |wall| {
            room = TIGHT;
            wall.overlaps(&body)
        }) {
            room = BLOCKED;
        }
        self.nodes[index as usize] = room;
        room
    }

    fn is_clear(&self, from: Point, to: Point) -> bool {
        let [from, to] = [from, to].map(|at| self.place(at) - self.size / 2);
        self.tiles.is_clear(from, to, self.size)
    }

    /// The middle of the body at a node.
    fn place(&self, at: Point) -> Vec2 {
        let (x, y) = (at.x + self.window.x, at.y + self.window.y);
        Vec2::new(x * self.cell.x, y * self.cell.y) + self.block / 2
    }

    fn nearest(&self, middle: Vec2) -> Point {
        let at = (middle - (self.block - self.cell.into()) / 2).floor();
        Point::new(at.x.div_euclid(self.cell.x), at.y.div_euclid(self.cell.y))
            - self.window.origin()
    }
}
