//! Panics. The runtime reports them and exits, unless the program unwinds or has set a hook.

use super::runtime;
use crate::{io::Write, panicking::panic_handler_with_hook};
use core::panic::PanicInfo;

/// The usual way, which is large. It is a pointer so that a program without a hook links none of it.
static mut WITH_HOOK: Option<fn(&PanicInfo<'_>) -> !> = None;

pub fn use_hook() {
    // SAFETY: a write and a read are one instruction each.
    unsafe { WITH_HOOK = Some(panic_handler_with_hook) };
}

#[inline(always)]
pub fn handle(info: &PanicInfo<'_>) -> ! {
    // An interrupt handler can use neither the heap nor thread-locals.
    if !runtime::in_handler() {
        if cfg!(panic = "unwind") {
            panic_handler_with_hook(info)
        }
        // SAFETY: as in `use_hook`.
        if let Some(handler) = unsafe { WITH_HOOK } {
            handler(info)
        }
        crate::thread::with_current_name(|name| {
            if name != Some("main") {
                let words = ["thread '", name.unwrap_or("<unnamed>"), "'\n"];
                words.into_iter().for_each(|word| runtime::report(word));
            }
        });
    }
    runtime::panic(info)
}

/// Ends the default hook's message. A program that aborts has the backtrace in its report.
pub fn write_backtrace(to: &mut dyn Write) {
    if cfg!(panic = "unwind") {
        runtime::backtrace(&mut |text| drop(to.write_all(text.as_bytes())));
    }
}
