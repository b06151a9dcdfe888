//! Free memory of each kind, and the A20 gate.

use crate::ask;
use ia32_dos_rt::{
    println,
    real_mode::{peek, peek_u16, segment_start},
};

const PROTECTION_ENABLED: u16 = 1;

pub fn report() {
    let (free, used_blocks) = conventional();
    println!("conventional bytes free: {}", free);
    println!("conventional blocks in use: {}", used_blocks);
    println!("allocation strategy: {:02x}", ask(0x21, 0x5800).eax as u8);
    println!(
        "extended KB from the BIOS: {}",
        ask(0x15, 0x8800).eax as u16
    );

    if ask(0x2f, 0x4300).eax as u8 == 0x80 {
        let entry = ask(0x2f, 0x4310);
        let (largest, total) = cpu::xms_free([entry.ebx as u16, entry.es]);
        println!("XMS KB free: {}, largest block {}", total, largest);
    }
    let status = cpu::machine_status();
    println!("machine status: {:02x}", status & 0x0f);
    let has_manager = status & PROTECTION_ENABLED != 0 && peek_u16(0x67 * 4 + 2) != 0;
    if has_manager && ask(0x67, 0xde00).eax & 0xff00 == 0 {
        println!("VCPI pages free: {}", ask(0x67, 0xde03).edx);
    }
    println!("DPMI host: {}", ask(0x2f, 0x1687).eax as u16 == 0);
    let wraps = (0..256).all(|offset| cpu::above_one_megabyte(offset) == peek(offset.into()));
    println!("A20 open: {}", !wraps);
}

/// Walks DOS's chain of memory blocks.
fn conventional() -> (u32, u32) {
    let lists = ask(0x21, 0x5200);
    let mut segment = peek_u16(segment_start(lists.es) + (lists.ebx & 0xffff) - 2);
    let (mut free, mut used_blocks) = (0, 0);
    loop {
        let block = segment_start(segment);
        let (owner, paragraphs) = (peek_u16(block + 1), peek_u16(block + 3));
        if owner == 0 {
            // With its header, so that it does not matter whether neighbours have been joined.
            free += (u32::from(paragraphs) + 1) * 16;
        } else {
            used_blocks += 1;
        }
        match segment.checked_add(paragraphs.saturating_add(1)) {
            Some(next) if peek(block) == b'M' => segment = next,
            _ => return (free, used_blocks),
        }
    }
}

#[cfg(target_os = "none")]
mod cpu {
    use core::arch::asm;

    /// The largest free block and the total, from the XMS driver at this offset and segment.
    pub fn xms_free(entry: [u16; 2]) -> (u16, u16) {
        let (largest, total);
        // SAFETY: function 8 changes only AX, BL and DX.
        unsafe {
            asm!(
                "lcallw *({entry:e})",
                entry = in(reg) &entry,
                inout("ax") 0x0800_u16 => largest,
                out("dx") total,
                out("bx") _,
                options(att_syntax),
            );
        }
        (largest, total)
    }

    pub fn machine_status() -> u16 {
        let status;
        // SAFETY: any program may read the status word.
        unsafe { asm!("smsw ax", out("ax") status, options(nomem, nostack)) };
        status
    }

    pub fn above_one_megabyte(offset: u16) -> u8 {
        let byte: u32;
        // SAFETY: it only reads, and it puts FS back.
        unsafe {
            asm!(
                "mov dx, fs",
                "mov fs, ax",
                "mov al, fs:[bx + 16]",
                "mov fs, dx",
                inout("eax") 0xffff => byte,
                in("bx") offset,
                out("dx") _,
                options(readonly, nostack),
            );
        }
        byte as u8
    }
}

#[cfg(not(target_os = "none"))]
mod cpu {
    pub fn xms_free(_: [u16; 2]) -> (u16, u16) {
        panic!("only DOS has an XMS driver")
    }

    pub fn machine_status() -> u16 {
        panic!("only DOS runs in real mode")
    }

    pub fn above_one_megabyte(_: u16) -> u8 {
        panic!("only DOS runs in real mode")
    }
}
