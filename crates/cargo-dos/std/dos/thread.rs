//! Threads, which the runtime runs in turn.

use super::{runtime, thread_local};
use crate::ffi::CStr;
use crate::io;
use crate::num::NonZero;
use crate::sync::Arc;
use crate::thread::ThreadInit;
use crate::time::Duration;

pub use runtime::yield_now;

pub const DEFAULT_MIN_STACK_SIZE: usize = 64 * 1024;

/// The thread holds the other reference until it ends.
pub struct Thread(Arc<()>);

type Start = (Box<ThreadInit>, Arc<()>);

impl Thread {
    pub unsafe fn new(stack_size: usize, init: Box<ThreadInit>) -> io::Result<Self> {
        unsafe fn run(start: *mut ()) {
            // SAFETY: `new` made it from this box, for this thread alone.
            let (init, _running) = *unsafe { Box::from_raw(start.cast::<Start>()) };
            init.init()();
            thread_local::destroy_all();
        }

        let running = Arc::new(());
        let start: *mut Start = Box::into_raw(Box::new((init, running.clone())));
        // SAFETY: `run` takes that box.
        if unsafe { runtime::spawn(stack_size, run, start.cast()) } {
            return Ok(Self(running));
        }
        // SAFETY: no thread has it.
        drop(unsafe { Box::from_raw(start) });
        Err(io::const_error!(
            io::ErrorKind::OutOfMemory,
            "no memory for the thread's stack"
        ))
    }

    pub fn join(self) {
        runtime::wait(&|| Arc::strong_count(&self.0) == 1, None);
    }
}

pub fn sleep(time: Duration) {
    runtime::wait(&|| false, Some(time));
}

pub fn available_parallelism() -> io::Result<NonZero<usize>> {
    Ok(NonZero::<usize>::MIN)
}

pub fn current_os_id() -> Option<u64> {
    None
}

pub fn set_name(_: &CStr) {}
