//! The tutorial's finished game, as the first release had it, on today's engine.

use mode13_emulator_tests::{Machine, Program, copy_of, root, search_path, target_folder};
use std::{fs, process::Command};

#[test]
fn the_first_releases_game_builds_passes_its_tests_and_plays() {
    let game = copy_of(root().join("tests/emulator/fixtures/tutorial-1"));
    fs::copy(root().join("Cargo.lock"), game.path().join("Cargo.lock")).unwrap();
    let target = target_folder();
    let patch = |name: &str, folder: &str| {
        let path = root().join(folder);
        format!("--config=patch.crates-io.{name}.path={path:?}")
    };
    let cargo = |args: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(args).current_dir(&game);
        cargo.arg(patch("mode13", "crates/engine"));
        cargo.arg(patch("mode13-assets", "crates/assets"));
        cargo.env("PATH", search_path()).env_remove("MODE13_BLESS");
        cargo.env("CARGO_TARGET_DIR", &target);
        let output = cargo.output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "cargo {args:?}: {said}");
        said
    };

    cargo(&["build", "--all-targets"]);
    let said = cargo(&["test"]);
    assert!(said.contains("2 passed; 0 failed"), "{said}");
    let program = Program::new(target.join("i386-dos/debug/night-owl.exe"));
    let run = Machine::default().run_clean(program.args(["/FRAMES=5"]).record_video());
    assert_eq!(run.exit_code, Some(0), "{run}");
    assert!(!run.screenshot().unwrap().is_blank());
}
