//! A user's own project, with cargo set up as other people set it up.

use mode13_emulator_tests::{TempDir, build, cargo_dos, folder, root, search_path, target_folder};
use std::path::{Path, PathBuf};
use std::{fs, process::Command, time::Duration};

/// `.cargo/config.toml` as the first release wrote it.
const FIRST_CONFIG: &str = r#"
build.target = "i386-dos"
env.RUSTC_BOOTSTRAP = "1"
[target.i386-dos]
rustflags = ["-Zunstable-options", "-Zbinary-dep-depinfo"]
rustdocflags = ["-Zunstable-options", "--merge-doctests=no", "--test-args=--skip=line"]
runner = "cargo-dos run"
"#;

/// Its panics are on lines 6 and 9.
const MAIN: &str = r#"#![no_std]
#![cfg_attr(not(test), no_main)]
ia32_dos_rt::entry!(main);
fn main() {
    ia32_dos_rt::println!("mine: {}", cfg!(mine));
    panic!("on purpose");
}
#[test]
fn fails() { panic!("mine: {}, unwinds: {}", cfg!(mine), cfg!(panic = "unwind")) }
"#;

/// A new game, cut down to the runtime so that it builds quickly.
struct Project {
    work: TempDir,
    variables: Vec<(&'static str, String)>,
}

impl Project {
    fn new(name: &str, more_manifest: &str) -> Self {
        let (work, variables) = (folder(), Vec::new());
        let (code, said) = outcome(cargo_dos(&work).args(["new", "--no-git", "Jo's game"]));
        assert_eq!(code, 0, "{said}");
        let project = Self { work, variables };
        let manifest = format!(
            "package = {{ name = '{name}', edition = '2024' }}\n\
             lints.rust.unexpected_cfgs = 'allow'\n\
             dependencies.ia32-dos-rt.path = {:?}\n{more_manifest}",
            root()
        );
        project.write("Cargo.toml", manifest);
        project.write("Cargo.lock", fs::read(root().join("Cargo.lock")).unwrap());
        project.write("src/main.rs", MAIN);
        fs::remove_file(project.path("build.rs")).unwrap();
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.work.path().join("Jo's game").join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).with_file_name("")).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Runs `cargo`, or for `dos` the tool, and checks the exit code and parts of the output.
    #[track_caller]
    fn expect(&self, line: &str, code: i32, parts: &[&str]) -> String {
        let program = if line.starts_with("dos ") {
            "cargo-dos"
        } else {
            env!("CARGO")
        };
        let mut command = Command::new(program);
        command.args(line.split(' ')).current_dir(self.path(""));
        command.env("PATH", search_path()).env("CI", "true");
        for name in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "CARGO_TARGET_DIR",
            "CARGO_BUILD_BUILD_DIR",
        ] {
            command.env_remove(name);
        }
        // Backtraces need the lines, and nothing here needs speed.
        command.env("CARGO_PROFILE_DEV_DEBUG", "line-tables-only");
        let (found, said) = outcome(command.envs(self.variables.iter().cloned()));
        assert_eq!(found, code, "cargo {line}: {said}");
        for part in parts {
            assert!(said.contains(part), "cargo {line}: no {part:?} in {said}");
        }
        said
    }
}

/// The workspace's target folder, which has the macros and the converter's libraries compiled.
fn shared_target() -> (&'static str, String) {
    ("CARGO_TARGET_DIR", target_folder().display().to_string())
}

fn outcome(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), said)
}

#[test]
fn the_users_flags_take_effect() {
    let mut project = Project::new("owl", "");
    project.variables = vec![shared_target()];
    project.expect("test", 101, &["unwinds: true", "   0: owl::fails\n"]);
    project.variables = vec![shared_target(), ("RUSTFLAGS", "--cfg mine".into())];
    for line in ["run", "test", "dos run"] {
        project.expect(line, 101, &["mine: true"]);
    }
    project.expect("dos doctor", 0, &[]);

    project.write(".cargo/config.toml", FIRST_CONFIG);
    project.expect("dos test", 101, &["mine: true, unwinds: true"]);
    project.variables = vec![
        shared_target(),
        ("CARGO_ENCODED_RUSTFLAGS", "--cfg\x1fmine".into()),
    ];
    project.expect("dos run", 101, &["mine: true"]);
}

#[test]
fn symbols_follow_the_program_out_of_any_build_folder() {
    for is_new_layout in [false, true] {
        let mut project = Project::new("owl", "features.other = []");
        project.write(".cargo/config.toml", FIRST_CONFIG);
        project.write("examples/bat.rs", MAIN);
        let elsewhere = project.work.path().join("elsewhere");
        project.variables = vec![
            ("CARGO_BUILD_BUILD_DIR", elsewhere.display().to_string()),
            (
                "CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT",
                is_new_layout.to_string(),
            ),
            ("RUSTC_BOOTSTRAP", "1".into()),
        ];
        project.expect("build --bins --examples", 0, &[]);
        assert_eq!(
            elsewhere.join("i386-dos/debug/deps").exists(),
            !is_new_layout
        );
        for name in ["owl.sym", "examples/bat.sym"] {
            assert!(
                project.path("target/i386-dos/debug").join(name).exists(),
                "{name}"
            );
        }
        // Cargo then takes the first build back without linking it.
        project.expect("build --features=other", 0, &[]);
        let named = ["stack backtrace:", "owl::main\n"];
        project.write("report", project.expect("run", 101, &named));
        project.expect("dos symbolize report", 0, &["src/main.rs:6"]);
        project.expect("test", 101, &["stack backtrace:", "owl::fails\n"]);
        project.expect("dos size", 0, &["ia32_dos_rt"]);
    }
}

/// Links with the command line, then with a response file as rustc writes one on each system.
#[cfg(unix)]
const LINKER: &str = r#"#!/bin/sh
set -e
shift 2
for arg; do [ "$last" != -o ] || exe=$arg; last=$arg; done
printf '%s\n' "$@" | sed 's/"/\\"/g; s/.*/"&"/' >windows
printf '%s\n' "$@" | sed 's/[\\ ]/\\&/g' >unix
dos-link -flavor gnu "$@" && cp "$exe" direct.exe && cp "${exe%.exe}.sym" direct.sym
for system in windows unix; do
    rm "$exe" "${exe%.exe}.sym"
    dos-link -flavor gnu @$system
    cmp "$exe" direct.exe
    cmp "${exe%.exe}.sym" direct.sym
done
"#;

#[cfg(unix)]
#[test]
fn a_response_file_links_the_same_program_and_symbols() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::new("owl", "");
    project.write("linker", LINKER);
    fs::set_permissions(project.path("linker"), PermissionsExt::from_mode(0o755)).unwrap();
    // The folder's name has a space and an apostrophe, and this adds a backslash.
    let line = r"rustc --target-dir=a\b -- -Clinker=./linker -Cstrip=symbols";
    project.expect(line, 0, &[]);
    let file = fs::read_to_string(project.path("windows")).unwrap();
    assert!(
        file.contains("\"--strip-all\"\n") && file.contains(r"Jo's game/a\b"),
        "{file}"
    );
    project.expect(
        "dos run direct.exe",
        101,
        &["stack backtrace:", "src/main.rs:6"],
    );
}

#[test]
fn an_asset_that_is_replaced_by_an_older_file_is_converted_again() {
    let assets = root().join("crates/assets");
    let mut project = Project::new(
        "replaced",
        &format!("build-dependencies.mode13-assets.path = {assets:?}"),
    );
    project.variables = vec![shared_target()];
    project.write(
        "build.rs",
        "fn main() { mode13_assets::build(\"assets/RES.XML\") }",
    );
    project.write(
        "assets/RES.XML",
        "<resources><data name='a' path='a.txt'/></resources>",
    );
    let main = r#"#![no_std]
        #![cfg_attr(not(test), no_main)]
        ia32_dos_rt::entry!(main);
        fn main() {
            let pack = include_bytes!(concat!(env!("OUT_DIR"), "/assets.pak"));
            let text = pack.windows(9).find(|text| text.starts_with(b"version")).unwrap();
            ia32_dos_rt::println!("{}", str::from_utf8(text).unwrap());
        }
        #[test]
        fn prints() { main() }"#;
    project.write("src/main.rs", main);
    // Every version has the same size and the same date.
    let put = |name: &str, version: u8| {
        project.write(name, format!("version {version}"));
        let file = fs::File::options().write(true).open(project.path(name));
        let date = std::time::UNIX_EPOCH + Duration::from_secs(1_500_000_000);
        file.unwrap().set_modified(date).unwrap();
    };
    put("assets/a.txt", 1);
    project.expect("run", 0, &["version 1"]);
    for line in ["build", "dos build"] {
        assert!(
            !project.expect(line, 0, &[]).contains("Compiling"),
            "{line}"
        );
    }

    put("new.txt", 2);
    fs::rename(project.path("new.txt"), project.path("assets/a.txt")).unwrap();
    project.expect("run", 0, &["version 2"]);
    put("assets/a.txt", 3);
    project.expect("run", 1, &["a.txt has changed"]);
    project.expect("run", 0, &["version 3"]);
    project.expect("dos test --no-run", 0, &[]);
    put("assets/a.txt", 4);
    project.expect("dos test -- --nocapture", 0, &["version 4"]);
    put("assets/a.txt", 5);
    project.expect("dos package --profile=dev --only=zip", 0, &[]);
    unzip(&project.path("dist/REPLACED.ZIP"));
    project.expect("dos run dist/REPLACED.EXE", 0, &["version 5"]);
}

fn unzip(path: &Path) {
    let mut zip = zip::ZipArchive::new(fs::File::open(path).unwrap()).unwrap();
    zip.extract(path.parent().unwrap()).unwrap();
}

#[test]
fn a_built_program_is_packaged_with_setup_outside_any_project() {
    let work = folder();
    fs::copy(build("view"), work.path().join("GAME.EXE")).unwrap();
    let cache = tempfile::tempdir().unwrap();
    let mut package = cargo_dos(&work);
    package.args(["package", "GAME.EXE", "--only=zip", "--title=Night Owl"]);
    // The quickest build.
    package
        .env("CARGO_BUILD_BUILD_DIR", target_folder())
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
        .env("CARGO_PROFILE_RELEASE_LTO", "false");
    let (code, said) = outcome(package.env("XDG_CACHE_HOME", cache.path()));
    assert_eq!(code, 0, "{said}");
    unzip(&work.path().join("dist/GAME.ZIP"));
    let setup = fs::read(work.path().join("dist/SETUP.EXE")).unwrap();
    assert!(setup.starts_with(b"MZ") && setup.windows(9).any(|text| text == b"Night Owl"));
}
