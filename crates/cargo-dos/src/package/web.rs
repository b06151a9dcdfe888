//! The web page that plays a game.

use super::{archive, game::Game, js_dos, settings::Settings, texts};
use crate::files::{Files, fingerprint};
use anyhow::Result;
use serde_json::{Value, json};

macro_rules! parts {
    ($($name:literal)*) => {
        &[$((concat!("page/", $name), include_str!(concat!("page/", $name)))),*]
    };
}

const PAGE: &str = include_str!("page/index.html");
const PARTS: &[(&str, &str)] = parts!(
    "attention.js" "cover.js" "database.js" "dom.js" "download.js" "drive.js"
    "emulator.js" "full-screen.js" "gamepad.js" "insides.js" "journal.js" "keyboard.js"
    "keys.js" "launch.js" "menus.js" "mouse.js" "page.css" "player.js"
    "saves.js" "screen.js" "sound.js" "touch.js" "worker.js"
);

pub(super) fn site(game: &Game) -> Result<Files> {
    let emulator = js_dos::files()?.into_iter();
    let mut site: Files = emulator
        .map(|(name, contents)| (format!("js-dos/{name}"), contents))
        .collect();
    site.extend(PARTS.iter().map(|&(name, text)| (name.into(), text.into())));
    site.insert("game.zip".into(), archive::zip(&texts::with_readme(game))?);
    site.insert("index.html".into(), page(game, &site).into());
    Ok(site)
}

/// A `Download` of the page's `launch.js`.
fn download(site: &Files, path: &str) -> Value {
    let (bytes, mut crc) = (&site[path], flate2::Crc::new());
    crc.update(bytes);
    let url = format!("{path}?{}", fingerprint(bytes));
    json!({ "url": url, "bytes": bytes.len(), "crc": crc.sum() })
}

/// A `Program` of the same.
fn program(name: &str, title: &str, settings: &Settings) -> Value {
    let mut program = json!({
        "name": name,
        "title": title,
        "description": settings.description,
        "instructions": settings.instructions,
        "config": texts::web_config(settings),
        "configFile": settings.config_file.replace('\\', "/"),
        "captureMouse": settings.capture_mouse,
    });
    settings.controls.describe(&mut program);
    program
}

fn page(game: &Game, site: &Files) -> String {
    let settings = &game.settings;
    let programs = game.programs.iter().map(|it| match game.own_settings(it) {
        Some(own) => program(it, &own.title, own),
        None => program(it, it, settings),
    });
    let mut for_setup = Settings::titled("Setup");
    (for_setup.cycles, for_setup.config_file) = (settings.cycles, settings.config_file.clone());
    let has_setup = game.has_setup() && game.programs[0] != "SETUP";
    let launch = json!({
        // Jam sites put every game on one origin, and each upload at a new path.
        "id": format!("{}/{}", settings.name, settings.title),
        "programs": programs.collect::<Vec<_>>(),
        "setup": has_setup.then(|| program("SETUP", "Setup", &for_setup)),
        "downloads": {
            "bundle": download(site, "game.zip"),
            "client": download(site, "js-dos/emulators.js"),
            "script": download(site, "js-dos/wdosbox.js"),
            "wasm": download(site, "js-dos/wdosbox.wasm"),
        },
    });
    let about = match &game.programs[..] {
        [only] => game.own_settings(only).unwrap_or(settings),
        _ => settings,
    };
    // One pass, so that a title may itself hold `@@`.
    let part = |(at, text): (usize, &str)| match text {
        _ if at % 2 == 0 => text.into(),
        "title" => escaped(&settings.title),
        "description" => escaped(&about.description),
        "instructions" => escaped(&about.instructions),
        _ => escaped(&launch.to_string()),
    };
    PAGE.split("@@").enumerate().map(part).collect()
}

/// Text for an element, or for an attribute in double quotes.
fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('"', "&quot;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}
