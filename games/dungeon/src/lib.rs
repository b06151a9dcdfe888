//! Dungeon: a real-time crawl to the Lich's crown, in text mode at 12 frames a second.
//!
//! What is public lets a test read floors, and play by looking at the game.
#![no_std]
#![forbid(unsafe_code)]

mod controls;
mod floor;
mod hero;
mod ink;
mod level;
mod missile;
mod monster;
mod panel;
mod quest;
mod screens;
mod sight;
mod sound;
mod tactics;
mod tile;
mod view;

pub use floor::Floor;
pub use level::{Level, STEPS};
pub use monster::{Kind, Monster};
pub use quest::Quest;
pub use tile::Tile;

use mode13::{Controller, math::Random, prelude::*, storage::HighScores};

mode13::assets!();

const HZ: u16 = 12;
const NAMELESS: &str = "Nameless";

/// What the screens and entities share.
pub struct Game {
    /// The hero's fortunes.
    pub quest: Quest,
    /// The floor that is being played.
    pub level: Level,
    pad: Controller<controls::Act>,
    random: Random,
    scores: HighScores,
    /// Where the mouse was at the start.
    first_mouse: Option<Point>,
}

impl Game {
    /// Saves the quest's score, the first time. Returns whether it made the table.
    fn record_score(&mut self) -> bool {
        let points = self.quest.points;
        let record = || points != 0 && self.scores.record(NAMELESS, points).is_some();
        *self.quest.is_ranked.get_or_insert_with(record)
    }
}

/// The game with its screens, ready to run from `"title"`.
pub fn start() -> Result<BaseGame<Game>> {
    let setup = Setup::new().mode(Mode::Text80x25).assets(res::PACK);
    let state = Game {
        quest: Quest::default(),
        level: Level::new(Floor::default()),
        pad: controls::controller(),
        random: Random::new(0),
        scores: HighScores::open("DUNGEON.TOP", "the hollow crown"),
        first_mouse: None,
    };
    let mut game = BaseGame::start(setup.fixed_timestep(HZ).frame_cap(HZ), state)?;
    let ctx = game.context();
    ctx.state.random = Random::new(ctx.seed);
    screens::add_named(&mut game)?;
    Ok(game)
}

/// Plays until the player quits.
pub fn play() -> Result<ExitCode> {
    start()?.run("title")
}
