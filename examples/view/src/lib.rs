//! Browses the images, sprites, fonts, palettes, sounds and maps of a manifest, pack or game.
#![no_std]
#![forbid(unsafe_code)]

mod browser;
mod list;
mod pen;
mod preview;
mod theme;
mod zoom;

use mode13::prelude::*;

const USAGE: &str = "Usage: VIEW [RES.XML|X.PAK|GAME.EXE] [/SHOW=name] [/FRAMES=n] [/LOG=file]";

mode13::assets!();

/// The whole program.
pub fn view() -> Result<ExitCode> {
    let (mut path, mut first) = (None, None);
    for arg in mode13::args() {
        match mode13::switch(&arg, "SHOW") {
            Some(name) => first = Some(name.to_owned()),
            None if arg == "/?" => return Err(Error::new(USAGE)),
            None if path.is_some() || is_switch(&arg) => {
                return Err(Error::new(format!("{arg}: unexpected argument\n{USAGE}")));
            }
            None => path = Some(arg),
        }
    }
    let setup = match &path {
        Some(path) => Setup::new().manifest(path),
        None => Setup::new().assets(res::PACK),
    };
    let mut game = BaseGame::start(setup, preview::Preview::default())?;
    game.context().set_pointer(Pointer::Arrow);
    let list = list::List::new(game.context().resources, first.as_deref())?;
    let title = path.unwrap_or_else(|| "built-in manifest".into());
    game.add_screen(zoom::BROWSER, browser::Browser::new(title, list))?;
    game.add_screen(zoom::NAME, zoom::Zoom::default())?;
    game.run(zoom::BROWSER)
}

/// A path may start with a slash too, but then it has an extension and no `=`.
fn is_switch(arg: &str) -> bool {
    arg.starts_with('/') && (arg.contains('=') || !arg.contains('.'))
}
