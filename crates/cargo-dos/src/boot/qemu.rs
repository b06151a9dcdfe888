//! Starting FreeDOS in QEMU, with disk images in place of the host's folders.

use super::{Boot, Display, copy_to_drive_d};
use crate::{disk::Disk, running::Scratch};
use anyhow::{Context, Result, ensure};
use fatfs::{FileSystem, FsOptions};
use std::{
    fs,
    io::{Cursor, Read, Write},
    path::Path,
    process::Command,
};

/// The program that ends the emulator.
pub(super) const QUIT: &str = "QUIT.COM";
/// `out 0xf4, al`, then `jmp $`.
const QUIT_CODE: [u8; 4] = [0xe6, 0xf4, 0xeb, 0xfe];

/// A 486 of about 16 million instructions a second, in emulated time. It runs in the scratch folder.
const MACHINE: &str = "-machine pc,pcspk-audiodev=sound -cpu 486 -m 16 -vga std,retrace=precise \
    -icount shift=6,sleep=off -rtc clock=vm -nic none -no-reboot -boot a \
    -device sb16,audiodev=sound -device adlib,audiodev=sound -device isa-debug-exit,iobase=0xf4 \
    -audiodev wav,id=sound,path=audio.raw -debugcon file:screens.raw \
    -drive format=raw,file=a.img,if=floppy \
    -drive format=raw,file=c.img,cache=unsafe -drive format=raw,file=d.img,cache=unsafe";

/// Stopped at first. Four times as fast, for unoptimised code, and idle for as long as a PC would be.
const DEBUGGED: &str = "-gdb chardev:gdb -S -icount shift=4,sleep=on";

impl Boot {
    pub(super) fn prepare_qemu(&self, scratch: &Scratch) -> Result<(Command, Vec<Disk>)> {
        ensure!(
            (self.display == Display::Headless || self.debugger.is_some())
                && self.machines.is_empty(),
            "QEMU runs headless and takes no DOSBox configuration"
        );
        let floppy = self.floppy.as_ref().context("QEMU needs a boot floppy")?;
        let floppy = self
            .edit_floppy(floppy, scratch)
            .with_context(|| format!("cannot prepare the floppy {}", floppy.display()))?;
        let folder = scratch.path();
        fs::write(folder.join(QUIT), QUIT_CODE)?;
        let disks = vec![
            Disk::create(folder, &folder.join("d.img"))?,
            Disk::create(&self.folder, &folder.join("c.img"))?,
        ];
        fs::write(folder.join("a.img"), floppy)?;
        let mut command = self.emulator.command();
        command.args(MACHINE.split_whitespace()).current_dir(folder);
        if self.display == Display::Headless {
            command.args(["-display", "none"]);
        }
        if let Some(socket) = &self.debugger {
            let socket = socket.to_string_lossy().replace(',', ",,");
            command.args(["-chardev", &format!("socket,id=gdb,path={socket}")]);
            command.args(DEBUGGED.split_whitespace());
            // Out of reach of the Ctrl+C that is meant for the debugger.
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
        }
        Ok((command, disks))
    }

    /// Returns the image with our start-up files on it.
    fn edit_floppy(&self, path: &Path, scratch: &Scratch) -> Result<Vec<u8>> {
        let mut config = String::from("SWITCHES=/N /F\r\nFILES=40\r\nDOS=HIGH\r\n");
        for (path, args) in &self.devices {
            config += &format!("DEVICE={}\r\n", copy_to_drive_d(path, args, scratch)?);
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
