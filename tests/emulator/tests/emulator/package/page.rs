//! Packages web pages, and has the tests in `tests/emulator/web` play them in browsers.

use super::{TITLE, add_file, game_of, unpack};
use cargo_dos::package::{Format, Game, Settings};
use mode13_emulator_tests::{Package, TempDir, build, cargo_dos, folder, root};
use serde_json::{Value, json};
use std::{fs, path::Path, process::Command};

fn settings(table: Value) -> Settings {
    let mut settings = Settings::titled("Witness");
    settings.cycles = 3000;
    for (key, value) in table.as_object().unwrap() {
        settings.set(key, value, "".as_ref()).unwrap();
    }
    settings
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
    let old_saves = root().join("tests/emulator/fixtures/first-page/saves.zip");
    fs::copy(old_saves, sites.join("one/old-saves.zip")).unwrap();

    let mut several = game_of(&[("VIEW", "view")]);
    several.add_program("WITNESS", &witness).unwrap();
    let mut own = settings(json!({
        "title": "<b>Witness</b>",
        "instructions": "Press <i>anything</i>.",
        "keyboard": "places",
        "capture-keys": ["F5"],
        "touch": { "pad": "wasd", "diagonals": false, "buttons": [{ "key": "Ctrl", "label": "<u>Fire" }, "Tab"] },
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

/// Packages finished programs in this workspace, as a user does. The page is in `GAMES-web`.
fn package_games(names: &[&str]) -> TempDir {
    let out = folder();
    let mut package = cargo_dos(root());
    package.args(["package", "--only=web", "--no-setup", "--out"]);
    package.arg(out.path());
    package.args(names.iter().map(|name| build(name)));
    let output = package.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    out
}

#[test]
fn finished_programs_are_described_by_their_own_packages() {
    let out = package_games(&["gems", "dungeon"]);
    let page = fs::read_to_string(out.path().join("GAMES-web/index.html")).unwrap();
    for text in ["falling-gems puzzle", "Space throws a dagger", "fixed 6000"] {
        assert!(page.contains(text), "{text} is not in {page}");
    }
}

#[test]
#[ignore = "it plays in real time: `make browsers` runs it"]
fn the_games_play_on_a_phone() {
    let sites = package_games(&["gems", "caverns", "dungeon", "vault", "adventure"]);
    run(sites.path(), "chromium", "games.test.js");
}
