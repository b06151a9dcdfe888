//! Plain cargo commands in a program's folder, and the opcode scan.

use cargo_dos::Build;
use mode13_emulator_tests::{root, search_path};
use std::{env, process::Command};

#[test]
fn cargo_run_works_in_a_programs_folder() {
    for folder in ["examples/hello", "examples/hello16"] {
        for profile in ["dev", "release"] {
            let output = Command::new(env!("CARGO"))
                .args(["run", "--quiet", "--profile", profile])
                .current_dir(root().join(folder))
                .env("PATH", search_path())
                .env("CI", "true")
                .env_remove("DISPLAY")
                .env_remove("WAYLAND_DISPLAY")
                .output()
                .unwrap();
            let greets = output.stdout.starts_with(b"Hello");
            assert!(output.status.success() && greets, "{folder}: {output:?}");
        }
    }
}

#[test]
fn a_pentium_instruction_fails_the_build_and_names_its_function() {
    for target in ["i386-dos", "i386-dos16"] {
        let build = Build::new(root().join("tests/probe"))
            .args(["--quiet", "--release", "--target", target])
            .args(["--bin=too-new", "--features=too-new"]);
        let error = build.run().unwrap_err().to_string();
        assert!(
            error.ends_with("rdtsc  in too_new::read_time_stamp"),
            "{error}"
        );
    }
}

#[test]
fn a_real_mode_program_that_is_too_large_is_told_so() {
    let output = Command::new(env::var_os("CARGO").unwrap())
        .args(["build", "--release", "--bin=large", "--target=i386-dos16"])
        .current_dir(root().join("tests/runtime"))
        .output()
        .unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("too large for i386-dos16"));
}
