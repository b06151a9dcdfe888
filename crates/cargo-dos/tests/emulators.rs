//! Telling the DOSBoxes apart, with scripts that stand in for them.
#![cfg(unix)]

use std::{env, fs, os::unix::fs::PermissionsExt, process::Command};

/// Refuses what would make Staging fail or hang, and has DOSBox 0.74 do the rest.
const STAGING: &str = r#"#!/bin/sh
[ "$1" != --version ] || { echo "dosbox-staging, version 0.82.2 (e9bf8)"; exit; }
[ "$1 $2 $3" = "-exit -nolocalconf -noprimaryconf" ] || { echo "Exit blocked"; exit 1; }
shift 3
grep '^output=' "$2" | tail -n 1 | grep -q texture || { echo "No OpenGL"; exit 1; }
PATH=${PATH#*:} exec dosbox "$@"
"#;
const DOSBOX_X: &str = "#!/bin/sh\necho 'DOSBox-X version 2025.02.01 SDL2' >&2";
/// mov ax, 4C07h; int 21h
const EXIT_7: &[u8] = &[0xb8, 7, 0x4c, 0xcd, 0x21];

// One test, because a script cannot run while another thread's child holds it open for writing.
#[test]
fn an_emulator_is_what_it_says_it_is_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("dosbox", STAGING), ("emulator", DOSBOX_X)] {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }
    fs::write(folder.path().join("seven.com"), EXIT_7).unwrap();
    let place = folder.path().display();
    let tool = |emulator: &str, args: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-dos"));
        command.args(args).current_dir(&folder);
        command.env("PATH", format!("{place}:{}", env::var("PATH").unwrap()));
        let output = command
            .env("CARGO_DOS_EMULATOR", emulator)
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let words: Vec<_> = text.split_whitespace().collect();
        (output.status.code().unwrap(), words.join(" "))
    };

    let (code, said) = tool("dosbox", &["run", "--headless", "--cpu=486", "seven.com"]);
    assert_eq!(code, 7, "{said}");
    for option in ["--wav=a.wav", "--screenshot=a.png", "--keys=a"] {
        let (code, said) = tool("dosbox", &["run", "--headless", option, "seven.com"]);
        assert!(
            code == 1 && said.ends_with("in use is DOSBox Staging"),
            "{said}"
        );
    }
    let (_, said) = tool("emulator", &["doctor"]);
    for row in [
        &format!("ok DOSBox-X {place}/emulator"),
        "optional DOSBox not found",
        &format!("ok DOSBox Staging {place}/dosbox"),
    ] {
        assert!(said.contains(row), "{row}: {said}");
    }
}
