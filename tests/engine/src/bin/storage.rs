//! Saves and loads each kind of file: `STORAGE folder save|load|fill [name]`.

#![cfg_attr(target_os = "none", no_std, no_main)]

use ia32_dos_rt::{fs::File, io::Write, println};
use mode13::storage::{self, HighScores, SaveSlots, Settings};
use mode13::{Controller, prelude::*};

mode13::entry!(main);

/// What a DOS command line cannot hold.
const TAIL: &str = " <&\"> a=b é遊 ";

fn main() -> Result {
    let args = mode13::args();
    let path = |name| format!("{}{name}", args[0]);
    let (ini, top) = (path("GAME.INI"), path("GAME.TOP"));
    let slots = SaveSlots::new(&path("GAME"), 1);
    let mut pad = Controller::new().action((), "Fire", [Key::Space.into()]);
    // Several of the pieces in which DOS is handed a file.
    let data: Vec<u8> = (0..70_000u32).map(|it| (it % 251) as u8).collect();
    if args[1] == "fill" {
        let mut file = File::create(&path("FILLER")).map_err(Error::new)?;
        let is_full = (0..4096).any(|_| file.write_all(&data[..512]).is_err());
        return is_full.then_some(()).ok_or(Error::new("not a floppy"));
    }

    let mut settings = Settings::load(&ini)?;
    let mut table = HighScores::load(&top, "key")?;
    if args[1] == "save" {
        let name = args[2].clone() + TAIL;
        settings.set("Player", "Name", &name)?;
        pad.rebind((), 0, JoyButton::B.into());
        table.insert(&name, table.entries().len() as u32)?;
        report(pad.save(&mut settings, "Controls"));
        report(table.save());
        report(slots.save(0, &name, &data));
        (settings, table) = (Settings::load(&ini)?, HighScores::load(&top, "key")?);
    }

    pad.reset();
    pad.load(&settings, "Controls")?;
    let name: String = settings
        .get("Player", "Name")?
        .ok_or(Error::new("no name"))?;
    let save = slots.load(0)?.ok_or(Error::new("no save"))?;
    assert!(save.data == data && save.title == name && table.entries()[0].name == name);
    let line = format!(
        "{} {}",
        name.strip_suffix(TAIL).unwrap_or("?"),
        pad.bindings(())[0]
    );
    println!("{}", line.as_str());
    Ok(())
}

fn report(result: storage::Result) {
    if let Err(error) = result {
        println!("{}", error.to_string().as_str());
    }
}
