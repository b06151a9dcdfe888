//! `MODES 13|x|25|50 [sound] [panic]` runs the game of `modes.rs`, and prints its pace and its pointer.
#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

#[path = "../modes.rs"]
mod modes;

use ia32_dos_rt::println;
use mode13::prelude::*;

mode13::entry!(main);

fn main() -> Result<ExitCode> {
    let panics = mode13::args().iter().any(|arg| arg == "panic");
    let (mut first_ms, mut pointer) = (0, (-1, -1));
    modes::start()?.run_with("scene", |game| {
        game.update()?;
        let ctx = game.context();
        match ctx.time.frame {
            2 if panics => panic!("asked to panic"),
            // Retrace is irregular for a while after a change of mode.
            30 => first_ms = ctx.time.now_ms,
            100 => println!("70 frames take {}", ctx.time.now_ms - first_ms),
            _ => {}
        }
        if (ctx.mouse.x, ctx.mouse.y) != pointer {
            pointer = (ctx.mouse.x, ctx.mouse.y);
            println!("pointer {} {}", pointer.0, pointer.1);
        }
        Ok(())
    })
}
