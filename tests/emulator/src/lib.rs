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

pub use cargo_dos::{Audio, Boot, End, Frame, Kind, Program, Report, Run};
pub use desktop::Desktop;
pub use machine::{Cpu, Machine, Memory, on_each};
pub use package::{Package, build};
pub use probe::{assert_same_machine, probe};
pub use sound::{Channel, audible, loudness, pitch};
pub use tempfile::TempDir;

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Command,
    thread,
};

/// The workspace's folder.
pub fn root() -> &'static Path {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders.nth(2).expect("this package is two folders down")
}

/// `PATH`, with the `cargo-dos` that was built with the tests before any that is installed.
pub fn search_path() -> std::ffi::OsString {
    let test = env::current_exe().unwrap();
    let built = test.ancestors().nth(2).unwrap().to_owned();
    let path = env::var_os("PATH").unwrap();
    env::join_paths([built].into_iter().chain(env::split_paths(&path))).unwrap()
}

/// That `cargo-dos`, to be run in `folder`.
pub fn cargo_dos(folder: impl AsRef<Path>) -> Command {
    let mut command = Command::new("cargo-dos");
    command.current_dir(folder).env("PATH", search_path());
    command.env_remove("MODE13_BLESS");
    command
}

/// Says that the running test leaves something out. Unlike `eprintln!`, this is never hidden.
pub fn skip(what: &str) {
    let test = thread::current();
    let line = format!("skipped: {}: {what}\n", test.name().unwrap_or("a test"));
    io::stderr().write_all(line.as_bytes()).unwrap();
}

/// A file or folder of the sample collection beside the repository, or else a [`skip`].
pub fn corpus(path: &str) -> Option<PathBuf> {
    let found = root().join("../shared/corpus").join(path).canonicalize();
    found
        .inspect_err(|_| skip(&format!("there is no ../shared/corpus/{path}")))
        .ok()
}

/// The folder that `DOS_EXTRAS` names, or else a [`skip`] of `needed_for`.
pub fn extras(needed_for: &str) -> Option<PathBuf> {
    let folder = env::var_os("DOS_EXTRAS").filter(|folder| !folder.is_empty());
    if folder.is_none() {
        skip(&format!("{needed_for}, because DOS_EXTRAS is not set"));
    }
    folder.map(|folder| root().join(folder))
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
