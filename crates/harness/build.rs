//! Assembles the real-mode launcher, with no tool but rustc.

use std::{env, path::PathBuf, process::Command};

fn main() {
    println!("cargo::rerun-if-changed=launcher");
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let status = Command::new(env::var_os("RUSTC").expect("cargo sets RUSTC"))
        .env("RUSTC_BOOTSTRAP", "1")
        .args(["launcher/launcher.rs", "--edition=2024"])
        .args(["--target=i586-unknown-linux-gnu", "-Cpanic=abort"])
        .args(["-Clinker=rust-lld", "-Clinker-flavor=ld.lld"])
        .args(["-Crelocation-model=static", "-Clink-arg=--oformat=binary"])
        .args(["-Clink-arg=-Tlauncher/launcher.ld", "-o"])
        .arg(out_dir.join("launcher.com"))
        .status()
        .expect("rustc starts");
    assert!(status.success(), "launcher/launcher.s did not assemble");
}
