//! Standing in for rustc, as cargo's `rustc-wrapper`.

use crate::cargo::{NEXT_WRAPPER, RUSTC_FLAGS, UNWINDING};
use crate::{adjustments, setup};
use ia32_dos_rt::target::{PROTECTED, REAL};
use std::{env, ffi::OsString, fs, path::Path, process::Command};

/// If `args` are what cargo gives a `rustc-wrapper`, returns the command to run in its place.
///
/// A `RUSTFLAGS` variable replaces a project's `rustflags`, so this puts ours back. It also makes
/// the adjustments that some crates need.
pub fn wrap_rustc(args: &[OsString]) -> Option<Command> {
    let is_rustc = |arg: &OsString| {
        let name = Path::new(arg).file_name().unwrap_or_default();
        name.to_string_lossy().contains("rustc") || env::var_os("RUSTC").as_ref() == Some(arg)
    };
    // Another wrapper, such as clippy's, may come before rustc.
    let rustc = args.iter().take(2).find(|arg| is_rustc(arg))?;
    let (program, args) = args.split_first()?;
    let next = env::var_os(NEXT_WRAPPER);
    let mut command = Command::new(next.as_ref().unwrap_or(program));
    // That wrapper may itself start this one.
    command.args(next.map(|_| program)).env_remove(NEXT_WRAPPER);
    // A long command line comes as `@FILE`, with an argument on each line.
    let expand = |arg: &OsString| {
        let arg = arg.to_string_lossy();
        let listed = arg.strip_prefix('@').map(fs::read_to_string);
        listed.and_then(Result::ok).unwrap_or(arg.into())
    };
    let lines: Vec<_> = args.iter().map(expand).collect();
    let words: Vec<_> = lines.iter().flat_map(|text| text.lines()).collect();
    let is_for = |target| words.windows(2).any(|pair| pair == ["--target", target]);
    let is_dos = is_for(PROTECTED.name) || is_for(REAL.name);
    match is_dos.then(|| adjustments::apply(&words)).flatten() {
        Some(words) => command.args(words),
        None => command.args(args),
    };
    if is_dos {
        command.args(RUSTC_FLAGS.iter().filter(|flag| !words.contains(flag)));
    }
    if is_for(PROTECTED.name)
        && is_to_unwind(&words)
        && let Some(sysroot) = setup::unwinding_sysroot(rustc)
    {
        command.arg("--sysroot").arg(sysroot);
    }
    Some(command)
}

fn is_to_unwind(words: &[&str]) -> bool {
    let mut strategies = words.iter().map(|word| word.trim_start_matches("-C"));
    let chosen = strategies.rfind(|word| word.starts_with("panic="));
    // Cargo asks with `--print` about the target as it is installed.
    !words.iter().any(|word| word.starts_with("--print"))
        && chosen.map_or(words.contains(&UNWINDING), |word| word == "panic=unwind")
}
