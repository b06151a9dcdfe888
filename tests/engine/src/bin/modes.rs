//! `MODES 13|x|25|... [panic] [late]` runs the game of `modes.rs`, and prints its pace, its pointer and
//! what one frame writes. With `late`, each frame's work takes a little longer than a refresh.
#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

#[path = "../modes.rs"]
mod modes;

use ia32_dos_rt::println;
use mode13::prelude::*;

mode13::entry!(main);

fn main() -> Result<ExitCode> {
    let panics = mode13::args().iter().any(|arg| arg == "panic");
    let is_late = mode13::args().iter().any(|arg| arg == "late");
    let (mut first_ms, mut pointer, mut least_bytes) = (0, (-1, -1), usize::MAX);
    let mut last_ms = None;
    let code = modes::start()?.run_with("scene", |game| {
        if is_late {
            // About 15 ms at the usual 20,000 cycles.
            (0..75_000).for_each(|step| _ = core::hint::black_box(step));
        }
        game.update()?;
        let ctx = game.context();
        match ctx.time.frame {
            2 if panics => panic!("asked to panic"),
            // Retrace is irregular for a while after a change of mode.
            30 => first_ms = ctx.time.now_ms,
            36..40 => least_bytes = ctx.video_bytes.min(least_bytes),
            100 => last_ms = Some(ctx.time.now_ms),
            _ => {}
        }
        if (ctx.mouse.x, ctx.mouse.y) != pointer {
            pointer = (ctx.mouse.x, ctx.mouse.y);
            println!("pointer {} {}", pointer.0, pointer.1);
        }
        Ok(())
    })?;
    // Any sooner, they would show on a text screen.
    println!("a frame wrote {}", least_bytes);
    if let Some(last_ms) = last_ms {
        println!("70 frames take {}", last_ms - first_ms);
    }
    Ok(code)
}
