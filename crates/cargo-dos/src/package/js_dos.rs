//! js-dos's `emulators` package, which is DOSBox for the browser.

use crate::files::{Files, cache_folder, read, sha512, write};
use crate::{cargo::answer, progress::progress};
use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use std::{fs, io::Read, process::Command};

/// `page/insides.js` knows places in this very build.
const VERSION: &str = "8.4.2";
const SHA512: &str = "a07e9cf3d99c045dd350006edf57154f461230799330c4d05a000d350ffe8cd7\
                      09d231d5ebc425e71d6067e0ac6fb0544be882918d6909561ba74f500daf9f30";
const SOURCE: &str = "https://github.com/js-dos/emulators";
const SHIPPED: [&str; 4] = [
    "package/LICENSE",
    "package/dist/emulators.js",
    "package/dist/wdosbox.js",
    "package/dist/wdosbox.wasm",
];

/// The emulator, its licence and a note of its source.
pub(super) fn files() -> Result<Files> {
    let tarball = tarball()?;
    let mut files = Files::new();
    for entry in tar::Archive::new(GzDecoder::new(&tarball[..])).entries()? {
        let mut entry = entry?;
        let is_this = |it: &&str| *entry.path_bytes() == *it.as_bytes();
        let name = SHIPPED.into_iter().find(is_this);
        if let Some((_, name)) = name.and_then(|it| it.rsplit_once('/')) {
            let name = name.replace("LICENSE", "LICENSE.txt");
            entry.read_to_end(files.entry(name).or_default())?;
        }
        if files.len() == SHIPPED.len() {
            break;
        }
    }
    let note = format!(
        "This folder holds unchanged files of the npm package \"emulators\" {VERSION}, which is\n\
         js-dos's build of DOSBox. It is free software under the GNU General Public\n\
         License, version 2: see LICENSE.txt.\n\nIts source is at {SOURCE}\n\n\
         For stereo and a joystick, ../page/insides.js changes the copy in memory.\n"
    );
    files.insert("SOURCE.txt".into(), note.into());
    Ok(files)
}

fn tarball() -> Result<Vec<u8>> {
    let name = format!("emulators-{VERSION}.tgz");
    let cached = cache_folder()?.join(&name);
    if let Some(bytes) = fs::read(&cached).ok().filter(|it| sha512(it) == SHA512) {
        return Ok(bytes);
    }
    progress("Fetching", format!("js-dos (emulators {VERSION} from npm)"));
    let bytes = fetch(&name).with_context(|| {
        format!(
            "cannot fetch the emulator. Check that npm is installed and reaches its registry; or run \
             `npm pack emulators@{VERSION}` elsewhere and copy the file to {}; or pass \
             --only zip,floppy. The cause",
            cached.display()
        )
    })?;
    if let Err(error) = write(&cached, &bytes) {
        eprintln!("warning: js-dos is not kept for next time: {error:#}");
    }
    Ok(bytes)
}

/// npm knows the user's registry, proxy and login.
fn fetch(name: &str) -> Result<Vec<u8>> {
    let work = tempfile::tempdir()?;
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.args(["pack", &format!("emulators@{VERSION}"), "--ignore-scripts"]);
    npm.args(["--loglevel=error", "--fetch-retries=0"]);
    answer(npm.arg("--pack-destination").arg(work.path()))?;
    let bytes = read(&work.path().join(name))?;
    ensure!(
        sha512(&bytes) == SHA512,
        "the registry sent a {name} with the wrong SHA-512"
    );
    Ok(bytes)
}
