//! Drawing on DOS, where the processor runs the generated code and the kernels are assembly.

use mode13_emulator_tests::{Machine, Package, Program, cargo_dos, folder, on_each, root};
use std::{fs, path::PathBuf};

fn assert_checks_pass(profile: &str) {
    let mut command = cargo_dos(root().join("tests/gfx"));
    command.args(["test", "--lib", "--profile", profile, "--timeout=120"]);
    command.args([
        "--cpu=386",
        "--bus=free",
        "--cycles=20000",
        "--memory-manager=xms",
    ]);
    let output = command.output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    let has_run = stdout.contains("seeded::images::masked ... ok");
    assert!(output.status.success() && has_run, "{stdout}{stderr}");
}

#[test]
fn every_draw_equals_its_reference() {
    assert_checks_pass("release");
}

/// The host never runs the kernels for DOS, so only this would see their arithmetic overflow.
#[test]
fn a_debug_build_draws_the_same() {
    assert_checks_pass("dev");
}

#[test]
fn every_example_shows_something_and_quits() {
    let sources = fs::read_dir(root().join("examples/drawing/src/bin")).unwrap();
    let name = |path: PathBuf| path.file_stem().unwrap().display().to_string();
    let names: Vec<_> = sources.map(|file| name(file.unwrap().path())).collect();
    assert!(!names.is_empty());
    let programs = names.iter().flat_map(|name| {
        assert!(name.len() <= 8, "{name} is too long a name for DOS");
        let program = Program::new(Package::new("drawing").bin(name).build());
        let counted = program.clone().args(["/FRAMES=5"]).record_video();
        // A key is lost if it comes while a program is still making its tables.
        let escaped = (1..20).fold(program, |it, press| it.key(500 * press, "escape"));
        [counted, escaped]
    });
    let programs: Vec<_> = programs.collect();
    on_each([Machine::default()], |machine| {
        let runs = machine.run_clean_in(folder(), programs.clone());
        for (name, [counted, escaped]) in names.iter().zip(runs.as_chunks().0) {
            assert_eq!(counted.exit_code, Some(0), "{name}: {counted}");
            assert_eq!(escaped.exit_code, Some(0), "{name}: {escaped}");
            assert!(!counted.screenshot().unwrap().is_blank(), "{name}");
        }
    });
}
