//! The ways for a program to end.

use crate::Result;
use std::process::{self, ExitCode};
use std::{hint::black_box, panic, thread};

pub fn end(how: &str) -> Result<ExitCode> {
    print!("ready");
    let on_a_thread = |work: fn()| {
        let worker = thread::Builder::new().name("worker".into());
        worker.spawn(work).map(|thread| thread.join().is_ok())
    };
    match how {
        "code" => return Ok(ExitCode::from(42)),
        "exit" => process::exit(43),
        "error" => return Err("on purpose".into()),
        "abort" => process::abort(),
        "panic" => panic!("on {}", black_box("purpose")),
        "hook" => {
            panic::set_hook(Box::new(|_| println!(" hooked")));
            panic!("on purpose")
        }
        "oom" => drop(black_box(vec![0_u8; 1 << 30])),
        "stack" => recurse(),
        "thread-panic" => _ = on_a_thread(|| panic!("on purpose"))?,
        "thread-stack" => _ = on_a_thread(recurse)?,
        "thread-left" => drop(thread::spawn(thread::park)),
        _ => return Err("no such ending".into()),
    }
    thread::yield_now();
    Ok(ExitCode::SUCCESS)
}

#[inline(never)]
fn recurse() {
    let frame = black_box([0_u8; 100]);
    if black_box(true) {
        recurse();
    }
    black_box(frame);
}
