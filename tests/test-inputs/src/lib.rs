//! What tests need from outside the repository. A test never passes silently for want of it.
//!
//! If a whole collection is absent, the test is skipped and says so. If the collection is there and
//! lacks a file, the test fails.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, process::Command, thread};

/// The workspace's folder.
pub fn root() -> &'static Path {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders.nth(2).expect("this package is two folders down")
}

/// Says that the running test leaves something out. Unlike `eprintln!`, this is never hidden.
pub fn skip(what: &str) {
    let test = thread::current();
    let line = format!("skipped: {}: {what}\n", test.name().unwrap_or("a test"));
    io::stderr().write_all(line.as_bytes()).unwrap();
}

/// A file or folder of the sample collection beside the repository, or else a [`skip`].
#[track_caller]
pub fn corpus(path: &str) -> Option<PathBuf> {
    inside(&root().join("../shared/corpus"), path)
}

#[track_caller]
fn inside(collection: &Path, path: &str) -> Option<PathBuf> {
    if !collection.exists() {
        skip(&format!(
            "{path}, because there is no {}",
            collection.display()
        ));
        return None;
    }
    let found = collection.join(path).canonicalize();
    assert!(found.is_ok(), "{} lacks {path}", collection.display());
    found.ok()
}

/// The folder that `DOS_EXTRAS` names, or else a [`skip`] of `needed_for`.
#[track_caller]
pub fn extras(needed_for: &str) -> Option<PathBuf> {
    let Some(folder) = env::var_os("DOS_EXTRAS").filter(|folder| !folder.is_empty()) else {
        skip(&format!("{needed_for}, because DOS_EXTRAS is not set"));
        return None;
    };
    let folder = root().join(folder);
    assert!(
        folder.is_dir(),
        "DOS_EXTRAS: {} is not a folder",
        folder.display()
    );
    Some(folder)
}

/// Whether a program that knows `--version` is installed. If it is not, this is a [`skip`].
pub fn has_program(name: &str) -> bool {
    let is_there = Command::new(name).arg("--version").output().is_ok();
    if !is_there {
        skip(&format!("{name} is not installed"));
    }
    is_there
}

/// Copies of a file with a few bytes changed, some of them cut short. They are the same each time.
pub fn mutations(original: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut state = 13u64;
    let mut below = move |limit: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % limit
    };
    (0..count).map(move |_| {
        let mut file = original.to_vec();
        for _ in 0..=below(3) {
            let other = file[below(file.len())];
            let value = [0, 255, below(5) as u8, below(256) as u8, other][below(5)];
            file[below(original.len())] = value;
        }
        file.truncate(below(file.len() * 8));
        file
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "lacks absent.pcx")]
    fn a_collection_that_lacks_a_file_fails_the_test() {
        inside(root(), "absent.pcx");
    }

    /// Starts itself again, to see what the test harness lets through.
    #[test]
    fn a_skip_shows_though_the_test_passes() {
        const INNER: &str = "TEST_INPUTS_INNER";
        if env::var_os(INNER).is_some() {
            return assert_eq!(inside(&root().join("absent"), "a.pcx"), None);
        }
        let name = "tests::a_skip_shows_though_the_test_passes";
        let mut test = Command::new(env::current_exe().unwrap());
        let output = test.arg(name).env(INNER, "1").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{said}");
        assert!(
            said.starts_with(&format!("skipped: {name}: a.pcx")),
            "{said}"
        );
    }
}
