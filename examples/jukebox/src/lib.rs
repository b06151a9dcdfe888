//! Plays music and sound effects, with level meters.
#![no_std]
#![forbid(unsafe_code)]

mod controls;
mod deck;
mod list;
mod meters;
mod screen;
mod theme;

use mode13::{Embedded, prelude::*};

const USAGE: &str = "Usage: JUKEBOX [file ...] [/FRAMES=n] [/LOG=file]\n\
                     It plays MOD, S3M, XM, IT, MIDI, HSC, VGM, VGZ, VOC and WAV files,\n\
                     or the music and sounds of one game or pack.";

const OWN_FILES: Embedded = mode13::embed!(
    env!("OUT_DIR"),
    [
        "RES.XML",
        "TUNE.MOD",
        "TUNE.HSC",
        "TUNE.VGM",
        "COIN.WAV",
        "JUMP.WAV",
        "BELL.WAV",
        "FLYBY.WAV",
    ]
);

/// The whole program.
pub fn jukebox() -> Result<ExitCode> {
    let mut paths = mode13::args();
    // A path may start with a slash too, but then it has an extension.
    match (paths.iter()).find(|arg| arg.starts_with('/') && !arg.contains('.')) {
        Some(arg) if arg == "/?" => return Err(Error::new(USAGE)),
        Some(arg) => return Err(Error::new(format!("{arg}: unexpected argument\n{USAGE}"))),
        None => {}
    }
    let setup = match paths
        .iter()
        .position(|path| deck::has_extension(path, &[".PAK", ".EXE"]))
    {
        Some(at) => Setup::new().manifest(paths.remove(at)),
        None => Setup::new().manifest("RES.XML").embedded(OWN_FILES),
    };
    let mut game = BaseGame::start(setup, ())?;
    let ctx = &mut game.context();
    let list = list::List::new(paths, ctx.resources);
    // A bad first file is reported at the prompt, and any later one on the screen.
    let first = deck::Record::load(list.selection(), ctx.resources)?;
    game.add_screen("jukebox", screen::Jukebox::new(list, first))?;
    game.run("jukebox")
}
