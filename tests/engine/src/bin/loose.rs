//! Loads each sound that is named, and says how that went.

#![cfg_attr(target_os = "none", no_std, no_main)]

use ia32_dos_rt::println;
use mode13::prelude::*;

mode13::entry!(main);

fn main() -> Result {
    let mut game = BaseGame::start(Setup::new(), ())?;
    for path in mode13::args() {
        match game.context().resources.sound_file(&path) {
            Ok(_) => println!("loaded"),
            Err(error) => println!("{}", error.message()),
        }
    }
    Ok(())
}
