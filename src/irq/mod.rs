//! Hardware interrupt handlers.
//!
//! A handler runs on a 16 KB stack of its own with interrupts off, whether the IRQ arrives in the
//! program or while DOS is busy with the disk. It must not use the heap, which panics, or DOS,
//! which fails. It shares data with the program through atomics or [`critical_section`]. No handler
//! runs inside a critical section, even one that calls DOS.

// The host has no interrupts to dispatch.
#![cfg_attr(side = "host", expect(dead_code))]

mod hold;
mod pic;

pub(crate) use hold::call_real_mode;
pub use hold::set_timer_multiple;

use crate::{Undo, at_exit, port, process, sys};
use core::cell::Cell;
use core::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use critical_section::{CriticalSection, Mutex};

const TIMER: u8 = 0;
const KEYBOARD: u8 = 1;
const KEYBOARD_DATA: u16 = 0x60;

/// What a handler wants done once it returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The interrupt is dealt with; the runtime tells the interrupt controller.
    Done,
    /// The handler that was there before, such as the BIOS's, is to run and do that.
    Chain,
}

/// Unhooks its handler when dropped.
#[derive(Debug)]
#[must_use = "dropping this unhooks the handler"]
pub struct Hook {
    undo: Undo,
}

impl Hook {
    /// Leaves the handler hooked until the program ends.
    pub fn keep(self) {
        self.undo.keep();
    }
}

#[derive(Clone, Copy)]
struct Line {
    handler: Option<fn() -> Reply>,
    /// How many hooks need the vector. The runtime itself holds one on the keyboard.
    users: u8,
    was_masked: bool,
}

static LINES: Mutex<[Cell<Line>; 16]> = Mutex::new(
    [const {
        Cell::new(Line {
            handler: None,
            users: 0,
            was_masked: false,
        })
    }; 16],
);

/// One more than the line whose handler is running, or zero.
static RUNNING: AtomicU8 = AtomicU8::new(0);
/// For each line, what [`RUNNING`] was when it interrupted.
static INTERRUPTED: [AtomicU8; 16] = [const { AtomicU8::new(0) }; 16];
/// For each of the slave's lines, whether [`allow_nesting`] has told the master already.
static ENDED_ON_MASTER: [AtomicBool; 8] = [const { AtomicBool::new(false) }; 8];

/// Calls `handler` for each interrupt on `line`, which is unmasked meanwhile. Line 2 means 9.
///
/// # Panics
/// If `line` is above 15 or already hooked.
pub fn hook(line: u8, handler: fn() -> Reply) -> Hook {
    assert!(line < 16, "there is no such IRQ");
    let line = if line == pic::CASCADE { 9 } else { line };
    critical_section::with(|cs| {
        let mut state = state(cs, line).get();
        assert!(state.handler.is_none(), "the IRQ is already hooked");
        let undo = at_exit(unhook, line.into());
        state.handler = Some(handler);
        hold::enable(cs);
        claim(cs, line, state);
        Hook { undo }
    })
}

/// Runs `work` with interrupts on, so that a slow handler does not hold up more urgent lines.
///
/// # Safety
/// Call it only from a handler that replies [`Reply::Done`], outside any critical section.
pub unsafe fn allow_nesting<R>(work: impl FnOnce() -> R) -> R {
    // While the master has the cascade in service, it holds back even the slave's more urgent lines.
    if let Some(line @ 8..) = RUNNING.load(Relaxed).checked_sub(1) {
        end_on_master(line);
        ENDED_ON_MASTER[usize::from(line & 7)].store(true, Relaxed);
    }
    sys::enable_interrupts();
    let result = work();
    sys::disable_interrupts();
    result
}

/// Whether this code was called from an interrupt handler.
#[inline]
pub fn in_handler() -> bool {
    RUNNING.load(Relaxed) != 0
}

/// Takes the keyboard's vector without a handler: [`dispatch`] can then stop a stuck program.
pub(crate) fn watch_keyboard() {
    critical_section::with(|cs| {
        at_exit(release, KEYBOARD.into()).keep();
        claim(cs, KEYBOARD, state(cs, KEYBOARD).get());
    });
}

#[inline]
fn state(cs: CriticalSection<'_>, line: u8) -> &Cell<Line> {
    &LINES.borrow(cs)[usize::from(line & 15)]
}

#[inline(never)]
fn claim(cs: CriticalSection, line: u8, mut new: Line) {
    new.users += 1;
    if new.users == 1 {
        sys::take_vector(line);
        new.was_masked = pic::set_masked(line, false);
    }
    state(cs, line).set(new);
    if line >= 8 && pic::set_masked(pic::CASCADE, false) {
        let mask = |_| _ = critical_section::with(|_| pic::set_masked(pic::CASCADE, true));
        at_exit(mask, 0).keep();
    }
}

fn unhook(line: u32) {
    critical_section::with(|cs| {
        forget_handler(cs, line as u8);
        release(line);
    });
}

fn forget_handler(cs: CriticalSection, line: u8) {
    state(cs, line).update(|state| Line {
        handler: None,
        ..state
    });
}

fn release(line: u32) {
    let line = line as u8;
    critical_section::with(|cs| {
        let mut new = state(cs, line).get();
        new.users = new.users.saturating_sub(1);
        if state(cs, line).replace(new).users == 1 {
            pic::set_masked(line, new.was_masked);
            sys::restore_vector(line);
        }
    });
}

#[inline]
fn end_of_interrupt(line: u8) {
    pic::end_on_chip(line);
    if line >= 8 {
        end_on_master(line);
        ENDED_ON_MASTER[usize::from(line & 7)].store(false, Relaxed);
    }
}

#[inline]
fn end_on_master(line: u8) {
    if !ENDED_ON_MASTER[usize::from(line & 7)].load(Relaxed) {
        pic::end_on_chip(pic::CASCADE);
    }
}

/// Runs on the line's stack with interrupts off. Returns whether to chain.
pub(crate) extern "C" fn dispatch(line: u8) -> bool {
    // A request that vanished shows as a chip's last line, with nothing in service.
    if line & 7 == 7 && !pic::is_in_service(line) {
        if line == 15 {
            pic::end_on_chip(pic::CASCADE);
        }
        return false;
    }
    let outer = RUNNING.load(Relaxed);
    INTERRUPTED[usize::from(line & 15)].store(outer, Relaxed);
    RUNNING.store(line + 1, Relaxed);
    // SAFETY: interrupts are off, and the token is gone before the handler can change that.
    let handler = state(unsafe { CriticalSection::new() }, line).get().handler;
    let reply = handler.map_or(Reply::Chain, |handler| handler());
    sys::check_handler_stack(line);
    RUNNING.store(outer, Relaxed);
    if reply == Reply::Done {
        end_of_interrupt(line);
    }
    // A call to real mode that is under way makes this check itself, when it returns.
    if line == KEYBOARD && process::is_interrupted() && !sys::in_real_call() {
        process::ask_to_exit(process::INTERRUPTED);
        if !sys::exit_on_return() {
            if reply == Reply::Chain {
                sys::call_earlier_handler(line);
            }
            process::exit(process::INTERRUPTED);
        }
    }
    reply == Reply::Chain
}

/// Gives up on the running handler, for good, and returns its line. Interrupts must be off.
pub(crate) fn abandon_handler() -> Option<u8> {
    let line = RUNNING.load(Relaxed).checked_sub(1)?;
    RUNNING.store(INTERRUPTED[usize::from(line & 15)].load(Relaxed), Relaxed);
    critical_section::with(|cs| forget_handler(cs, line));
    match line {
        // The BIOS takes over, and a disk call may need its ticks to finish.
        TIMER => {}
        // SAFETY: reading the byte, which lets the next one come, has no other effect.
        KEYBOARD => _ = unsafe { port::inb(KEYBOARD_DATA) },
        _ => _ = pic::set_masked(line, true),
    }
    end_of_interrupt(line);
    Some(line)
}

/// Ends every interrupt in progress and lets no handler run again. Interrupts must be off.
pub(crate) fn shut_down() {
    while abandon_handler().is_some() {}
    critical_section::with(|cs| {
        for line in 0..16 {
            if state(cs, line).get().users != 0 {
                pic::set_masked(line, true);
            }
            // The BIOS's own handlers may have been interrupted too.
            if pic::is_in_service(line) {
                pic::end_on_chip(line);
            }
        }
    });
}
