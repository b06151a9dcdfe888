//! Sparks, and the points that float up from a match.

use super::art::{Art, GEM_HEIGHT, GOLD, GOLDS, WHITE, shades};
use super::well::{ENDING_PACE, INSIDE, cell_middle};
use crate::rules::{CellSet, Event, Game, Phase, ROW, ROWS, STAR};
use mode13::gfx::Align;
use mode13::prelude::*;
use mode13::{Burst, Particles};

const MOST_PARTICLES: u32 = 40;
const POPUP_TICKS: u32 = 56;
const DUST: Burst = Burst {
    count: 6,
    speed: 260,
    drift: (0, -110),
    gravity: 14,
    life: 22,
    colors: 7..14,
    size: 2,
};
const SHARDS: Burst = Burst {
    count: 10,
    speed: 520,
    drift: (0, -260),
    gravity: 22,
    life: 52,
    colors: GOLDS,
    size: 3,
};

struct Popup {
    at: Point,
    points: u32,
    chain: u32,
    age: u32,
}

pub struct Effects {
    particles: Particles,
    popup: Option<Popup>,
}

impl Effects {
    pub fn new() -> Self {
        Self {
            particles: Particles::new(MOST_PARTICLES as usize),
            popup: None,
        }
    }

    pub fn update(&mut self, game: &Game) {
        self.particles.update();
        if let Some(popup) = &mut self.popup {
            popup.age += 1;
        }
        self.popup.take_if(|it| it.age > POPUP_TICKS);
        for &event in &game.events {
            self.react(event, game);
        }
        if let Phase::Won = game.phase {
            self.celebrate(game.ticks);
        }
    }

    pub fn draw(&self, canvas: &mut Surface, art: &Art) {
        self.particles.draw(canvas, (0, 0));
        let Some(popup) = &self.popup else { return };
        let y = (popup.at.y - popup.age as i32 / 3).max(12);
        let line = |y| Rect::new(popup.at.x - 30, y, 60, 10);
        canvas.draw_number(&art.outlined, popup.points, line(y), Align::Top, WHITE);
        if popup.chain > 1 {
            let color = if popup.age % 8 < 4 { GOLD } else { WHITE };
            let area = line(y - 10).place(56, 10, Align::Top);
            canvas.draw_text(&art.outlined, "Chain *", area.origin(), color);
            canvas.draw_number(&art.outlined, popup.chain, area, Align::Right, color);
        }
    }

    fn react(&mut self, event: Event, game: &Game) {
        match event {
            Event::Landed(piece, true) => {
                let bottom = game.board.height(piece.column) - 3;
                let foot = cell_middle(piece.column, bottom) + Point::new(0, GEM_HEIGHT / 2);
                self.particles.burst(foot, &DUST);
                let trail = Burst {
                    count: 1,
                    speed: 160,
                    colors: shades(piece.stack[2]),
                    ..DUST
                };
                for row in bottom + 3..(piece.altitude / ROW) as usize {
                    self.particles.burst(cell_middle(piece.column, row), &trail);
                }
            }
            Event::Matched(cells, points) => {
                self.popup = Some(Popup {
                    at: middle(&cells) - Point::new(0, GEM_HEIGHT),
                    points,
                    chain: game.chain,
                    age: 0,
                });
            }
            Event::Shattered(cells) => {
                let count = (MOST_PARTICLES / cells.count()).clamp(1, 10) as u8;
                for (column, row) in cells.iter() {
                    let shards = Burst {
                        count,
                        colors: game.board.get(column, row).map_or(GOLDS, shades),
                        ..SHARDS
                    };
                    self.particles.burst(cell_middle(column, row), &shards);
                }
            }
            _ => {}
        }
    }

    /// Fireworks, which first climb the well as it empties.
    fn celebrate(&mut self, ticks: u32) {
        if !ticks.is_multiple_of(ENDING_PACE) {
            return;
        }
        let number = (ticks / ENDING_PACE) as i32;
        let at = match number as usize {
            row @ ..ROWS => cell_middle(row * 5 % 6, row),
            _ => Point::new(20 + number * 173 % 280, INSIDE.y + 20 + number * 47 % 80),
        };
        let rocket = Burst {
            gravity: 8,
            drift: (0, -60),
            colors: shades((number % i32::from(STAR)) as u8),
            ..SHARDS
        };
        self.particles.burst(at, &rocket);
    }
}

fn middle(cells: &CellSet) -> Point {
    let middles = cells.iter().map(|(column, row)| cell_middle(column, row));
    let sum = middles.fold(Point::default(), |sum, it| sum + it);
    let count = cells.count() as i32;
    Point::new(sum.x / count, sum.y / count)
}
