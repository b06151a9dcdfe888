//! `cargo dos setup`, with scripts in place of rustc and cargo: `make` is what runs the real ones.
#![cfg(unix)]

use std::{fs, os::unix::fs::PermissionsExt, path::PathBuf, process::Command};
use tempfile::TempDir;

const RUSTC: &str = r#"#!/bin/sh
case $1 in
-vV) cat "${0%/*}/version" ;;
--edition*) echo linker >"$5" ;;
*) echo "${0%/*}" ;;
esac
"#;
const CARGO: &str = r#"#!/bin/sh
echo >>"${0%/*}/builds"
[ ! -e "${0%/*}/broken" ] || exit 1
while [ $# -gt 0 ]; do
    case $1 in
    --target-dir) out=$2 ;;
    --target)
        mkdir -p "$out/$2/anywhere" && echo core >"$out/$2/anywhere/libcore.rlib"
        echo "{\"filenames\":[\"$out/$2/anywhere/libcore.rlib\"]}"
        ;;
    esac
    shift
done
"#;

struct Toolchain(TempDir);

impl Toolchain {
    /// One in which the targets have just been installed.
    fn set_up() -> Self {
        let toolchain = Self(TempDir::new().unwrap());
        fs::create_dir_all(toolchain.path("lib/rustlib/src/rust/library/core")).unwrap();
        for (name, text) in [("rustc", RUSTC), ("cargo", CARGO), ("version", "rustc 1")] {
            fs::write(toolchain.path(name), text).unwrap();
            fs::set_permissions(toolchain.path(name), PermissionsExt::from_mode(0o755)).unwrap();
        }
        toolchain.expect(&["--check"], 1, "not installed");
        toolchain.expect(&[], 0, "are installed");
        toolchain
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn builds(&self) -> usize {
        fs::read(self.path("builds")).unwrap().len()
    }

    #[track_caller]
    fn expect(&self, args: &[&str], code: i32, message: &str) {
        let output = Command::new(env!("CARGO_BIN_EXE_cargo-dos"))
            .args(["dos", "setup"])
            .args(args)
            .env("RUSTC", self.path("rustc"))
            .env("CARGO", self.path("cargo"))
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(message), "{said}");
        assert_eq!(output.status.code(), Some(code));
    }
}

// One test, because a script cannot run while another thread's child holds it open for writing.
#[test]
fn setup_repeats_notices_changes_and_can_be_undone() {
    let toolchain = Toolchain::set_up();
    toolchain.expect(&[], 0, "up to date");
    toolchain.expect(&["--check"], 0, "Programs get only `core` and `alloc`");
    let spec = fs::read_to_string(toolchain.path("lib/rustlib/i386-dos/target.json")).unwrap();
    assert!(spec.contains(r#""atomic-cas": false"#));
    assert_eq!(toolchain.builds(), 2);
    toolchain.expect(&["--force"], 0, "are installed");
    assert_eq!(toolchain.builds(), 4);

    for changed in [
        "version",
        "lib/rustlib/bin/dos-link.rs",
        "lib/rustlib/i386-dos/target.json",
        "lib/rustlib/i386-dos16/lib/libcore.rlib",
    ] {
        fs::write(toolchain.path(changed), "something else").unwrap();
        toolchain.expect(&["--check"], 1, "out of date");
        toolchain.expect(&[], 0, "are installed");
        toolchain.expect(&["--check"], 0, "up to date");
    }

    fs::write(toolchain.path("broken"), "").unwrap();
    toolchain.expect(&["--force"], 1, "did not build");
    toolchain.expect(&["--check"], 0, "up to date");

    for _ in 0..2 {
        toolchain.expect(&["--undo"], 0, "removed");
    }
    let left = fs::read_dir(toolchain.path("lib/rustlib")).unwrap();
    let mut left: Vec<_> = left.map(|entry| entry.unwrap().file_name()).collect();
    left.sort();
    assert_eq!(left, ["bin", "src"]);
    assert!(!toolchain.path("lib/rustlib/bin/dos-link").exists());
}
