//! Runs the code where the processor cannot: it knows just what `emit` writes.

extern crate std;

use super::emit::*;
use super::{Cells, Letter, Routine, cache::Cache};
use core::cell::Cell;
use std::vec::Vec;

pub fn with_cache<R>(action: impl FnOnce(&Cache) -> R) -> R {
    // Images stay on their thread, and each thread may be running a game of its own.
    std::thread_local!(static CACHE: Cache = const { Cache::new() });
    CACHE.with(action)
}

pub unsafe fn run(code: *const u8, target: *mut u8) {
    // SAFETY: passed on to the caller.
    unsafe { run_inked(code, target, 0) }
}

pub unsafe fn run_inked(code: *const u8, target: *mut u8, ink: u32) {
    // SAFETY: passed on to the caller.
    unsafe { interpret(code, target, ink, core::ptr::null()) }
}

pub unsafe fn run_with_table(code: *const u8, target: *mut u8, table: *const u8) {
    // SAFETY: passed on to the caller.
    unsafe { interpret(code, target, 0, table) }
}

pub unsafe fn run_guarded(guard: *const u8, code: *const u8, target: *mut u8, kept: *mut u8) {
    let (mut guard, mut stack) = (Stream(guard), Vec::new());
    // SAFETY: the guard is whole instructions up to a RET, and the caller answers for the rest.
    unsafe {
        let operand = |guard: &mut Stream| {
            let offset = u32::from_le(guard.take()) as usize;
            kept.add(offset).cast::<[u8; STRIP]>()
        };
        while guard.0.read() != RETURN {
            match guard.take() {
                PUSH => stack.push(operand(&mut guard).read()),
                POP => operand(&mut guard).write(stack.pop().expect("each pop has a push")),
                CALL => run(code, target),
                _ => unreachable!("an instruction that is never emitted"),
            }
        }
    }
}

pub unsafe fn run_text(
    letters: &[Cell<Letter>],
    text: &[u8],
    mut target: *mut u8,
    mut room: u32,
    ink: u32,
) -> (usize, *mut u8) {
    for (index, &byte) in text.iter().enumerate() {
        let Letter { routine, advance } = letters[usize::from(byte)].get();
        // SAFETY: passed on to the caller.
        unsafe { routine.run_inked(target, ink) };
        if advance > room {
            return (index, target);
        }
        (target, room) = (target.wrapping_add(advance as usize), room - advance);
    }
    (text.len(), target)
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
                    let offset = y * cells.height * cells.pitch + x * cells.width;
                    run(routine.0.as_ptr(), target.add(offset));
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

unsafe fn interpret(code: *const u8, edi: *mut u8, eax: u32, ebx: *const u8) {
    let (mut code, mut eax) = (Stream(code), eax.to_le_bytes());
    // SAFETY: the code is whole instructions up to a RET, and the caller answers for the addresses.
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
                mode if FROM_EBX.contains(&mode) => {
                    assert_eq!(opcode, LOAD_REGISTER);
                    eax[usize::from(mode == FROM_EBX[1])] =
                        ebx.offset(code.take::<i8>().into()).read();
                    continue;
                }
                mode => {
                    assert_eq!([mode, code.take()], IN_TABLE);
                    let index = u32::from_le(code.take()) + u32::from_le_bytes(eax);
                    ebx.add(index as usize).cast_mut()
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
