//! The threads of `std`. They take turns, and one runs until it waits or yields.

use crate::{process, sys, time};
use alloc::{collections::VecDeque, vec::Vec};
use core::arch::naked_asm;
use core::cell::RefCell;
use core::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::Relaxed};
use core::{ops::Range, ptr, time::Duration};

const PAGE: usize = 4096;
/// Room to report a panic.
const LEAST_STACK: usize = 16 * 1024;
/// The longest that the processor may rest: a tick of the BIOS's timer.
const LONGEST_REST: Duration = Duration::from_millis(55);

/// The running thread's, for `std` to keep its thread-locals in.
pub(crate) static DATA: AtomicPtr<()> = AtomicPtr::new(ptr::null_mut());
/// How many turns in a row have only found that a wait must go on.
static IDLE_TURNS: AtomicUsize = AtomicUsize::new(0);
/// A pointer, so that a program which starts no thread links none of this.
static mut TAKE_TURNS: Option<fn(bool) -> bool> = None;

struct Threads {
    /// The stack pointer of each but the running one, the next to run first.
    waiting: VecDeque<usize>,
    /// The stub's own host cannot take memory back.
    spare_stacks: Vec<Range<usize>>,
}

fn threads<R>(work: impl FnOnce(&mut Threads) -> R) -> R {
    struct Shared(RefCell<Threads>);
    // SAFETY: threads change places only outside `work`, and `can_switch` keeps handlers out.
    unsafe impl Sync for Shared {}
    static THREADS: Shared = Shared(RefCell::new(Threads {
        waiting: VecDeque::new(),
        spare_stacks: Vec::new(),
    }));
    work(&mut THREADS.0.borrow_mut())
}

/// A critical section must stay alone, and the threads that an exit has stopped must stay so.
fn can_switch() -> bool {
    sys::are_interrupts_on() && !sys::in_handler() && !process::is_cleaning_up()
}

#[inline]
pub(crate) fn yield_now() {
    take_turns(false);
}

/// Returns whether every thread has nothing to do. `is_idle` says so of this one.
#[inline]
pub(crate) fn take_turns(is_idle: bool) -> bool {
    // SAFETY: only `spawn` writes it, in one instruction.
    unsafe { TAKE_TURNS }.is_none_or(|take_turns| take_turns(is_idle))
}

fn run_others(is_idle: bool) -> bool {
    if !can_switch() {
        return true;
    }
    IDLE_TURNS.store(
        if is_idle {
            IDLE_TURNS.load(Relaxed) + 1
        } else {
            0
        },
        Relaxed,
    );
    let next = threads(|threads| {
        let next = threads.waiting.pop_front()?;
        threads.waiting.push_back(0);
        Some((ptr::from_mut(threads.waiting.back_mut()?), next))
    });
    if let Some((own, next)) = next {
        let (data, stack) = (DATA.load(Relaxed), sys::thread_stack());
        // SAFETY: `next` is where a thread stopped, and nothing moves `own` before it is written.
        unsafe { switch(own, next) };
        DATA.store(data, Relaxed);
        sys::set_thread_stack(stack);
    }
    IDLE_TURNS.load(Relaxed) > threads(|threads| threads.waiting.len())
}

/// Lets the others run until `is_over`, or for the time of `limit`. Returns whether it is over.
pub(crate) fn wait(is_over: &dyn Fn() -> bool, limit: Option<Duration>) -> bool {
    let end = limit.and_then(|limit| time::uptime().checked_add(limit));
    let outcome = loop {
        let left = end.map_or(Duration::MAX, |end| end.saturating_sub(time::uptime()));
        if is_over() || left.is_zero() {
            break is_over();
        }
        let has_clock = !sys::in_handler() && process::is_cleaning_up() && end.is_some();
        assert!(
            can_switch() || has_clock,
            "a handler, a critical section or an exit action would wait for ever"
        );
        let can_rest = left > LONGEST_REST;
        if take_turns(can_rest) && can_rest && !is_over() {
            sys::idle();
        }
    };
    IDLE_TURNS.store(0, Relaxed);
    outcome
}

/// Starts a thread, which first runs when this one yields. Returns whether there was memory for it.
///
/// # Safety
/// `start` must be safe to call with `argument`, on another thread.
pub(crate) unsafe fn spawn(size: usize, start: unsafe fn(*mut ()), argument: *mut ()) -> bool {
    assert!(!sys::in_handler(), "an interrupt handler started a thread");
    let size = size.max(LEAST_STACK).checked_next_multiple_of(PAGE);
    let Some(stack) = size.and_then(take_stack) else {
        return false;
    };
    // What `switch` takes off: four registers and where to go. Then `begin`'s own frame.
    let begin = begin as *const () as usize;
    let arguments = [
        start as usize,
        argument.expose_provenance(),
        stack.start,
        stack.end,
    ];
    let frame = ([0, 0, 0, 0, begin, 0], arguments);
    let esp = stack.end - size_of_val(&frame);
    // SAFETY: the stack is unused, and the pointer is only read by `take_turns`.
    unsafe {
        ptr::with_exposed_provenance_mut::<[usize; 6]>(esp).write(frame.0);
        ptr::with_exposed_provenance_mut::<[usize; 4]>(stack.end - 16).write(frame.1);
        TAKE_TURNS = Some(run_others);
    }
    threads(|threads| threads.waiting.push_back(esp));
    IDLE_TURNS.store(0, Relaxed);
    true
}

fn take_stack(size: usize) -> Option<Range<usize>> {
    let spare = threads(|Threads { spare_stacks, .. }| {
        let index = spare_stacks.iter().position(|stack| stack.len() >= size)?;
        Some(spare_stacks.swap_remove(index))
    });
    spare.or_else(|| sys::new_stack(size).map(|bottom| bottom..bottom + size))
}

#[expect(
    improper_ctypes_definitions,
    reason = "only `spawn` lays out the arguments"
)]
extern "C" fn begin(start: unsafe fn(*mut ()), argument: *mut (), bottom: usize, top: usize) -> ! {
    DATA.store(ptr::null_mut(), Relaxed);
    sys::set_thread_stack(bottom..top);
    // SAFETY: the caller of `spawn` answers for it.
    unsafe { start(argument) };
    IDLE_TURNS.store(0, Relaxed);
    let next = threads(|threads| {
        threads.spare_stacks.push(bottom..top);
        threads.waiting.pop_front()
    });
    // SAFETY: `next` is where a thread stopped, and this stack is not used again before it runs.
    unsafe { switch(&mut 0, next.expect("the main thread is always there")) };
    unreachable!()
}

/// Keeps the stack pointer in `own`, and goes on from `next`.
#[unsafe(naked)]
unsafe extern "C" fn switch(own: *mut usize, next: usize) {
    naked_asm!(
        "push ebp; push ebx; push esi; push edi",
        "mov eax, [esp + 20]",
        "mov [eax], esp",
        "mov esp, [esp + 24]",
        "pop edi; pop esi; pop ebx; pop ebp",
        "ret",
    )
}
