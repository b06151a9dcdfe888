//! The host's side of `harness/runner.rs`: which tests a program has.

use anyhow::{Context, Result, bail};
use std::{fs, path::Path};

const HEADING: &str = include_str!("../../harness/heading.txt");

/// A `#[test]` function.
#[derive(Clone, Debug)]
pub struct Test {
    /// Its path in its crate.
    pub name: String,
    /// The reason, which may be empty, if it has `#[ignore]`.
    pub ignored: Option<String>,
    /// The text to expect, which may be empty, if it has `#[should_panic]`.
    pub should_panic: Option<String>,
    pub(super) number: usize,
}

/// Whether a file is what `cargo test` builds for DOS.
pub fn is_test_program(path: &Path) -> bool {
    let mark = HEADING.trim_end().as_bytes();
    fs::read(path).is_ok_and(|image| image.windows(mark.len()).any(|it| it == mark))
}

/// Reads what a test program prints when it is asked for its list.
pub(super) fn parse(output: &str) -> Result<Vec<Test>> {
    let mut lines = output.lines().filter(|line| !line.is_empty());
    if lines.next() != Some(HEADING.trim_end()) {
        bail!("it did not list its tests:\n{output}");
    }
    let test = |(number, line)| {
        if line == "no_main" {
            bail!(
                "`no_main` hides this crate's tests. Start the crate with these lines instead:\n    \
                 #![cfg_attr(target_os = \"none\", no_std)]\n    \
                 #![cfg_attr(all(target_os = \"none\", not(test)), no_main)]"
            );
        }
        let mut fields = str::split(line, ' ').map(from_hex);
        let mut field = || fields.next().flatten();
        Ok(Test {
            name: field().context("its list of tests is damaged")?,
            ignored: field(),
            should_panic: field(),
            number,
        })
    };
    (1..).zip(lines).map(test).collect()
}

fn from_hex(text: &str) -> Option<String> {
    String::from_utf8(hex::decode(text).ok()?).ok()
}
