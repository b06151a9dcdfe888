//! Runs the code where the processor cannot: it knows just what `emit` writes.

extern crate std;

use super::emit::*;
use super::{Cells, PITCH, Routine};
use core::{cell::Cell, ptr};

// Images stay on their thread, and each thread may be running a game of its own.
std::thread_local!(static MEMORY_USED: Cell<usize> = const { Cell::new(0) });

pub fn memory_used() -> usize {
    MEMORY_USED.get()
}

pub fn update_memory_used(change: impl FnOnce(usize) -> usize) {
    MEMORY_USED.set(change(memory_used()));
}

pub unsafe fn run(code: *const u8, target: *mut u8) {
    // SAFETY: passed on to the caller.
    unsafe { interpret(code, target, 0, &[]) }
}

pub unsafe fn run_inked(code: *const u8, target: *mut u8, ink: u32) {
    // SAFETY: passed on to the caller.
    unsafe { interpret(code, target, ink, &[]) }
}

pub unsafe fn run_blended(code: *const u8, target: *mut u8, table: &[[u8; 256]; 256]) {
    // SAFETY: passed on to the caller.
    unsafe { interpret(code, target, 0, table.as_flattened()) }
}

pub unsafe fn run_grid(cells: &Cells, target: *mut u8) -> bool {
    let mut any_missing = false;
    for (y, x) in (0..cells.rows).flat_map(|y| (0..cells.columns).map(move |x| (y, x))) {
        // SAFETY: passed on to the caller.
        unsafe {
            let key = cells.keys.add(y * cells.stride + x).read();
            match cells.routines.get(usize::from(key)).map(Cell::get) {
                Some(routine) if routine == Routine::missing() => any_missing = true,
                Some(routine) => {
                    routine.run(target.add(y * cells.height * PITCH + x * cells.width))
                }
                None => {}
            }
        }
    }
    any_missing
}

struct Stream(*const u8);

impl Stream {
    unsafe fn take<T>(&mut self) -> T {
        // SAFETY: the caller reads no further than the code's last instruction.
        unsafe {
            let value = self.0.cast::<T>().read_unaligned();
            self.0 = self.0.add(size_of::<T>());
            value
        }
    }
}

unsafe fn interpret(code: *const u8, edi: *mut u8, eax: u32, table: &[u8]) {
    let (mut code, mut eax) = (Stream(code), eax.to_le_bytes());
    // SAFETY: the code is whole instructions up to a RET, and the caller answers for `edi`.
    unsafe {
        loop {
            let (opcode, size) = match code.take::<u8>() {
                RETURN => return,
                WORD_PREFIX => (code.take::<u8>() - 1, 2),
                opcode if opcode % 2 == 1 => (opcode - 1, 4),
                opcode => (opcode, 1),
            };
            let operand = match code.take::<u8>() {
                AT_EDI_NEAR => edi.wrapping_offset(code.take::<i8>().into()),
                AT_EDI_FAR => edi.wrapping_add(u32::from_le(code.take()) as usize),
                mode => {
                    assert_eq!([mode, code.take()], IN_TABLE);
                    let index = u32::from_le(code.take()) + u32::from_le_bytes(eax);
                    ptr::from_ref(&table[index as usize]).cast_mut()
                }
            };
            match opcode {
                LOAD_REGISTER => eax[0] = operand.read(),
                STORE_REGISTER => operand.copy_from(eax.as_ptr(), size),
                STORE_CONSTANT => (0..size).for_each(|at| operand.add(at).write(code.take())),
                _ => unreachable!("an instruction that is never emitted"),
            }
        }
    }
}
