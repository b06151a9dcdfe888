//! Settings, high scores and saves, on the headless disk.

#[path = "../common/mod.rs"]
mod common;
mod encoding;
mod faults;
mod formats;
mod going_on;
mod numbers;
mod values;

use mode13::ExitCode;
use mode13::headless::{Headless, Outcome};
use mode13::storage::{HighScores, Result, SaveSlots, Settings};

/// Runs `action` on a machine, and returns what it returned.
fn on<T>(machine: Headless, action: impl FnOnce() -> T) -> (T, Outcome) {
    let mut result = None;
    let outcome = machine.run(|| {
        result = Some(action());
        Ok(ExitCode::SUCCESS)
    });
    (result.unwrap(), outcome)
}

/// One kind of file, as a place for a text.
struct Kind {
    path: &'static str,
    save: fn(&str) -> Result,
    load: fn() -> Result<Option<String>>,
}

const KINDS: [Kind; 3] = [
    Kind {
        path: "GAME.INI",
        save: |text| {
            let mut settings = Settings::new("GAME.INI");
            settings.set("Player", "Name", text)?;
            settings.save()
        },
        load: || Settings::load("GAME.INI")?.get("player", "NAME"),
    },
    Kind {
        path: "GAME.TOP",
        save: |text| {
            let best = HighScores::load("GAME.TOP", "key").ok();
            let best = best.and_then(|table| Some(table.entries().first()?.points));
            let mut table = HighScores::new("GAME.TOP", "key");
            table.insert(text, best.unwrap_or(0) + 1)?;
            table.save()
        },
        load: || {
            let table = HighScores::load("GAME.TOP", "key")?;
            Ok(table.entries().first().map(|score| score.name.clone()))
        },
    },
    Kind {
        path: "GAME07.SAV",
        save: |text| SaveSlots::new("GAME", 3).save(7, text, text.as_bytes()),
        load: || {
            let save = SaveSlots::new("GAME", 3).load(7)?;
            let save = save.inspect(|save| assert_eq!(save.title.as_bytes(), save.data));
            Ok(save.map(|save| save.title))
        },
    },
];

impl Kind {
    fn saved(&self, machine: Headless, text: &str) -> Outcome {
        let (result, outcome) = on(machine, || (self.save)(text));
        result.unwrap();
        outcome
    }

    fn loaded(&self, machine: Headless) -> Option<String> {
        on(machine, self.load).0.unwrap()
    }
}
