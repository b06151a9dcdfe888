//! One DOS program to run, and how.

use crate::keys::{Input, KeyScript};
use anyhow::{Context, Result, ensure};
use ia32_dos_rt::cp437;
use std::path::{Path, PathBuf};

/// DOS keeps the command tail in 128 bytes, with its length and a carriage return.
const MAX_TAIL: usize = 126;

/// A program on the host's disk, with its arguments and what to record of it.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub(crate) path: PathBuf,
    args: Vec<String>,
    pub(crate) keys: Vec<(u32, Input)>,
    pub(crate) home: Option<PathBuf>,
    pub(crate) on_screen: bool,
    pub(crate) repeats: bool,
    pub(crate) video: bool,
    pub(crate) audio: bool,
}

impl Program {
    /// The .EXE or .COM file at `path`, whose name need not be one that DOS accepts.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            ..Self::default()
        }
    }

    /// Adds arguments. No shell sees them.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Taps a key about `at_ms` emulated milliseconds after the program is started.
    ///
    /// `name` is a letter, a digit, `f1` to `f12`, `enter`, `space`, `bs`, `tab`, `escape`, `up`,
    /// `down`, `left`, `right`, `ins`, `del`, `home`, `end`, `pgup`, `pgdown` or `break`, after any
    /// of `c-`, `a-` and `s-` for Ctrl, Alt and Shift. The keyboard sends one byte at each BIOS tick
    /// of 55 ms, so keys that are close together come late. DOSBox 0.74 cannot do this.
    pub fn key(self, at_ms: u32, name: &str) -> Self {
        self.hold_key(at_ms, name, 0)
    }

    /// Like [`key`](Self::key), but keeps the key down for `hold_ms`.
    pub fn hold_key(mut self, at_ms: u32, name: &str, hold_ms: u32) -> Self {
        let name = name.into();
        self.keys.push((at_ms, Input::Key { name, hold_ms }));
        self
    }

    /// Like [`key`](Self::key), but sends these bytes of scan code set 1.
    pub fn scan_codes(mut self, at_ms: u32, bytes: &[u8]) -> Self {
        self.keys.push((at_ms, Input::Bytes(bytes.into())));
        self
    }

    /// Adds the keys of a script, which starts with the program.
    pub fn keys(mut self, script: &KeyScript) -> Self {
        self.keys.extend_from_slice(&script.inputs);
        self
    }

    /// Keeps the files that the program saves beside its copy on `D:` from run to run, in a folder
    /// of its own under `homes`.
    pub fn keep_files_in(mut self, homes: &Path) -> Self {
        self.home = Some(homes.join(self.path.file_stem().unwrap_or_default()));
        self
    }

    /// Leaves the program's output on the DOS screen, where the host does not see it.
    pub fn on_screen(mut self) -> Self {
        self.on_screen = true;
        self
    }

    /// Runs it again whenever it exits with [`START_AGAIN`](ia32_dos_rt::process::START_AGAIN), as
    /// part of the same [`Run`](crate::Run). See [`Running::replace`](crate::Running::replace).
    pub fn repeatable(mut self) -> Self {
        self.repeats = true;
        self
    }

    /// Records the screen, for [`Run::frames`](crate::Run::frames). DOSBox 0.74 cannot do this.
    pub fn record_video(mut self) -> Self {
        self.video = true;
        self
    }

    /// Records the sound, for [`Run::audio`](crate::Run::audio).
    pub fn record_audio(mut self) -> Self {
        self.audio = true;
        self
    }

    /// The arguments as DOS hands them over, quoted where the runtime would otherwise split them.
    pub(crate) fn tail(&self) -> Result<Vec<u8>> {
        let mut tail = Vec::new();
        for arg in &self.args {
            let text = if arg.is_empty() || arg.contains([' ', '\t', '"']) {
                format!(" \"{}\"", arg.replace('"', "\"\""))
            } else {
                format!(" {arg}")
            };
            for character in text.chars() {
                let byte = cp437::encode(character).filter(|byte| !b"\0\r\n".contains(byte));
                tail.push(byte.with_context(|| {
                    format!("argument {arg:?}: a DOS command line cannot hold {character:?}")
                })?);
            }
        }
        ensure!(
            tail.len() <= MAX_TAIL,
            "the arguments take {} bytes, and a DOS command line holds {MAX_TAIL}",
            tail.len()
        );
        Ok(tail)
    }

    /// An 8.3 name as close to the file's own as DOS allows.
    pub(crate) fn dos_name(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let stem: String = stem
            .chars()
            .filter(|c| c.is_ascii_alphanumeric() || "_-".contains(*c))
            .take(8)
            .collect::<String>()
            .to_ascii_uppercase();
        let family = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_device = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&family);
        let stem = if stem.is_empty() || is_device {
            "PROGRAM"
        } else {
            &stem
        };
        format!("{stem}.{}", if self.is_com() { "COM" } else { "EXE" })
    }

    pub(crate) fn is_com(&self) -> bool {
        let extension = self.path.extension().unwrap_or_default();
        extension.eq_ignore_ascii_case("com")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn host_names_become_dos_names() {
        for (host, dos) in [
            ("a/view.exe", "VIEW.EXE"),
            ("my long game-1f2e.exe", "MYLONGGA.EXE"),
            ("tool.Com", "TOOL.COM"),
            ("lpt1.exe", "PROGRAM.EXE"),
            ("遊戲.exe", "PROGRAM.EXE"),
        ] {
            assert_eq!(Program::new(host).dos_name(), dos);
        }
    }
}
