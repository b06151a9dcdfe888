//! What `cargo dos package` writes, played as a player would.

mod page;

use cargo_dos::package::{Extra, Format, Game, OutFolder, Settings};
use mode13_emulator_tests::{Desktop, Machine, Program, build, folder, on_each};
use std::{fs, path::Path, path::PathBuf};
use zip::ZipArchive;

const TITLE: &str = "Été </title> \"%1\" & @@launch@@ 遊";

fn game_of(programs: &[(&str, &str)]) -> Game {
    let mut settings = Settings::titled(TITLE);
    (settings.name, settings.cycles) = ("GAME".into(), 8000);
    let mut game = Game::new(settings);
    for (name, package) in programs {
        game.add_program(name, &build(package)).unwrap();
    }
    game
}

fn add_file(game: &mut Game, to: &str, contents: &[u8]) {
    let source = folder();
    let (from, to) = (source.path().join("any name"), Some(to.into()));
    fs::write(&from, contents).unwrap();
    game.add_extra(&Extra { from, to }).unwrap();
}

fn write(out: impl AsRef<Path>, game: &Game, format: Format) -> Result<PathBuf, String> {
    let written = OutFolder::open(out.as_ref()).unwrap().write(game, format);
    Ok(written.map_err(|error| format!("{error:#}"))?.remove(0))
}

/// Writes a ZIP, and unpacks it beside itself.
fn unpack(out: &Path, game: &Game, format: Format) {
    let zip = fs::File::open(write(out, game, format).unwrap()).unwrap();
    ZipArchive::new(zip).unwrap().extract(out).unwrap();
}

#[test]
fn the_zips_configuration_starts_the_game() {
    let drive = folder();
    unpack(drive.path(), &game_of(&[("GAME", "view")]), Format::Zip);
    let readme = fs::read(drive.path().join("README.TXT")).unwrap();
    assert!(readme.starts_with(b"\x90t\x82 </title> \"%1\" & @@launch@@ You\r\n\xcd\xcd"));
    // The test's own lines come after the configuration's, and must be reached.
    let config = drive.path().join("DOSBOX.CFG");
    let text = fs::read_to_string(&config).unwrap();
    fs::write(&config, text.strip_suffix("exit\r\n").unwrap()).unwrap();
    on_each(Machine::emulators(), |machine| {
        let boot = machine.boot(&drive).machine(&config);
        let mut desktop = Desktop::start(boot.settings("[render]\nscaler=none"));
        desktop.wait_for_picture(|frame| {
            let [red, _, blue] = frame.pixel(frame.width / 5, frame.height * 15 / 100);
            red > 240 && blue < 130
        });
        desktop.key("Escape");
        desktop.finish();
    });
}

#[test]
fn the_floppy_runs_each_of_its_games() {
    let drive = folder();
    let mut game = game_of(&[("VIEW", "view"), ("HELLO", "hello"), ("SETUP", "setup")]);
    add_file(&mut game, "data/deep/note.txt", b"In a folder\r\n");
    write(&drive, &game, Format::Floppy).unwrap();
    on_each(Machine::emulators(), |machine| {
        let lines = [
            "imgmount a GAME.IMG -t floppy",
            "A:\\HELLO >C:\\OUT.TXT",
            "type A:\\DATA\\DEEP\\NOTE.TXT >>C:\\OUT.TXT",
            "A:\\VIEW /FRAMES=2",
            "if not errorlevel 1 A:\\HELLO >C:\\VIEWED.TXT",
        ];
        let boot = machine.boot(&drive).program(Program::new(build("hello")));
        lines
            .iter()
            .fold(boot, |boot, it| boot.command(it))
            .run()
            .unwrap();
        let take = |name| {
            let text = fs::read_to_string(drive.path().join(name)).unwrap();
            fs::remove_file(drive.path().join(name)).unwrap();
            text
        };
        let out = take("OUT.TXT");
        assert!(out.starts_with("Hello from Rust"), "{out}");
        assert!(out.contains("In a folder"), "{out}");
        assert!(take("VIEWED.TXT").starts_with("Hello from Rust"));
    });
}

#[test]
fn only_our_own_unchanged_files_are_replaced() {
    let out = folder();
    let mut game = game_of(&[("GAME", "hello")]);
    let zip = write(&out, &game, Format::Zip).unwrap();
    let again = folder();
    let again = write(&again, &game, Format::Zip).unwrap();
    assert!(fs::read(again).unwrap() == fs::read(&zip).unwrap());

    let image = write(&out, &game, Format::Floppy).unwrap();
    add_file(&mut game, "BIG.DAT", &vec![0; 1_500_000]);
    let error = write(&out, &game, Format::Floppy).unwrap_err();
    assert!(error.contains("more than the 1457664"), "{error}");
    assert!(!image.exists(), "the last release's image is still there");
    write(&out, &game, Format::Zip).unwrap();

    for (file, format) in [(zip, Format::Zip), (image, Format::Floppy)] {
        fs::write(&file, "mine").unwrap();
        write(&out, &game, format).unwrap_err();
        assert_eq!(fs::read(file).unwrap(), b"mine");
    }
}

#[test]
fn names_that_clash_on_dos_are_refused() {
    let mut game = game_of(&[("GAME", "hello")]);
    add_file(&mut game, "maps/a.tmx", b"");
    for to in ["game.exe", "MAPS\\A.TMX", "Maps", "game.exe/b"] {
        let (from, to) = (build("hello"), Some(to.into()));
        let error = game.add_extra(&Extra { from, to }).unwrap_err().to_string();
        assert!(error.contains("would both be"), "{error}");
    }
}
