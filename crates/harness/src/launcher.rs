//! The host's side of `launcher/launcher.s`, through which every program is started.

use crate::{kept, keys, program::Program};
use anyhow::{Context, Result, bail, ensure};
use std::{fs, path::Path};

const CODE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/launcher.com"));
pub(crate) const PATH_SIZE: usize = 32;
const TAIL_SIZE: usize = 128;

const REDIRECT: u8 = 1;
const MIRROR: u8 = 2;
const END_CAPTURE: u8 = 4;
const DUMP_SCREEN: u8 = 8;
const REPEAT: u8 = 16;

pub(crate) const STDOUT: &str = "STDOUT";
pub(crate) const STDERR: &str = "STDERR";
const STATUS: &str = "STATUS";
/// `Program::dos_name` never has a `$`.
const LAUNCHER: &str = "$RUN.COM";

/// How a program is to be started.
pub(crate) struct Launch<'a> {
    pub program: &'a Program,
    /// The host folder that is drive C.
    pub drive_c: &'a Path,
    /// Whether text also shows on the DOS screen.
    pub mirror: bool,
    /// Whether the launcher runs under `DX-CAPTURE`.
    pub captured: bool,
    /// Whether the last picture goes to QEMU's debug port.
    pub dumped: bool,
}

impl Launch<'_> {
    /// Fills `folder`, which DOS knows as `dos_folder`, and returns the command to run.
    pub fn write(&self, folder: &Path, dos_folder: &str) -> Result<String> {
        let program = self.program;
        let path = &program.path;
        let image = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            image.starts_with(b"MZ") || program.is_com(),
            "{} is not a DOS program: build it with `--target i386-dos`",
            path.display()
        );
        fs::create_dir(folder)?;
        if let Some(home) = &program.home {
            kept::mirror(home, folder, &[])
                .with_context(|| format!("cannot read {}", home.display()))?;
        }

        // A program that DOS can reach under its own name stays beside its files.
        let name = program.dos_name();
        let own_name = path.file_name().unwrap_or_default();
        let on_drive_c = fs::canonicalize(self.drive_c.join(own_name)).ok();
        let in_place =
            own_name.eq_ignore_ascii_case(&name) && on_drive_c == Some(path.canonicalize()?);
        let dos_path = if in_place {
            format!("C:\\{name}")
        } else {
            fs::write(folder.join(&name), image)?;
            format!("{dos_folder}\\{name}")
        };

        let mut launcher = CODE.to_vec();
        launcher.push(
            (u8::from(!program.on_screen) * REDIRECT)
                | (u8::from(self.mirror) * MIRROR)
                | (u8::from(self.captured) * END_CAPTURE)
                | (u8::from(self.dumped) * DUMP_SCREEN)
                | (u8::from(program.repeats) * REPEAT),
        );
        let files = [STDOUT, STDERR, STATUS].map(|file| format!("{dos_folder}\\{file}"));
        for path in [dos_path].into_iter().chain(files) {
            let mut field = path.into_bytes();
            field.resize(PATH_SIZE, 0);
            launcher.extend(field);
        }
        let tail = program.tail()?;
        let mut field = [&[tail.len() as u8], &tail[..], b"\r"].concat();
        field.resize(TAIL_SIZE, 0);
        launcher.extend(field);
        launcher.extend(keys::script(&program.keys)?);
        fs::write(folder.join(LAUNCHER), launcher)?;
        Ok(format!("{dos_folder}\\{LAUNCHER}"))
    }
}

/// Copies what the program has left in `folder` to its home, if it has one.
pub(crate) fn keep_files(program: &Program, folder: &Path) -> Result<()> {
    let Some(home) = program.home.as_ref().filter(|_| folder.exists()) else {
        return Ok(());
    };
    let own = [STDOUT, STDERR, STATUS, LAUNCHER, &program.dos_name()];
    kept::mirror(folder, home, &own)
        .with_context(|| format!("cannot keep the program's files in {}", home.display()))
}

/// The exit code that the launcher left in `folder`, if the program has ended.
pub(crate) fn exit_code(folder: &Path) -> Result<Option<u8>> {
    match fs::read(folder.join(STATUS)).unwrap_or_default()[..] {
        [1, code] => Ok(Some(code)),
        [0, 8] => bail!("DOS has too little conventional memory to load it"),
        [0, error] => bail!("DOS could not load it (error {error})"),
        _ => Ok(None),
    }
}
