//! Has a game's art and sound converted at build time, and packed into the .EXE.
//!
//! A game's `build.rs` names its manifest:
//!
//! ```no_run
//! mode13_assets::build("assets/RES.XML");
//! ```
//!
//! The game then says `mode13::assets!();`, and starts with `Setup::new().assets(res::PACK)`.
//!
//! The installed `cargo-dos` does the work, so no game has to compile the decoders.
#![forbid(unsafe_code)]

use std::path::{Path, PathBuf};
use std::{env, process::Command};

const TOOL: &str = "cargo-dos";

/// From a build script, packs what a manifest lists for `mode13::assets!`. The path starts from the
/// package's folder. Any error fails the build.
pub fn build(manifest: impl AsRef<Path>) {
    convert(manifest.as_ref(), &[]);
}

/// Like [`build`], with each resource also deflated if that saves an eighth. It loads more slowly.
pub fn build_compact(manifest: impl AsRef<Path>) {
    convert(manifest.as_ref(), &["--compact"]);
}

fn convert(manifest: &Path, options: &[&str]) {
    // `cargo dos` names itself as the wrapper, wherever it is.
    let wrapper = env::var_os("RUSTC_WRAPPER").map(PathBuf::from);
    let wrapper = wrapper.filter(|path| path.file_stem() == Some(TOOL.as_ref()));
    let mut tool = Command::new(wrapper.unwrap_or(TOOL.into()));
    tool.args(["dos", "build-assets"]).args(options);
    let cause = match tool.arg("--").arg(manifest).output() {
        Ok(run) if run.status.success() => {
            return print!("{}", String::from_utf8_lossy(&run.stdout));
        }
        Ok(run) => format!("{}\n{}", run.status, String::from_utf8_lossy(&run.stderr)),
        Err(cause) => cause.to_string(),
    };
    let advice = "Install the one that comes with this game's version of mode13.";
    let message = format!("{TOOL} could not convert the assets: {cause}\n{advice}");
    for line in message.lines() {
        println!("cargo::error={line}");
    }
}
