//! The awkward ways for a program to end.

use crate::interrupts::{bios_ticks, wait_in_real_mode};
use alloc::vec;
use core::{cell::Cell, fmt, hint::black_box};
use ia32_dos_rt::critical_section::Mutex;
use ia32_dos_rt::irq::{self, Reply};
use ia32_dos_rt::real_mode::{self, Registers};
use ia32_dos_rt::{at_exit, critical_section, ctrl_c, idle, println, process};

type Handler = fn() -> Reply;

pub fn end(how: &str) {
    at_exit(|_| println!("cleaned up"), 0).keep();
    println!("ready");
    let (how, place) = how.split_once('@').unwrap_or((how, "main"));
    let handler: Handler = match how {
        "panic" => || panic!("on purpose"),
        "exit" => || process::exit(7),
        "null" => null,
        "stack" => || recurse(u32::MAX),
        "heap" => || black_box(vec![Reply::Done])[0],
        "message" => || panic!("{Treacherous}"),
        "graphics" => graphics,
        "stuck" => stuck,
        "stuck-caught" => || {
            ctrl_c::catch();
            stuck()
        },
        "polling" => polling,
        _ => panic!("no such ending"),
    };
    match place {
        "main" => _ = handler(),
        "critical" => _ = critical_section::with(|_| handler()),
        "cleanup" => {
            static HANDLER: Mutex<Cell<Option<Handler>>> = Mutex::new(Cell::new(None));
            critical_section::with(|cs| HANDLER.borrow(cs).set(Some(handler)));
            let run = |_| _ = critical_section::with(|cs| HANDLER.borrow(cs).get()).unwrap()();
            at_exit(run, 0).keep();
            at_exit(run, 0).keep();
        }
        _ => {
            // Just after a tick, so that the next one finds the program where it is wanted.
            let start = bios_ticks();
            while bios_ticks() == start {}
            let _hook = irq::hook(0, handler);
            match place {
                "irq" => _ = stuck(),
                "idle" => (0..1_000_000).for_each(|_| idle()),
                _ => wait_in_real_mode(4),
            }
            println!("still running");
        }
    }
}

fn null() -> Reply {
    // SAFETY: it is not safe; the point is that it faults.
    unsafe {
        black_box(core::ptr::null_mut::<u32>())
            .wrapping_add(4)
            .write_volatile(1)
    };
    Reply::Done
}

#[inline(never)]
fn recurse(depth: u32) -> Reply {
    let frame = black_box([Reply::Done; 100]);
    if depth > 0 {
        black_box(recurse(depth - 1));
    }
    black_box(frame)[0]
}

fn graphics() -> Reply {
    // SAFETY: setting a video mode writes only video memory and the BIOS's own data.
    unsafe { real_mode::int(0x10, &mut Registers::with_ax(0x0013)) };
    panic!("on purpose")
}

fn stuck() -> Reply {
    while black_box(true) {}
    Reply::Done
}

fn polling() -> Reply {
    ctrl_c::catch();
    while !ctrl_c::requested() {
        idle();
    }
    println!("asked to stop");
    Reply::Done
}

struct Treacherous;

impl fmt::Display for Treacherous {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        panic!("{}", black_box(Self))
    }
}
