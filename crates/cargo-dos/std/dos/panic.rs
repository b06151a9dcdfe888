//! Panics. The runtime reports them and exits, unless the program has set a hook.

use super::runtime;
use core::panic::PanicInfo;

/// The usual way, which is large. It is a pointer so that a program without a hook links none of it.
static mut WITH_HOOK: Option<fn(&PanicInfo<'_>) -> !> = None;

pub fn use_hook(handler: fn(&PanicInfo<'_>) -> !) {
    // SAFETY: a write and a read are one instruction each.
    unsafe { WITH_HOOK = Some(handler) };
}

#[inline(always)]
pub fn handle(info: &PanicInfo<'_>) -> ! {
    // An interrupt handler can use neither the heap nor thread-locals.
    if !runtime::in_handler() {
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
