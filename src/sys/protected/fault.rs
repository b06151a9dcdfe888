//! Reports a processor fault, and ends the program.

use super::dpmi::{self, FarAddress};
use super::{THUNK_SIZE, backtrace, stack};
use crate::{process, report::Report};

/// A large frame moves the stack pointer up to a page before it touches memory.
const OVERFLOW_MARGIN: usize = 4096;

/// What the thunk pushed and, above that, the host.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Frame {
    edi: u32,
    esi: u32,
    ebp: u32,
    _handler_esp: u32,
    ebx: u32,
    edx: u32,
    ecx: u32,
    eax: u32,
    vector: u32,
    _host_return: [u32; 2],
    error_code: u32,
    eip: u32,
    _cs: u32,
    eflags: u32,
    esp: u32,
}

pub static mut FRAME: core::mem::MaybeUninit<Frame> = core::mem::MaybeUninit::uninit();

unsafe extern "C" {
    static __dos_fault_thunks: u8;
}

pub fn install() {
    const NMI: u8 = 2;
    // Unrolled, it would add half a kilobyte to every program.
    for vector in (0..core::hint::black_box(15)).filter(|&vector| vector != NMI) {
        let thunk = &raw const __dos_fault_thunks as u32 + u32::from(vector) * THUNK_SIZE;
        // SAFETY: the thunk is a fault handler. The host forgets it at exit.
        unsafe { dpmi::set_fault_handler(vector, FarAddress::own(thunk)) };
    }
}

pub extern "C" fn report() -> ! {
    super::disable_interrupts();
    // SAFETY: the thunk has just filled it in.
    let frame = unsafe { (&raw const FRAME).read().assume_init() };
    Report.text(frame.cause());
    Report.hex(" at ", frame.eip);
    for (label, value) in [
        ("\neax=", frame.eax),
        (" ebx=", frame.ebx),
        (" ecx=", frame.ecx),
        (" edx=", frame.edx),
        (" esi=", frame.esi),
        (" edi=", frame.edi),
        ("\nebp=", frame.ebp),
        (" esp=", frame.esp),
        (" eflags=", frame.eflags),
        (" vector=", frame.vector),
        (" error=", frame.error_code),
    ] {
        Report.hex(label, value);
    }
    Report.text("\n");
    backtrace::from(
        frame.ebp as usize,
        frame.esp as usize,
        true,
        backtrace::FRAMES,
    );
    process::exit(process::FAULTED)
}

impl Frame {
    fn cause(&self) -> &'static str {
        let esp = self.esp as usize;
        match self.vector {
            0 => "divide error",
            6 => "invalid opcode",
            7 => "no floating-point unit",
            12..=14 if esp < stack::around(esp).start + OVERFLOW_MARGIN => "stack overflow",
            12 | 13 => "protection fault (a null or stray pointer?)",
            14 => "page fault (a null or stray pointer?)",
            _ => "processor fault",
        }
    }
}
