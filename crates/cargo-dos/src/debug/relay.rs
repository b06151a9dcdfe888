//! Stands between gdb and QEMU, so that gdb sees one flat program at the addresses of its link.
//!
//! QEMU takes linear addresses and gdb knows nothing of segments, so the base is added here.

use super::link::{self, INTERRUPT, Link, Message};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{os::unix::net::UnixStream, sync::Arc, sync::mpsc, thread};

/// Where the built-in host puts the program's offset 0, and its selector for code.
const BASE: u32 = 0x40_0000;
const CODE_SELECTOR: &[u8] = b"43000000";
/// Where CS is in the answer to `g`: after the eight registers, EIP and the flags.
const CS_DIGITS: std::ops::Range<usize> = 80..88;

pub(super) struct Relay {
    qemu: Link,
    /// The addresses to which calls of DOS and the host return.
    landings: Vec<u32>,
}

impl Relay {
    pub fn new(qemu: UnixStream, landings: Vec<u32>) -> Self {
        let qemu = Link::new(qemu);
        Self { qemu, landings }
    }

    /// Runs until the program is at one of `addresses`. Returns whether it got there.
    pub fn run_to(&mut self, addresses: &[u32]) -> io::Result<bool> {
        self.mark('Z', addresses)?;
        let has_stopped = self.qemu.ask("c")?.starts_with(b"T");
        if has_stopped {
            self.mark('z', addresses)?;
        }
        Ok(has_stopped)
    }

    fn mark(&mut self, verb: char, addresses: &[u32]) -> io::Result<()> {
        let mut packets = addresses
            .iter()
            .map(|it| format!("{verb}0,{:x},1", it + BASE));
        packets.try_for_each(|packet| self.qemu.ask(packet).map(drop))
    }

    /// Serves gdb until it leaves. Once the machine has gone, `on_exit` gives the exit code.
    pub fn serve(mut self, gdb: UnixStream, on_exit: impl FnOnce() -> u8) -> io::Result<()> {
        let (mut from_gdb, mut to_qemu) = (Link::new(gdb.try_clone()?), self.qemu.writer()?);
        let (sender, packets) = mpsc::channel();
        let has_left = Arc::new(AtomicBool::new(false));
        let on_leaving = has_left.clone();
        // Ctrl+C comes while this thread waits for the machine to stop.
        thread::spawn(move || {
            while let Ok(message) = from_gdb.receive() {
                match message {
                    Message::Packet(packet) => drop(sender.send(packet)),
                    Message::Interrupt => drop(to_qemu.write_all(&[INTERRUPT])),
                }
            }
            on_leaving.store(true, Relaxed);
            to_qemu.shutdown(std::net::Shutdown::Both).ok();
        });
        for packet in packets {
            if packet == b"k" || packet.starts_with(b"vKill") || packet.starts_with(b"D") {
                return link::send(&gdb, b"OK");
            }
            match self.answer(&packet) {
                Ok(answer) if !answer.starts_with(b"W") => link::send(&gdb, &answer)?,
                _ if has_left.load(Relaxed) => break,
                _ => return link::send(&gdb, format!("W{:02x}", on_exit()).as_bytes()),
            }
        }
        Ok(())
    }

    fn answer(&mut self, packet: &[u8]) -> io::Result<Vec<u8>> {
        let mut answer = match packet {
            // gdb then falls back on `M`.
            [b'X' | b'x', ..] => return Ok(Vec::new()),
            [b'm' | b'M', ..] => self.qemu.ask(shift(packet, 1, BASE))?,
            [b'Z' | b'z', _, b',', ..] => self.qemu.ask(shift(packet, 3, BASE))?,
            _ => self.qemu.ask(packet)?,
        };
        if packet.starts_with(b"qSupported") {
            // Or gdb would take a step over one byte for a breakpoint, and move EIP back.
            answer.extend(b";swbreak+");
        }
        let has_run =
            matches!(packet, [b'c' | b'C' | b's' | b'S', ..]) || packet.starts_with(b"vCont;");
        if has_run && answer.starts_with(b"T") {
            if let Some(at) = answer.windows(6).position(|it| it == b"watch:") {
                answer = shift(&answer, at + 6, BASE.wrapping_neg());
            }
            self.leave_host()?;
        }
        Ok(answer)
    }

    /// gdb can make no sense of DOS or the host, so a stop there is put off until they return.
    fn leave_host(&mut self) -> io::Result<()> {
        let landings = self.landings.clone();
        while self.qemu.ask("g")?.get(CS_DIGITS) != Some(CODE_SELECTOR) {
            self.run_to(&landings)?;
        }
        Ok(())
    }
}

/// Adds `by` to the hex number that starts at `at`.
fn shift(packet: &[u8], at: usize, by: u32) -> Vec<u8> {
    let (head, rest) = packet.split_at(at);
    let (digits, tail) = rest.split_at(rest.iter().take_while(|it| it.is_ascii_hexdigit()).count());
    let address = u64::from_str_radix(&String::from_utf8_lossy(digits), 16).unwrap_or(0);
    let address = format!("{:x}", (address as u32).wrapping_add(by));
    [head, address.as_bytes(), tail].concat()
}
