//! The SETUP program of a game: it finds the hardware, lets the player choose and test it, and
//! writes `CONFIG.INI`. It runs on DOS only.
//!
//! ```no_run
//! fn main() -> mode13::Result {
//!     mode13_setup::run("Moon Miner", "CONFIG.INI")
//! }
//! ```
#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

mod console;
mod joystick;
mod keyboard;
mod menu;
mod mouse;
mod sound;
mod window;

use alloc::{format, string::String, vec::Vec};
use console::Console;
use ia32_dos_rt::println;
use menu::{Item, Menu, ask};
use mode13::{Config, Error, Result, storage::SafeFile};
use mode13_formats::config;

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
    let config = match config::decode(&file) {
        Ok(config) => config,
        Err(cause) => {
            let kept = store.keep_damaged()?;
            let text = format!(
                "{}\n\nSETUP can start afresh. The file is then kept as {kept} when you save.",
                in_file(&cause)
            );
            let answers = ["Quit, and leave the file as it is", "Start afresh"];
            if ask(&mut console, "Damaged settings", &text, &answers) != Some(1) {
                return Err(in_file(&cause));
            }
            file = NEW_FILE.into();
            Config::default()
        }
    };
    let session = Session {
        console,
        store,
        file,
        config,
    };
    match session.run() {
        true => println!("The settings are saved in {}.", config_file),
        false => println!("Nothing was changed."),
    }
    Ok(())
}

struct Session {
    console: Console,
    store: SafeFile,
    /// What the settings are written into.
    file: Vec<u8>,
    config: Config,
}

#[derive(Clone, Copy)]
enum Choice {
    Sound,
    Keyboard,
    Mouse,
    Joystick,
    Save,
    Quit,
}

impl Session {
    /// Returns whether the settings were saved, with the screen given back to DOS.
    fn run(mut self) -> bool {
        let mut cards = sound::Cards::detect();
        if self.config.sound_card.is_none() && cards.has_sound_blaster() {
            cards.adopt(&mut self.config);
        }
        let at_start = self.config;
        let mut menu = Menu::new("Main menu");
        loop {
            let Self {
                console, config, ..
            } = &mut self;
            console.set_layout(keyboard::layout(config));
            console.clear(&cards.report());
            let items = [
                Item::new(Choice::Sound, "Sound and music").value(sound::summary(config)),
                Item::new(Choice::Keyboard, "Keyboard").value(keyboard::summary(config)),
                Item::new(Choice::Mouse, "Mouse").value(mouse::summary(console, config)),
                Item::new(Choice::Joystick, "Joystick").value(joystick::summary(config)),
                Item::new(Choice::Save, "Exit and save").apart(),
                Item::new(Choice::Quit, "Quit without saving"),
            ];
            let save = match menu.run(console, &items) {
                Some(Choice::Save) => true,
                Some(Choice::Quit) => false,
                None if *config == at_start => false,
                None => {
                    let answers = ["Yes, save and exit", "No, quit without saving"];
                    match ask(console, "Exit", "Save your changes?", &answers) {
                        Some(answer) => answer == 0,
                        None => continue,
                    }
                }
                Some(page) => {
                    match page {
                        Choice::Sound => sound::page(console, config, &mut cards),
                        Choice::Keyboard => keyboard::page(console, config),
                        Choice::Mouse => mouse::page(console, config),
                        _ => joystick::page(console, config),
                    }
                    continue;
                }
            };
            if !save {
                return false;
            }
            match self.save() {
                Ok(()) => return true,
                Err(cause) => {
                    let text = format!("{cause}\n\nThe old settings are not lost.");
                    menu::tell(&mut self.console, "Not saved", &text);
                }
            }
        }
    }

    fn save(&mut self) -> Result {
        let file = self.config.write_into(&self.file);
        let file = file.map_err(|cause| Error::new(format!("{}: {cause}", self.store.path())))?;
        Ok(self.store.save(&file)?)
    }
}

/// A switch that is on unless the file says otherwise.
fn is_on(switch: Option<bool>) -> bool {
    switch != Some(false)
}

fn yes_or_no(switch: Option<bool>) -> &'static str {
    if is_on(switch) { "Yes" } else { "No" }
}

fn percent(value: u8) -> String {
    format!("{value}%")
}
