//! Vault: a first-person game on three floors.
//!
//! [`rules`] is the game with no picture or sound. `view` shows it, and `screens` joins the two.
#![forbid(unsafe_code)]

mod controls;
pub mod rules;
mod screens;
mod view;

use mode13::storage::{SaveSlots, Settings, Slot};
use mode13::{Controller, Name, map::Map, prelude::*};
use rules::World;

mode13::assets!();

/// The floors in order, each with its music.
pub const FLOORS: [(Name<Map>, Name<Tune>); 3] = [
    (res::map::CELLARS, res::music::CELLARS),
    (res::map::CATACOMBS, res::music::CATACOMBS),
    (res::map::TREASURY, res::music::TREASURY),
];
/// The first screen.
pub const TITLE: &str = "title";
/// Holds the options, and any bindings that the player has written in.
const SETTINGS_FILE: &str = "VAULT.INI";
const SAVE_VERSION: u16 = 1;

type Ctx<'a> = Context<'a, Game>;

/// What the screens share.
pub struct Game {
    /// The game that is being played, or that Continue resumes. It outlasts a disk that fails.
    pub world: Option<World>,
    slot: Slot,
    pad: Controller<controls::Act>,
    options: screens::SharedOptions,
}

impl Game {
    /// Returns whether it reached the disk.
    fn save(&mut self) -> bool {
        self.slot.store_value("Vault", &self.world)
    }
}

/// However the player quits, a game in progress is saved.
impl Drop for Game {
    fn drop(&mut self) {
        if self.world.is_some() {
            self.save();
        }
    }
}

/// Makes the game, ready to run from its [`TITLE`].
pub fn start() -> Result<BaseGame<Game>> {
    let (slot, world) = SaveSlots::new("VAULT", SAVE_VERSION).open(0, |save| {
        let world: Option<World> = save.value().filter(|_| save.version == SAVE_VERSION)?;
        let is_usable = world.iter().all(|world| world.floor < FLOORS.len());
        is_usable.then_some(world)
    });
    let state = Game {
        world: world.flatten(),
        slot,
        pad: controls::defaults(),
        options: screens::load_options(),
    };
    let setup = Setup::new().assets(res::PACK).fixed_timestep(rules::HZ);
    let mut game = BaseGame::start(setup, state)?;
    let settings = Settings::open(SETTINGS_FILE);
    let mut ctx = game.context();
    ctx.state.pad.restore(&settings, "Controls");
    ctx.state.options.borrow().apply(&mut ctx.audio);
    ctx.state.options.borrow_mut().page.set_theme(view::theme());
    game.add_screen(TITLE, screens::Title::new()?)?;
    Ok(game)
}
