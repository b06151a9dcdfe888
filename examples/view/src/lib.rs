//! Browses the images, sprites, fonts, palettes and sounds of a manifest.
#![no_std]
#![forbid(unsafe_code)]

mod browser;
mod list;
mod preview;
mod theme;
mod widgets;
mod zoom;

use mode13::{Embedded, prelude::*};
use preview::Preview;

const USAGE: &str = "Usage: VIEW [path\\RES.XML] [/SHOW=name] [/FRAMES=n] [/LOG=file]";

const OWN_FILES: Embedded = mode13::embed!(
    env!("OUT_DIR"),
    [
        "RES.XML",
        "DUSK.PCX",
        "SPRITES.PCX",
        "GOLD.XML",
        "GOLD.PCX",
        "PLAIN.XML",
        "PLAIN.PCX",
        "CHIME.VOC",
        "ZAP.VOC",
        "BOOM.VOC",
        "TONE440.VOC",
    ]
);

/// What both screens use.
struct Shared {
    font: Font,
    preview: Preview,
}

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
        None => Setup::new().manifest("RES.XML").embedded(OWN_FILES),
    };
    let shared = Shared {
        font: Font::built_in_proportional(),
        preview: Preview::default(),
    };
    let mut game = BaseGame::start(setup, shared)?;
    game.context().set_pointer(Pointer::Arrow);
    let mut list = list::List::new(game.context().resources);
    if let Some(name) = first {
        list.select_named(&name)?;
    }
    let title = path.unwrap_or_else(|| "built-in manifest".into());
    game.add_screen(browser::NAME, browser::Browser::new(title, list))?;
    game.add_screen(zoom::NAME, zoom::Zoom::default())?;
    game.run(browser::NAME)
}

/// A path may start with a slash too, but then it has an extension and no `=`.
fn is_switch(arg: &str) -> bool {
    arg.starts_with('/') && (arg.contains('=') || !arg.contains('.'))
}
