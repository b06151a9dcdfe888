//! Packages web pages, and has the tests in `tests/emulator/web` play them in browsers.

use super::{TITLE, add_file, game_of, unpack};
use cargo_dos::package::{Format, Game, Project, Settings};
use mode13::{ExitCode, headless::Headless, storage::HighScores};
use mode13_emulator_tests::{Package, build, folder, root};
use serde_json::{Value, json};
use std::{fs, io::Write, path::Path, process::Command};
use zip::{ZipWriter, write::SimpleFileOptions};

fn settings(table: Value) -> Settings {
    let mut settings = Settings::titled("Witness");
    settings.cycles = 3000;
    for (key, value) in table.as_object().unwrap() {
        settings.set(key, value, "".as_ref()).unwrap();
    }
    settings
}

/// What the first release's page stored: a ZIP of the files that the game wrote.
fn write_old_saves(path: &Path) {
    let outcome = Headless::new().run(|| {
        HighScores::open("WITNESS.TOP", "witness").record("old", 5);
        Ok(ExitCode::SUCCESS)
    });
    let mut zip = ZipWriter::new(fs::File::create(path).unwrap());
    (zip.start_file("WITNESS.TOP", SimpleFileOptions::default())).unwrap();
    zip.write_all(&outcome.file("WITNESS.TOP").unwrap())
        .unwrap();
    zip.finish().unwrap();
}

fn write_test_sites(sites: &Path) {
    let witness = Package::new("engine").bin("witness").build();
    let title = format!("{TITLE} and the Very Long Way Down Below");
    let instructions = "<img src=x> is text.\n".repeat(12);
    let mut one = Game::new(settings(
        json!({ "title": title, "name": "WITNESS", "instructions": instructions }),
    ));
    one.add_program("WITNESS", &witness).unwrap();
    one.add_program("SETUP", &build("setup")).unwrap();
    add_file(&mut one, "data/deep/note.txt", b"In a folder");
    unpack(&sites.join("one"), &one, Format::Web);
    write_old_saves(&sites.join("one/old-saves.zip"));

    let mut several = game_of(&[("VIEW", "view")]);
    several.add_program("WITNESS", &witness).unwrap();
    let mut own = settings(json!({
        "title": "<b>Witness</b>",
        "instructions": "Press <i>anything</i>.",
        "keyboard": "places",
        "capture-keys": ["Tab", "F5"],
        "touch": { "pad": "wasd", "diagonals": false, "buttons": [{ "key": "Ctrl", "label": "<u>Fire" }] },
    }));
    own.description = "It says what it sees.".into();
    several.describe_program("WITNESS", own);
    unpack(&sites.join("several"), &several, Format::Web);
}

fn run(sites: &Path, browser: &str, script: &str) {
    let web = root().join("tests/emulator/web");
    let is_installed = web.join("node_modules").exists();
    assert!(is_installed, "run `scripts/install-tools tests` first");
    let mut node = Command::new("node");
    node.args(["--test-reporter=spec", script]).current_dir(web);
    let output = node.env("SITES", sites).env("PLAYER", browser).output();
    let output = output.expect("Node.js is not on PATH: `make test` installs it");
    let report = [output.stdout, output.stderr].concat();
    println!("{}", String::from_utf8_lossy(&report));
    assert!(output.status.success(), "{script} failed in {browser}");
}

fn play_test_sites(browser: &str) {
    let sites = folder();
    write_test_sites(sites.path());
    run(sites.path(), browser, "page.test.js");
}

#[test]
fn the_page_works_in_chromium() {
    play_test_sites("chromium");
}

#[test]
#[ignore = "`make browsers` installs Firefox and runs it"]
fn the_page_works_in_firefox() {
    play_test_sites("firefox");
}

#[test]
#[ignore = "it plays in real time: `make browsers` runs it"]
fn the_three_games_play_on_a_phone() {
    let sites = folder();
    let mut games = Game::new(Settings::titled("Games"));
    for name in ["gems", "caverns", "dungeon"] {
        let settings = Project::find(Some(name)).unwrap().settings(name).unwrap();
        games.add_program(name, &build(name)).unwrap();
        games.describe_program(&name.to_uppercase(), settings);
    }
    unpack(&sites.path().join("games"), &games, Format::Web);
    run(sites.path(), "chromium", "games.test.js");
}
