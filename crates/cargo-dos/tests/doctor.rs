//! `cargo dos doctor`, on a project that is mended step by step.

use std::{fs, process::Command};

#[test]
fn it_names_what_is_wrong_and_how_to_mend_it() {
    let project = tempfile::tempdir().unwrap();
    let write = |name, text| fs::write(project.path().join(name), text).unwrap();
    let doctor = |variables: &[(&str, &str)], args: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-dos"));
        command.arg("doctor").args(args).current_dir(&project);
        command
            .env_remove("RUSTFLAGS")
            .env_remove("CARGO_DOS_IMAGE");
        let output = command.envs(variables.iter().copied()).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let words: Vec<_> = text.split_whitespace().collect();
        (output.status.success(), words.join(" "))
    };
    write("Cargo.toml", "[package]\nname = \"game\"");
    let wrong = [("RUSTFLAGS", "-O"), ("CARGO_DOS_EMULATOR", "absent")];
    let (is_ready, text) = doctor(&wrong, &["--os", "windows"]);
    for expected in [
        "FAILED .cargo/config.toml",
        "under [target.i386-dos]: runner = \"cargo-dos run\"",
        "FAILED RUSTFLAGS",
        "no emulator called absent",
        "winget install joncampbell123.DOSBox-X",
    ] {
        assert!(!is_ready && text.contains(expected), "{expected}: {text}");
    }

    fs::create_dir(project.path().join(".cargo")).unwrap();
    write(
        ".cargo/config.toml",
        "env.RUSTC_BOOTSTRAP = '1'\n[target.i386-dos]\n\
         rustflags = '-Z unstable-options'\nrunner = ['cargo-dos', 'run']",
    );
    let (is_ready, text) = doctor(&[], &[]);
    assert!(is_ready && text.contains("optional DOS image"), "{text}");
}
