//! Finds a way through a cave over the real rules, past every checkpoint and without a scratch.

use caverns::rules::{HEARTS, Input, Item, Level, Phase, Progress, Run};
use mode13::gfx::{Align, Grid, Point, Rect};
use mode13::physics::Tiles;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

/// How long each move is kept up, which is about as fast as a player changes keys.
pub const MOVE_TICKS: u32 = 8;
const MOST_STATES: usize = 300_000;

/// A direction, and whether jump is held.
pub type Move = (i32, bool);

/// Steps from each open cell to a goal, as if the hero could fly.
fn distances(level: &Level, goal: Rect) -> Grid<u16> {
    let map = &level.map;
    let mut grid = Grid::new(map.columns() as u16, map.rows() as u16);
    let mut queue = VecDeque::from([(map.cell_at(goal.place(0, 0, Align::Center).origin()), 1)]);
    while let Some((cell, steps)) = queue.pop_front() {
        let is_inside = map.bounds().contains(map.cell_area(cell).origin());
        if is_inside && map.flags(cell) & Tiles::SOLID == 0 && grid.get(cell) == 0 {
            grid.set(cell, steps);
            let sides = [(1, 0), (-1, 0), (0, 1), (0, -1)];
            queue.extend(sides.map(|side| (cell + side.into(), steps + 1)));
        }
    }
    grid
}

pub fn after(level: &Level, mut run: Run, was_held: bool, (across, jump_held): Move) -> Run {
    for tick in 0..MOVE_TICKS {
        let jump_pressed = tick == 0 && jump_held && !was_held;
        let input = Input {
            across,
            down: false,
            jump_pressed,
            jump_held,
        };
        run.step(level, input, &mut |_, _| {});
    }
    run
}

/// The moves from the start to the end of a cave.
pub fn solve(level: &Level) -> Vec<Move> {
    let is_goal = |&index: &usize| !matches!(level.things[index].item, Item::Gem | Item::Heart);
    reach(level, (0..level.things.len()).filter(is_goal))
}

/// The moves from the start that take the things of these indices.
fn reach(level: &Level, things: impl Iterator<Item = usize>) -> Vec<Move> {
    let goals: Vec<_> = things
        .map(|it| (it, distances(level, level.things[it].area)))
        .collect();
    let mut states = vec![(Run::new(level, Progress::default()), 0, (0, false), 0)];
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    let (mut seen, mut visits) = (HashSet::new(), HashMap::new());
    let mut nearest = (u32::MAX, Point::default());
    while let Some(Reverse((_, mut index))) = open.pop().filter(|_| states.len() < MOST_STATES) {
        let (run, _, (_, was_held), effort) = states[index];
        let Some(stage) = goals.iter().position(|goal| !run.has_taken(goal.0)) else {
            let mut moves = Vec::new();
            while index != 0 {
                moves.insert(0, states[index].2);
                index = states[index].1;
            }
            return moves;
        };
        for step in [1, 0, -1]
            .into_iter()
            .flat_map(|it| [(it, false), (it, true)])
        {
            let next = after(level, run, was_held, step);
            let (feet, speed) = (next.hero.feet(), next.hero.body.velocity.round());
            let key = (
                stage,
                feet.x / 6,
                feet.y / 6,
                speed.x,
                speed.y / 2,
                step.1,
                next.tick / 32,
            );
            if next.hero.hearts < HEARTS
                || matches!(next.phase, Phase::Fallen(_))
                || !seen.insert(key)
            {
                continue;
            }
            let cell = level.map.cell_at(feet - Point::new(0, 8));
            let to_go = 1000 * (goals.len() - stage) as u32 + u32::from(goals[stage].1.get(cell));
            nearest = std::cmp::min_by_key(nearest, (to_go, cell), |it| it.0);
            // Places that have been tried often lose their appeal, which leads out of dead ends.
            let tried = visits.entry((stage, cell.x, cell.y)).or_insert(0);
            *tried += 1;
            let effort = effort + 4 + 2 * u32::from(step != states[index].2);
            open.push(Reverse((to_go * 16 + effort + *tried * 2, states.len())));
            states.push((next, index, step, effort));
        }
    }
    panic!("no way found; the nearest cell was {:?}", nearest.1);
}
