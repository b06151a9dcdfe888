//! The main menu, and the file that it reads and writes.

use crate::menu::{Row, State};
use crate::window::{ask, tell};
use crate::{cards::Cards, console::Console, joystick, keyboard, mouse, sound};
use alloc::format;
use ia32_dos_rt::println;
use mode13::storage::SafeFile;
use mode13_core::{Error, Result};
use mode13_formats::config::{self, Config};

/// What a new file starts from.
const NEW_FILE: &[u8] = b"; Run SETUP to change these settings, or edit them here.\r\n";

/// Runs the program under the game's `title`. `config_file` is the path that the game reads.
///
/// It is an error if there is no VGA, if the file cannot be read, or if it is damaged and the
/// player chooses to leave it so.
pub fn run(title: &str, config_file: &str) -> Result {
    let in_file = |cause: &dyn core::fmt::Display| Error::new(format!("{config_file}: {cause}"));
    let mut store = SafeFile::new(config_file);
    let found = store.load()?;
    let mut file = found.unwrap_or_else(|| NEW_FILE.into());
    let mut console = Console::open(title)?;
    let mut config = match config::decode(&file) {
        Ok(config) => config,
        Err(cause) => {
            let kept = store.keep_damaged()?;
            // A long line of the file must not push the rest out of the window.
            let text = format!(
                "{:.220}\n\nSETUP can start afresh. The file is then kept as {kept} when you save.",
                in_file(&cause).message()
            );
            let answers = ["Quit, and leave the file as it is", "Start afresh"];
            if ask(&mut console, "Damaged settings", &text, &answers) != Some(1) {
                return Err(in_file(&cause));
            }
            file = NEW_FILE.into();
            Config::default()
        }
    };
    let cards = Cards::detect();
    if config.sound_card.is_none() && cards.has_sound_blaster() {
        cards.adopt(&mut config);
    }
    let save = |config: &Config| {
        let file = config.write_into(&file).map_err(|cause| in_file(&cause))?;
        Ok(store.save(&file)?)
    };
    match main_menu(
        State {
            console,
            config,
            cards,
        },
        save,
    ) {
        true => println!("The settings are saved in {}.", config_file),
        false => println!("Nothing was changed."),
    }
    Ok(())
}

/// Returns whether the settings were saved, with the screen given back to DOS.
fn main_menu(mut state: State, mut save: impl FnMut(&Config) -> Result) -> bool {
    let rows = [
        Row::new("Sound and music", sound::page).value(sound::summary),
        Row::new("Keyboard", keyboard::page).value(keyboard::summary),
        Row::new("Mouse", mouse::page).value(mouse::summary),
        Row::new("Joystick", joystick::page).value(joystick::summary),
    ];
    let exits = ["Exit and save", "Quit without saving"];
    let answers = ["Yes, save and exit", "No, quit without saving"];
    let (at_start, mut selected) = (state.config, 0);
    loop {
        let exit = match state.menu("Main menu", &rows, &exits, &mut selected) {
            None if state.config == at_start => return false,
            None => ask(&mut state.console, "Exit", "Save your changes?", &answers),
            exit => exit,
        };
        match exit {
            Some(0) => {
                let Err(cause) = save(&state.config) else {
                    return true;
                };
                let text = format!("{cause}\n\nThe old settings are not lost.");
                tell(&mut state.console, "Not saved", &text);
            }
            Some(_) => return false,
            None => {}
        }
    }
}
