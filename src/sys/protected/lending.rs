//! Lets a child program have the extended memory that the stub's own host holds and does not use.
//!
//! The host takes all that there is at the start, and uses it from the top down. So while a child
//! runs, a few bytes of real-mode code answer for the BIOS and for the XMS driver.

use super::{linear, own_memory, way_in};
use crate::io::Result;
use crate::{Undo, at_exit, memory::DosBuffer, process::WayIn};
use core::arch::global_asm;
use core::{ops::Range, slice};

global_asm!(include_str!("../../asm/lending.s"), options(att_syntax));

/// What the code starts with.
#[repr(C)]
struct Header {
    /// The physical addresses of the memory.
    pool: [u32; 2],
    /// The handler that was there.
    earlier: u32,
}

unsafe extern "C" {
    static __dos_lending: u8;
    static __dos_lending_end: u8;
    // Offsets in that code.
    static __dos_lending_bios: u8;
    static __dos_lending_xms: u8;
    /// An offset in the stub.
    static __dos_pool: u8;
}

/// Dropping it ends the loan.
pub struct Loan {
    _undo: Undo,
    _code: DosBuffer,
}

pub fn lend_memory() -> Result<Option<Loan>> {
    // SAFETY: the stub keeps the two addresses there, and the two symbols enclose the code.
    let (pool, bytes) = unsafe {
        let code = &raw const __dos_lending..&raw const __dos_lending_end;
        let pool = own_memory(&raw const __dos_pool).cast::<[u32; 2]>().read();
        let Range { start, end } = code;
        (
            pool,
            slice::from_raw_parts(start, end.addr() - start.addr()),
        )
    };
    let (entry, vector, restore): (_, u32, fn(u32)) = match way_in() {
        WayIn::Raw => (&raw const __dos_lending_bios, 0x15, set_vector::<0x15>),
        _ if pool[1] != 0 => (&raw const __dos_lending_xms, 0x2F, set_vector::<0x2F>),
        _ => return Ok(None),
    };
    let mut code = DosBuffer::new(bytes.len())?;
    code.copy_from_slice(bytes);
    // SAFETY: the vector table is there to read, and the code starts with room for the header.
    let earlier = unsafe {
        let earlier = linear(vector * 4).cast::<u32>().read_volatile();
        code.as_mut_ptr()
            .cast::<Header>()
            .write(Header { pool, earlier });
        earlier
    };
    let undo = at_exit(restore, earlier);
    restore(u32::from(code.segment()) << 16 | entry as u32);
    Ok(Some(Loan {
        _undo: undo,
        _code: code,
    }))
}

fn set_vector<const VECTOR: u32>(handler: u32) {
    // SAFETY: it is the handler that was there, or ours, which stays until that is back.
    unsafe { linear(VECTOR * 4).cast::<u32>().write_volatile(handler) };
}
