//! `cargo dos new` inside other people's workspaces.

use serde_json::Value;
use std::{fs, path::Path, process::Command};

const PACKAGE: &str = "[package]\nname = 'outer'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n";

/// The names of the workspace's members, in order. Fails if cargo has anything to say.
fn members(folder: &Path) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version=1"]);
    let output = cargo.current_dir(folder).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{folder:?}");
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap().iter();
    let mut names: Vec<_> = packages
        .flat_map(|package| package["name"].as_str())
        .collect();
    names.sort();
    names.join(" ")
}

#[test]
fn the_workspace_and_the_game_both_work() {
    // The keys of `[workspace]`, whether the root is a package, the game's folder, the line that
    // the manifest gains, and the members afterwards.
    #[rustfmt::skip]
    let cases = [
        ("members = ['crates/*']", false, "crates/owl", "exclude = [\"crates/owl\"]", "tool"),
        ("members = ['crates/*']", true, "crates/tool/../owl", "exclude = [\"crates/owl\"]", "outer tool"),
        ("members = ['crates/*']", false, "crates/dos/owl", "exclude = [\"crates/dos\"]", "tool"),
        ("members = ['crates/tool', 'games/*']", false, "games/owl", "exclude = [\"games/owl\"]", "tool"),
        ("members = ['*/*']", false, "owl", "exclude = [\"owl\"]", "tool"),
        ("members = ['crates/*']\nexclude = ['x'] # mine", false, "crates/owl", "exclude = ['x', \"crates/owl\"] # mine", "tool"),
        ("members = ['crates/tool']", false, "crates/owl", "", "tool"),
        ("", true, "owl", "", "outer"),
        ("members = ['crates/tool', 'owl']", false, "owl", "", "owl tool"),
        ("members = ['.', 'crates/*']", true, "crates/owl", "", "outer owl tool"),
    ];
    for (keys, is_package, game, gained, expected) in cases {
        let root = tempfile::tempdir().unwrap();
        let manifest = root.path().join("Cargo.toml");
        let package = if is_package { PACKAGE } else { "" };
        let before = format!("# Mine.\n{package}[workspace]\nresolver = '3'\n{keys}\n");
        fs::write(&manifest, &before).unwrap();
        let tool = root.path().join("crates/tool");
        fs::create_dir_all(&tool).unwrap();
        fs::write(tool.join("Cargo.toml"), PACKAGE.replace("outer", "tool")).unwrap();

        let mut new = Command::new(env!("CARGO_BIN_EXE_cargo-dos"));
        let output = new
            .args(["new", "--no-git", game])
            .current_dir(&root)
            .output()
            .unwrap();
        assert!(output.status.success(), "{keys}: {output:?}");
        assert_eq!(members(root.path()), expected, "{keys}");
        let after = fs::read_to_string(manifest).unwrap();
        let changed = after.lines().filter(|line| !before.contains(line));
        assert_eq!(changed.collect::<String>(), gained);

        let game = root.path().join(game);
        assert!(members(&game).contains("owl"), "{keys}");
        let home = if expected.contains("owl") {
            ".cargo/config.toml"
        } else {
            "Cargo.toml"
        };
        let text = fs::read_to_string(game.join(home)).unwrap();
        assert!(text.contains("\n[profile.dev]\nopt-level = 1\n"), "{text}");
    }
}
