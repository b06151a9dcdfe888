//! Starting FreeDOS in QEMU.

use super::builder::{Boot, Display};
use crate::{disk::Disk, scratch::Scratch};
use anyhow::{Result, ensure};
use std::process::Command;

/// `out 0xf4, al`, then `jmp $`.
const QUIT_CODE: [u8; 4] = [0xe6, 0xf4, 0xeb, 0xfe];

/// It runs in the scratch folder.
const MACHINE: &str = "-machine pc,pcspk-audiodev=sound -vga std,retrace=precise \
    -rtc clock=vm -nic none -no-reboot -boot a -device isa-debug-exit,iobase=0xf4 \
    -audiodev wav,id=sound,path=audio.raw -debugcon file:screens.raw \
    -drive format=raw,file=a.img,if=floppy \
    -drive format=raw,file=c.img,cache=unsafe -drive format=raw,file=d.img,cache=unsafe";

/// A 486 of about 16 million instructions a second, in emulated time.
const HARDWARE: &str = "-cpu 486 -m 16 -icount shift=6,sleep=off \
    -device sb16,audiodev=sound -device adlib,audiodev=sound";

/// Stopped at first. Four times as fast, for unoptimised code, and idle for as long as a PC would be.
const DEBUGGED: &str = "-gdb chardev:gdb -S -icount shift=4,sleep=on";

impl Boot {
    pub(super) fn prepare_qemu(&self, scratch: &Scratch) -> Result<(Command, Vec<Disk>)> {
        ensure!(
            self.display == Display::Headless || self.debugger.is_some(),
            "QEMU runs headless"
        );
        let disks = self.prepare_disks(scratch, &QUIT_CODE)?;
        let mut command = self.emulator.command();
        command.current_dir(scratch.path());
        command.args(MACHINE.split_whitespace());
        command.args(self.qemu_hardware.unwrap_or(HARDWARE).split_whitespace());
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
}
