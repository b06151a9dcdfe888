//! INT 21h, and the buffer in conventional memory that data passes through.

use crate::io::{Error, Result};
use crate::real_mode::{self, Registers};
use crate::sys;
use core::sync::atomic::Ordering::Relaxed;

/// Where in the buffer ES:DI points, for the calls that take two things.
pub(crate) const SECOND: usize = 272;

/// The right to call DOS. It is held only within a function that runs none of the program's code.
pub(crate) struct Dos {
    /// DS:DX and DS:SI start out pointing at the buffer. After a call, its results.
    pub registers: Registers,
}

impl Dos {
    /// Fails in an interrupt handler, which may have interrupted DOS or a user of the buffer.
    #[inline]
    pub fn new() -> Result<Self> {
        if sys::in_handler() {
            return Err(Error::InHandler);
        }
        let (segment, offset) = sys::transfer_address();
        Ok(Self {
            registers: Registers {
                ds: segment,
                es: segment,
                edx: offset,
                esi: offset,
                edi: offset + SECOND as u32,
                ..Registers::default()
            },
        })
    }

    #[inline]
    pub fn buffer(&mut self) -> &mut [u8; sys::TRANSFER_SIZE] {
        // SAFETY: the buffer is set aside for this, and only one `Dos` is in use at a time.
        unsafe { &mut *sys::transfer_buffer() }
    }

    /// Calls a function that cannot fail. Any count in `cx` must fit the buffer.
    #[inline]
    pub fn run(&mut self, ax: u16, bx: u16, cx: u16) -> &Registers {
        let registers = &mut self.registers;
        (registers.eax, registers.ebx, registers.ecx) = (ax.into(), bx.into(), cx.into());
        registers.flags = 0;
        // SAFETY: this is no interrupt handler, and every pointer leads to the buffer.
        unsafe { real_mode::int(0x21, registers) };
        registers
    }

    /// Calls a function that reports failure in the carry flag, and returns AX.
    #[inline(always)]
    pub fn call(&mut self, ax: u16, bx: u16, cx: u16) -> Result<u16> {
        // Apart, so that a caller which ignores the error links no more than the number.
        self.call_for_number(ax, bx, cx).map_err(Error::from_dos)
    }

    /// Reads up to `most` bytes, and up to one buffer's worth. Returns none only at the end.
    #[inline(always)]
    pub fn read(&mut self, handle: u16, most: usize) -> Result<&[u8]> {
        let wanted = most.min(sys::TRANSFER_SIZE);
        let count = usize::from(self.call(0x3F00, handle, wanted as u16)?).min(wanted);
        Ok(&self.buffer()[..count])
    }

    #[inline]
    fn call_for_number(&mut self, ax: u16, bx: u16, cx: u16) -> core::result::Result<u16, u16> {
        let disk_error = &sys::resident().disk_error;
        disk_error.store(0, Relaxed);
        let registers = self.run(ax, bx, cx);
        match (registers.carry(), disk_error.load(Relaxed)) {
            (false, 0) => Ok(registers.eax as u16),
            (_, 0) => Err(registers.eax as u16),
            (_, code) => Err(code.into()),
        }
    }
}

/// Reads up to one buffer's worth. Returns 0 only at the end.
pub(crate) fn read(handle: u16, into: &mut [u8]) -> Result<usize> {
    let mut dos = Dos::new()?;
    let bytes = dos.read(handle, into.len())?;
    into[..bytes.len()].copy_from_slice(bytes);
    Ok(bytes.len())
}

/// Writes up to one buffer's worth.
#[inline]
pub(crate) fn write(handle: u16, bytes: &[u8]) -> Result<usize> {
    // To DOS, writing nothing means cutting the file off here.
    if bytes.is_empty() {
        return Ok(0);
    }
    let mut dos = Dos::new()?;
    let count = bytes.len().min(sys::TRANSFER_SIZE);
    dos.buffer()[..count].copy_from_slice(&bytes[..count]);
    match dos.call(0x4000, handle, count as u16)? {
        0 => Err(Error::DiskFull),
        written => Ok(written.into()),
    }
}
