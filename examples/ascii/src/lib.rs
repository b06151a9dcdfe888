//! Starfall: catch the falling stars and dodge the imps, in text mode at 12 frames a second.
#![no_std]
#![forbid(unsafe_code)]

mod actors;
mod scenery;

use actors::{Hero, Imp, Star};
use mode13::math::{Fixed, Random};
use mode13::physics::{Tiles, World};
use mode13::{Ticker, color::*, prelude::*};

const FRAME_HZ: u16 = 12;
const PHYSICS_HZ: u16 = 60;
const LIVES: i32 = 3;
const MOST_STARS: usize = 5;
const MOST_IMPS: usize = 8;
const STARS_PER_IMP: usize = 4;

/// What the entities share. Distances are in cells, and speeds in cells a physics step.
struct Game {
    world: World,
    random: Random,
    score: usize,
    best: usize,
    lives: i32,
}

struct Play;

impl Screen<Game> for Play {
    fn show(&mut self, ctx: &mut Context<Game>) -> Result {
        scenery::paint(ctx.background_cells);
        ctx.state.world.clear();
        (ctx.state.score, ctx.state.lives) = (0, LIVES);
        ctx.entities.spawn(Hero::new(ctx.state));
        ctx.entities.add_updater(populate);

        let (mut ticker, grid) = (Ticker::new(PHYSICS_HZ), scenery::collision());
        ctx.entities.add_updater(move |ctx| {
            for _ in 0..ticker.advance(ctx.time.delta_ms) {
                ctx.state.world.step(Tiles::new(&grid, 1, 1));
                actors::note_contacts(ctx);
            }
            Ok(())
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        if ctx.state.lives <= 0 {
            ctx.push("over");
        }
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<Game>, cells: &mut Cells) -> Result {
        let Game {
            score, best, lives, ..
        } = *ctx.state;
        cells.print_fmt(format_args!("Stars {score:<4} Best {best}"), (32, 0), WHITE);
        cells.draw_tally((73, 0), '♥', (lives, LIVES), (LIGHT_RED, BLACK));
        Ok(())
    }
}

/// Keeps stars falling, and lets in more imps as the score grows.
fn populate(ctx: &mut Context<Game>) -> Result {
    if ctx.time.tick.is_multiple_of(FRAME_HZ.into()) {
        if ctx.entities.iter::<Star>().count() < MOST_STARS {
            ctx.entities.spawn(Star::new(ctx.state));
        }
        if ctx.entities.iter::<Imp>().count() < MOST_IMPS.min(1 + ctx.state.score / STARS_PER_IMP) {
            ctx.entities.spawn(Imp::new(ctx.state));
        }
    }
    Ok(())
}

struct Over;

impl Screen<Game> for Over {
    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        if ctx.keys.pressed(Key::Enter) {
            ctx.switch_to("play");
        }
        Ok(())
    }

    fn draw_cells(&mut self, _: &mut Context<Game>, cells: &mut Cells) -> Result {
        cells.draw_box(Rect::new(26, 9, 28, 6), YELLOW, RED);
        cells.print("The imps got you", (32, 11), WHITE);
        cells.print("Enter plays again", (32, 12), YELLOW);
        Ok(())
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// Plays until Esc.
pub fn run() -> Result<ExitCode> {
    let setup = Setup::new()
        .mode(Mode::Text80x25)
        .fixed_timestep(FRAME_HZ)
        .frame_cap(FRAME_HZ)
        .controller(EngineController::Escape);
    let state = Game {
        world: World::new((0, Fixed::ratio(1, 64))),
        random: Random::new(0),
        score: 0,
        best: 0,
        lives: LIVES,
    };
    let mut game = BaseGame::start(setup, state)?;
    let ctx = game.context();
    ctx.state.random = Random::new(ctx.seed);
    game.add_screen("play", Play)?;
    game.add_screen("over", Over)?;
    game.run("play")
}
