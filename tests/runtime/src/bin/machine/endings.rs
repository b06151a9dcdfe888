//! The awkward ways for a program to end.

use crate::{firmware::wait_in_real_mode, interrupts::bios_ticks, unwinding};
use alloc::{vec, vec::Vec};
use core::{cell::Cell, fmt, hint::black_box};
use ia32_dos_rt::critical_section::Mutex;
use ia32_dos_rt::irq::{self, Reply};
use ia32_dos_rt::real_mode::{self, Registers};
use ia32_dos_rt::{at_exit, critical_section, ctrl_c, idle, println, process};

type Handler = fn() -> Reply;

pub fn end(how: &str) {
    at_exit(|_| println!("cleaned up{}", unwinding::complaint()), 0).keep();
    println!("ready");
    unwinding::watch(1);
    let (how, place) = how.split_once('@').unwrap_or((how, "main"));
    let handler: Handler = match how {
        "panic" => || panic!("on purpose"),
        "exit" => || process::exit(7),
        "null" => null,
        "stack" => || recurse(u32::MAX),
        "heap" => || black_box(vec![Reply::Done])[0],
        "message" => || panic!("{Treacherous}"),
        "graphics" => graphics,
        "wild" => wild,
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
            unwinding::watch(0);
            match place {
                "irq" => _ = stuck(),
                "idle" => (0..1_000_000).for_each(|_| idle()),
                _ => {
                    while bios_ticks().wrapping_sub(start) < 4 {
                        wait_in_real_mode(4);
                    }
                }
            }
            println!("still running");
        }
    }
}

/// Ends from a handler while the program does little but allocate, and then uses the heap.
pub fn during_allocation() {
    static OLD: Mutex<Cell<Vec<u8>>> = Mutex::new(Cell::new(Vec::new()));
    critical_section::with(|cs| OLD.borrow(cs).set(vec![7; 100]));
    let use_heap = |_| {
        let mut old = critical_section::with(|cs| OLD.borrow(cs).take());
        old.resize(5000, 7);
        let block = |index: u32| vec![index; 1 + index as usize % 40];
        let blocks: Vec<_> = (0..500).map(block).collect();
        let is_whole = (0..500).map(block).eq(blocks) && old == [7; 5000];
        println!("{}", is_whole);
    };
    at_exit(use_heap, 0).keep();
    let _hook = irq::hook(0, || process::exit(7));
    let mut blocks: [Vec<u8>; 13] = Default::default();
    for index in 0.. {
        blocks[index % 13] = black_box(Vec::with_capacity(1 + index * 29 % 256));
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

/// Copies from one place that has no page table to another.
fn wild() -> Reply {
    let at = |address| black_box(core::ptr::without_provenance_mut::<u8>(address));
    // SAFETY: it is not safe; the point is that it faults.
    unsafe { at(0x7000_0FFE).copy_to(at(0x6000_0000), black_box(20_000)) };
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
    #[expect(clippy::empty_loop, reason = "it must touch no memory")]
    loop {}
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
