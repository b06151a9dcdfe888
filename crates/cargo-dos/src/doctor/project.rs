//! Whether cargo is configured for DOS in the current folder.

use super::check::{Check, Need};
use crate::cargo::{self, allows_dos, answer, rust_tool};
use ia32_dos_rt::target::{PROTECTED, REAL};
use mode13_harness::tools::search;
use serde_json::Value;
use std::env;

const FLAG: &str = "-Zunstable-options";

/// Nothing outside a project.
pub(super) fn checks() -> Vec<Check> {
    if answer(rust_tool("cargo").arg("locate-project")).is_err() {
        return Vec::new();
    }
    let config = cargo::config(".".as_ref()).unwrap_or_default();

    let is_real = config["build"]["target"] == REAL.name;
    let target = if is_real { REAL.name } else { PROTECTED.name };
    let own = &config["target"][target];
    let has = |value: &Value, word| value.to_string().contains(word);
    let section = format!("[target.{target}]");
    let wanted = [
        (
            has(&config["env"]["RUSTC_BOOTSTRAP"], "1"),
            "[env]",
            "RUSTC_BOOTSTRAP = \"1\"",
        ),
        (
            allows_dos(&own["rustflags"].to_string()),
            &section,
            "rustflags = [\"-Zunstable-options\"]",
        ),
        (
            has(&own["runner"], "cargo-dos"),
            &section,
            "runner = \"cargo-dos run\"",
        ),
    ];
    let lacking = wanted.iter().filter(|it| !it.0);
    let lacking = lacking.map(|(_, section, line)| format!("\nunder {section}: {line}"));
    let lacking: String = lacking.collect();
    let lines = lacking.is_empty().then(|| format!("set up for {target}"));
    let doc_lines = allows_dos(&own["rustdocflags"].to_string()).then(|| "set".into());

    // Either replaces the flags of the configuration.
    let mut variables = ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS"].into_iter();
    let flags = match variables.find_map(|name| env::var(name).ok()) {
        Some(_) if cargo::uses_wrapper(&config) => Some("added to the project's flags".into()),
        Some(flags) => allows_dos(&flags).then(|| format!("has {FLAG}")),
        None => Some("not set".into()),
    };
    let runner = search("cargo-dos".as_ref()).map(|it| it.display().to_string());
    let mut checks = vec![
        Check::new(
            ".cargo/config.toml",
            Need::Always,
            lines.ok_or("incomplete"),
            format!("add these lines{lacking}"),
        ),
        Check::new(
            "rustdocflags",
            Need::For("`cargo test` in a library"),
            doc_lines.ok_or("not set"),
            format!(
                "add under {section}: rustdocflags = [\"{FLAG}\", \"--merge-doctests=no\", \"--test-args=--bench\"]"
            ),
        ),
        Check::new(
            "RUSTFLAGS",
            Need::Always,
            flags.ok_or("it hides the project's flags"),
            format!(
                "add {FLAG} to it, or unset RUSTC_WRAPPER and add under [build]: rustc-wrapper = \"cargo-dos\""
            ),
        ),
        Check::new(
            "cargo-dos",
            match cargo::uses_wrapper(&config) {
                true => Need::Always,
                false => Need::For("`cargo run` and `cargo test`"),
            },
            runner.ok_or("not on PATH"),
            "add its folder, usually ~/.cargo/bin, to PATH",
        ),
    ];
    // These are the same on every system.
    let sound = checks.iter_mut().filter(|it| it.found.is_ok());
    sound.for_each(|it| it.remedy.clear());
    checks
}
