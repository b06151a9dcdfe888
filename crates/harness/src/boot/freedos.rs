//! The disks of an emulator that boots a real DOS, in place of the host's folders.

use super::builder::Boot;
use crate::{disk::Disk, scratch::Scratch};
use anyhow::{Context, Result, ensure};
use fatfs::{FileSystem, FsOptions};
use std::{
    fs,
    io::{Cursor, Read, Write},
    path::Path,
};

/// The program that ends the emulator.
pub(super) const QUIT: &str = "QUIT.COM";

impl Boot {
    /// Writes `a.img`, `c.img` and `d.img` to the scratch folder. `quit` is the code of [`QUIT`].
    pub(super) fn prepare_disks(&self, scratch: &Scratch, quit: &[u8]) -> Result<Vec<Disk>> {
        let kind = self.emulator.kind();
        ensure!(
            self.machines.is_empty(),
            "{kind} takes no DOSBox configuration"
        );
        let floppy = self.floppy.as_ref();
        let floppy = floppy.with_context(|| format!("{kind} needs a boot floppy"))?;
        let floppy = self
            .edit_floppy(floppy, scratch)
            .with_context(|| format!("cannot prepare the floppy {}", floppy.display()))?;
        let folder = scratch.path();
        fs::write(folder.join(QUIT), quit)?;
        let disks = vec![
            Disk::create(folder, &folder.join("d.img"))?,
            Disk::create(&self.folder, &folder.join("c.img"))?,
        ];
        fs::write(folder.join("a.img"), floppy)?;
        Ok(disks)
    }

    /// Returns the image with our start-up files on it.
    fn edit_floppy(&self, path: &Path, scratch: &Scratch) -> Result<Vec<u8>> {
        let mut config = String::from("SWITCHES=/N /F\r\nFILES=40\r\nDOS=HIGH\r\n");
        for (path, args) in &self.devices {
            config += &format!("DEVICE={}\r\n", scratch.add_file(path, args)?);
        }
        config += "SHELL=D:\\COMMAND.COM D:\\ /E:512 /P=A:\\AUTOEXEC.BAT\r\n";
        let autoexec = "@set BLASTER=A220 I5 D1 H5 T6\r\n@D:\\RUN.BAT\r\n";

        let mut image = fs::read(path)?;
        let volume = FileSystem::new(Cursor::new(&mut image[..]), FsOptions::new())?;
        for (name, text) in [("CONFIG.SYS", &config[..]), ("AUTOEXEC.BAT", autoexec)] {
            let mut file = volume.root_dir().create_file(name)?;
            file.truncate()?;
            file.write_all(text.as_bytes())?;
        }
        // The shell reloads itself after a program, which should not start the floppy's motor.
        let mut shell = Vec::new();
        let root = volume.root_dir();
        root.open_file("COMMAND.COM")?.read_to_end(&mut shell)?;
        fs::write(scratch.path().join("COMMAND.COM"), shell)?;
        drop(root);
        volume.unmount()?;
        Ok(image)
    }
}
