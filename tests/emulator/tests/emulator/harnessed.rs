//! `cargo test` and `cargo dos test` on DOS, with the tests of `tests/harnessed`.

use mode13_emulator_tests::{Machine, Program, cargo_dos, folder, on_each, root, search_path};
use std::path::{Path, PathBuf};
use std::{fs, process::Command, sync::OnceLock};

fn outcome(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

fn dos_test(args: &[&str]) -> (i32, String) {
    let mut command = cargo_dos(root().join("tests/harnessed"));
    outcome(command.arg("test").args(args))
}

/// The program of `tests/endings.rs`, which unwinds.
fn endings_program() -> PathBuf {
    static PROGRAM: OnceLock<String> = OnceLock::new();
    let program = PROGRAM.get_or_init(|| {
        let (_, text) = dos_test(&["--test=endings", "--no-run"]);
        let path = text.rsplit_once("endings.rs (").expect(&text).1;
        path.trim_end().trim_end_matches(')').into()
    });
    root().join("tests/harnessed").join(program)
}

/// Runs it as cargo would, but in `folder`.
fn endings(folder: &Path, args: &[&str]) -> (i32, String) {
    outcome(
        cargo_dos(folder)
            .arg("run")
            .arg(endings_program())
            .args(args),
    )
}

#[track_caller]
fn expect((code, text): (i32, String), expected_code: i32, parts: &[&str]) -> String {
    assert_eq!(code, expected_code, "{text}");
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
    text
}

/// Without the `rustc-wrapper`, these tests do not unwind.
#[test]
fn plain_cargo_test_runs_a_library_a_program_and_a_file_and_passes_doctests_by() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--target=i386-dos", "--", "--skip", "fails_"]);
    cargo.current_dir(root().join("tests/harnessed"));
    let parts = [
        "test tests::it_walks_and_saves ... ok",
        "test main_can_be_played ... ok",
        "test picture ... ignored, it writes a file",
        "test passes_by_panic - should panic ... ok",
        "test result: ok. 3 passed; 0 failed; 1 ignored; 0 measured; 8 filtered out",
        "Doc-tests harnessed",
    ];
    let text = expect(outcome(cargo.env("PATH", search_path())), 0, &parts);
    assert!(!text.contains("only on request"));
}

#[test]
fn each_failure_is_explained_and_spares_the_other_tests() {
    let parts = [
        "4 passed; 7 failed; 1 ignored",
        "exit code 7",
        "invalid opcode",
        "did not panic as expected",
        "---- fails_by_panic stdout ----\nthe sum is   2\n\nthread 'main' (1) panicked at",
        "endings::fails_by_fault",
        "the machine reset",
        "Error: no luck",
        "expected substring: \"0\"",
    ];
    expect(endings(folder().path(), &["--skip=hanging"]), 101, &parts);
}

#[test]
fn started_from_dos_the_harness_goes_on_after_a_failure() {
    let program = Program::new(endings_program()).args(["panic", "passes"]);
    on_each(Machine::matrix(), |machine| {
        let run = machine.run(program.clone());
        assert_eq!(run.exit_code, Some(101), "{run}");
        assert!(run.stdout.contains("4 passed; 3 failed"), "{run}");
    });
}

/// A loaded machine may stop the second test too, so it only has to get its turn.
#[test]
fn a_hang_ends_at_the_deadline() {
    let args = ["--timeout=3", "hanging", "passes_by_result"];
    let parts = ["stopped after 3s", "test passes_by_result ... "];
    expect(endings(folder().path(), &args), 101, &parts);
}

#[test]
fn filters_choose_and_the_machine_options_arrive() {
    let run = |args| endings(folder().path(), args);
    expect(run(&["--exact", "passes"]), 0, &["running 0 tests"]);
    let listed = ["picture: test\n\n1 test, 0 benchmarks"];
    expect(run(&["--list", "--ignored"]), 0, &listed);
    let shown = ["... seen only on request\nok"];
    expect(run(&["passes_by_result", "--nocapture"]), 0, &shown);
    let lost = dos_test(&["--test=endings", "--machine=absent.conf"]);
    expect(lost, 1, &["cannot read", "harnessed/absent.conf"]);
}

#[test]
fn a_golden_picture_is_missed_blessed_matched_and_then_differs() {
    let folder = folder();
    let run = |more| endings(folder.path(), &["--include-ignored", "picture", more]);
    expect(run("-q"), 101, &["no such file yet", "--bless"]);
    expect(run("--bless"), 0, &["1 passed"]);
    expect(run("-q"), 0, &["1 passed"]);
    fs::write(folder.path().join("CHANGED"), "").unwrap();
    let parts = ["endings.rs:", "1 of 8 pixels differ, from (2, 1) to (2, 1)"];
    expect(run("-q"), 101, &parts);
    for name in ["small.actual.png", "small.diff.png"] {
        assert!(folder.path().join("a long name é").join(name).exists());
    }
}
