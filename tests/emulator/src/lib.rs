//! Support for tests that boot DOS programs. Whatever goes wrong here panics, as a test should.
//!
//! ```no_run
//! use mode13_emulator_tests::{Machine, Program, build, on_each};
//!
//! let hello = build("hello");
//! on_each(Machine::matrix(), |machine| {
//!     let run = machine.run_clean(Program::new(&hello));
//!     assert_eq!(run.exit_code, Some(0));
//! });
//! ```

mod desktop;
mod joystick;
mod machine;
mod package;
mod probe;
mod sound;

pub use desktop::{Desktop, XServer, ask_to_end};
pub use machine::{Cpu, Machine, Memory, on_each};
pub use mode13_harness::{Audio, Boot, End, Frame, Kind, Program, Report, Run};
pub use package::{Package, build};
pub use probe::{assert_same_machine, probe};
pub use sound::{Channel, audible, loudness, pitch};
pub use tempfile::TempDir;
pub use test_inputs::{corpus, extras, has_program, root, skip};

use cargo_dos::Build;
use std::path::{Path, PathBuf};
use std::{env, ffi::OsString, fs, process::Command, sync::LazyLock};

/// The workspace's target folder. A project that builds there finds its dependencies compiled.
pub fn target_folder() -> PathBuf {
    Build::new(root()).folders().unwrap().remove(0)
}

/// `PATH`, with the `cargo-dos` that was built with the tests before any that is installed.
pub fn search_path() -> OsString {
    static SEARCH_PATH: LazyLock<OsString> = LazyLock::new(|| {
        let test = env::current_exe().unwrap();
        // `build.build-dir` takes the tests out of the target folder.
        let target = target_folder().join("debug");
        let tool = format!("cargo-dos{}", env::consts::EXE_SUFFIX);
        let mut folders = test.ancestors().chain([&*target]);
        let built = folders.find(|folder| folder.join(&tool).is_file());
        let built = built.expect("cargo-dos is built: test with --workspace");
        let path = env::var_os("PATH").unwrap();
        env::join_paths([built.into()].into_iter().chain(env::split_paths(&path))).unwrap()
    });
    SEARCH_PATH.clone()
}

/// That `cargo-dos`, to be run in `folder`.
pub fn cargo_dos(folder: impl AsRef<Path>) -> Command {
    let mut command = Command::new("cargo-dos");
    command.current_dir(folder).env("PATH", search_path());
    command.env_remove("MODE13_BLESS");
    command
}

/// An empty temporary folder, to be drive C.
pub fn folder() -> TempDir {
    TempDir::with_prefix("dos-test").unwrap()
}

/// A temporary copy of a folder, to be drive C.
pub fn copy_of(source: impl AsRef<Path>) -> TempDir {
    let copy = folder();
    copy_into(source.as_ref(), copy.path());
    copy
}

fn copy_into(source: &Path, destination: &Path) {
    for entry in fs::read_dir(source).unwrap() {
        let entry = entry.unwrap();
        let copy = destination.join(entry.file_name());
        if entry.path().is_dir() {
            fs::create_dir(&copy).unwrap();
            copy_into(&entry.path(), &copy);
        } else {
            // Not `fs::copy`, which would keep a read-only file so.
            fs::write(copy, fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}
