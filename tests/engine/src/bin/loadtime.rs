//! `LOADTIME RES.XML` prints the milliseconds that starting takes, and loading the first resource
//! of each kind.
#![cfg_attr(target_os = "none", no_std, no_main)]

use ia32_dos_hal::pit::Pit;
use ia32_dos_rt::println;
use mode13::{Kind, prelude::*};

mode13::entry!(main);

fn main() -> Result<ExitCode> {
    let clock = Pit::start(1000);
    let setup = mode13::args()
        .into_iter()
        .fold(Setup::new(), Setup::manifest);
    let mut game = BaseGame::start(setup, ())?;
    println!("start\t{}", clock.ticks());

    let resources = game.context().resources;
    for kind in Kind::ALL {
        let Some(name) = resources.names(kind).next().map(String::from) else {
            continue;
        };
        resources.unload_all();
        let before = clock.ticks();
        let loaded = match kind {
            Kind::Image => resources.image(&name).is_ok(),
            Kind::Sprite => resources.sprite(&name).is_ok(),
            Kind::Font => resources.font(&name).is_ok(),
            Kind::Palette => resources.palette(&name).is_ok(),
            Kind::Sound => resources.sound(&name).is_ok(),
            Kind::Music => false,
        };
        let elapsed = clock.ticks() - before;
        if loaded {
            println!("{}\t{}", format!("{kind} {name}").as_str(), elapsed);
        }
    }
    Ok(ExitCode::SUCCESS)
}
