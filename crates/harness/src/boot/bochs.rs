//! Starting FreeDOS in Bochs, which checks segment limits as a real processor does.

use super::builder::{Boot, Display};
use crate::{disk::Disk, scratch::Scratch};
use anyhow::{Result, ensure};
use std::{fs, process::Command};

/// Sends the word after the code to port 8900h: `mov dx`, `mov si`, `mov cx`, `rep outsb`, `jmp $`.
const QUIT_CODE: &[u8] = b"\xba\x00\x89\xbe\x0d\x01\xb9\x08\x00\xf3\x6e\xeb\xfeShutdown";

/// As fast as QEMU's machine. Bochs's Sound Blaster is left out: it stops after a reset during DMA.
const MACHINE: &str = "\
display_library: sdl2
memory: guest=16, host=16
cpu: ips=16000000, reset_on_triple_fault=0
clock: sync=none
romimage: file=$BXSHARE/BIOS-bochs-legacy, options=fastboot
vga: extension=vbe, update_freq=1, realtime=0
sound: driver=dummy
speaker: enabled=0
mouse: type=ps2, enabled=0
port_e9_hack: enabled=1
panic: action=fatal
info: action=ignore
floppya: 1_44=a.img, status=inserted
ata0-master: type=disk, path=c.img, mode=flat
ata0-slave: type=disk, path=d.img, mode=flat
boot: floppy
";

impl Boot {
    pub(super) fn prepare_bochs(&self, scratch: &Scratch) -> Result<(Command, Vec<Disk>)> {
        ensure!(self.display == Display::Headless, "Bochs runs headless");
        let disks = self.prepare_disks(scratch, QUIT_CODE)?;
        fs::write(scratch.path().join("bochsrc"), MACHINE)?;
        // Distributions build it with its debugger, which waits to be told to go on.
        fs::write(scratch.path().join("debugger"), "continue\nquit\n")?;
        let mut command = self.emulator.command();
        command.args(["-q", "-f", "bochsrc", "-rc", "debugger"]);
        command.current_dir(scratch.path());
        command.env("SDL_VIDEODRIVER", "dummy");
        Ok((command, disks))
    }
}
