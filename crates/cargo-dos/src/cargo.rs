//! Starting cargo so that it can build for DOS, whatever the folder and the environment say.

use anyhow::{Context, Result, ensure};
use ia32_dos_rt::target::{PROTECTED, REAL};
use serde_json::Value;
use std::path::{self, Path, PathBuf};
use std::{env, process::Command};

/// Without the first, rustc refuses a target that it does not ship. The second has cargo rebuild
/// after `cargo dos setup` has replaced the libraries.
pub(crate) const RUSTC_FLAGS: &[&str] = &["-Zunstable-options", "-Zbinary-dep-depinfo"];
/// With this flag the target is like any other: it unwinds unless a profile says `panic = "abort"`,
/// which cargo ignores for tests. Only [`crate::wrap_rustc`] acts on it.
pub(crate) const UNWINDING: &str = "--cfg=dos_unwind";
/// Doctests are left to the host. The last keeps rustdoc from loading libraries that unwind.
const RUSTDOC_FLAGS: &[&str] = &[
    "-Zunstable-options",
    "--merge-doctests=no",
    "--test-args=--bench",
    "-Zcrate-attr=cfg(not(doctest))",
];

/// The user's own `rustc-wrapper`, while this tool stands in its place.
pub(crate) const NEXT_WRAPPER: &str = "CARGO_DOS_NEXT_WRAPPER";

/// `cargo` or `rustc`, unless the variable of that name gives another.
pub(crate) fn rust_tool(name: &str) -> Command {
    Command::new(env::var_os(name.to_uppercase()).unwrap_or(name.into()))
}

/// The cargo that started this tool, or else the one on `PATH`.
pub(crate) fn command(folder: &Path) -> Command {
    let mut cargo = rust_tool("cargo");
    cargo.current_dir(folder);
    cargo
}

/// What a command prints, or its complaint.
pub(crate) fn answer(command: &mut Command) -> Result<String> {
    let output = command.output();
    let output =
        output.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{}",
        complaint.trim().trim_start_matches("error: ")
    );
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

/// The workspace that `folder` is in, without its dependencies.
pub(crate) fn metadata(folder: &Path) -> Result<Value> {
    let text = answer(command(folder).args(["metadata", "--no-deps", "--format-version=1"]))?;
    Ok(serde_json::from_str(&text)?)
}

/// Every configuration file that applies in `folder`, merged.
pub(crate) fn config(folder: &Path) -> Result<Value> {
    let args = ["-Zunstable-options", "config", "get", "--format=json"];
    let text = answer(command(folder).args(args).env("RUSTC_BOOTSTRAP", "1"))?;
    Ok(serde_json::from_str(&text)?)
}

/// Whether plain cargo starts rustc through [`crate::wrap_rustc`].
pub(crate) fn uses_wrapper(config: &Value) -> bool {
    let variables = ["RUSTC_WRAPPER", "CARGO_BUILD_RUSTC_WRAPPER"];
    config["build"]["rustc-wrapper"] == "cargo-dos"
        && variables.iter().all(|name| env::var_os(name).is_none())
}

/// Whether these flags let rustc load the DOS targets. A space may follow the `-Z`.
pub(crate) fn allows_dos(flags: &str) -> bool {
    flags.contains("unstable-options")
}

/// Sets the variables with which `cargo` builds for DOS. The user's own flags are kept.
pub(crate) fn prepare_for_dos(cargo: &mut Command, config: &Value, is_test: bool) -> Result<()> {
    if config["build"]["target"].is_null() {
        set_default(cargo, "CARGO_BUILD_TARGET", PROTECTED.name);
    }
    if config["env"]["RUSTC_BOOTSTRAP"].is_null() {
        cargo.env("RUSTC_BOOTSTRAP", "1");
    }
    if let Some(folder) = env::var_os("CARGO_TARGET_DIR") {
        cargo.env("CARGO_TARGET_DIR", path::absolute(folder)?);
    }
    for target in [PROTECTED.name, REAL.name] {
        if config["target"][target]["runner"].is_null() {
            set_default(cargo, &target_variable(target, "RUNNER"), "cargo-dos run");
        }
    }
    if is_test {
        // A program without `std` cannot unwind, and is built beside the tests.
        for profile in ["DEV", "RELEASE"] {
            set_default(cargo, &format!("CARGO_PROFILE_{profile}_PANIC"), "abort");
        }
    }
    set_wrapper(cargo, config);
    let flags = [RUSTC_FLAGS, is_test.then_some(UNWINDING).as_slice()].concat();
    add_flags(cargo, config, "RUSTFLAGS", &flags);
    add_flags(cargo, config, "RUSTDOCFLAGS", RUSTDOC_FLAGS);
    Ok(())
}

fn set_default(cargo: &mut Command, variable: &str, value: &str) {
    if env::var_os(variable).is_none() {
        cargo.env(variable, value);
    }
}

/// The variable for a key of cargo's `[target.NAME]`.
fn target_variable(target: &str, key: &str) -> String {
    let target = target.to_uppercase().replace('-', "_");
    format!("CARGO_TARGET_{target}_{key}")
}

/// The running `cargo-dos`, unless another program is using this library.
pub(crate) fn this_tool() -> Option<PathBuf> {
    env::current_exe().ok().filter(|path| is_tool(path))
}

fn is_tool(path: &Path) -> bool {
    path.file_stem().is_some_and(|name| name == "cargo-dos")
}

/// Has cargo start rustc through this very tool, since the one on `PATH` may be another or none.
fn set_wrapper(cargo: &mut Command, config: &Value) {
    let Some(tool) = this_tool() else {
        if uses_wrapper(config) {
            cargo.env("RUSTC_WRAPPER", "");
        }
        return;
    };
    let variable = env::var_os("RUSTC_WRAPPER").or(env::var_os("CARGO_BUILD_RUSTC_WRAPPER"));
    let own = variable.or(config["build"]["rustc-wrapper"].as_str().map(Into::into));
    let own = own.map(PathBuf::from);
    if let Some(own) = own.filter(|own| !own.as_os_str().is_empty() && !is_tool(own)) {
        // Only cargo knows which folder such a path starts from.
        if own.is_relative() && own.components().count() > 1 {
            return;
        }
        cargo.env(NEXT_WRAPPER, own);
    }
    cargo.env("RUSTC_WRAPPER", tool);
}

/// Cargo takes its flags from only the first place that has any, so ours are added to that one.
fn add_flags(cargo: &mut Command, config: &Value, variable: &str, ours: &[&str]) {
    let mut append = |name: &str, separator: &str, configured: &str| {
        let own = env::var(name).unwrap_or_default();
        let is_lacking = |flag: &&str| {
            // Any more than a project needs would make a second build beside plain cargo's.
            let is_spare = RUSTC_FLAGS.contains(flag) && allows_dos(configured);
            !is_spare && !own.contains(flag) && !configured.contains(flag)
        };
        let flags = [&*own]
            .into_iter()
            .chain(ours.iter().copied().filter(is_lacking));
        let flags: Vec<_> = flags.filter(|flag| !flag.is_empty()).collect();
        cargo.env(name, flags.join(separator));
    };
    let encoded = format!("CARGO_ENCODED_{variable}");
    if env::var_os(&encoded).is_some() {
        return append(&encoded, "\x1f", "");
    }
    if env::var_os(variable).is_some() {
        return append(variable, " ", "");
    }
    for target in [PROTECTED.name, REAL.name] {
        let configured = config["target"][target][variable.to_lowercase()].to_string();
        append(&target_variable(target, variable), " ", &configured);
    }
}
