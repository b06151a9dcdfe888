//! A game that hums at 440 Hz, and prints and draws its input.
//!
//! Esc exits with code 7 and Tab changes screen. The argument `panic`, `error` or `stuck` ends it
//! that way in its tenth frame, `no-shortcut` turns Alt+Q off, and `clock` times 70 frames.
#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

use ia32_dos_rt::println;
use mode13::{Channels, Samples, prelude::*};

mode13::entry!(main);

const RED: u8 = 200;

struct Shared {
    ending: String,
    clicked_at: Option<Point>,
    summed_ms: u32,
}

struct Page {
    paper: u8,
    other: &'static str,
}

impl Screen<Shared> for Page {
    fn show(&mut self, ctx: &mut Context<Shared>) -> Result {
        ctx.background.clear(self.paper);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Shared>) -> Result {
        for event in ctx.keys.events() {
            println!(
                "{}",
                format!("{:?} {}", event.action, event.key.name()).as_str()
            );
        }
        if ctx.mouse.pressed(Button::Left) {
            ctx.state.clicked_at = Some(Point::new(ctx.mouse.x, ctx.mouse.y));
            println!("click {} {}", ctx.mouse.x, ctx.mouse.y);
        }
        if ctx.keys.pressed(Key::Tab) {
            ctx.switch_to(self.other);
        }
        if ctx.keys.pressed(Key::Escape) {
            ctx.exit(7);
        }
        match (ctx.time.frame, ctx.state.ending.as_str()) {
            (1, _) => println!("ready"),
            (9, "panic") => panic!("asked to panic"),
            (9, "error") => return Err(Error::new("asked to fail")),
            (9, "stuck") => loop {
                core::hint::spin_loop();
            },
            // Retrace is irregular for a while after a change of mode.
            (20..90, "clock") => ctx.state.summed_ms += ctx.time.delta_ms,
            (90, "clock") => println!("70 frames take {}", ctx.state.summed_ms),
            _ => {}
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context<Shared>, canvas: &mut Surface) -> Result {
        for corner in [(0, 0), (WIDTH - 1, HEIGHT - 1)] {
            canvas.set_pixel(corner, RED);
        }
        if let Some(at) = ctx.state.clicked_at {
            canvas.fill_rect(Rect::new(at.x - 4, at.y - 4, 9, 9), RED);
        }
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let ending = mode13::args().pop().unwrap_or_default();
    let setup = Setup::new().controller(match ending == "no-shortcut" {
        true => EngineController::Null,
        false => EngineController::AltQ,
    });
    let mut game = BaseGame::start(
        setup,
        Shared {
            ending,
            clicked_at: None,
            summed_ms: 0,
        },
    )?;
    game.add_screen(
        "blue",
        Page {
            paper: 1,
            other: "green",
        },
    )?;
    game.add_screen(
        "green",
        Page {
            paper: 2,
            other: "blue",
        },
    )?;

    let mut ctx = game.context();
    ctx.palette_mut()[RED] = [255, 0, 0];
    let square = Samples::U8([[64; 10], [192; 10]].concat());
    let hum = Sound::new(square, Channels::Mono, 20 * 440).expect("the rate is not 0");
    ctx.audio
        .play_with(&Rc::new(hum), PlayOptions::default().looping());
    game.run("blue")
}
