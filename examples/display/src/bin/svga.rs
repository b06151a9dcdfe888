//! Every graphics mode, chosen from a menu while the game runs. Esc quits.
#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

use mode13::prelude::*;
use mode13::ui::{Event, Page};

mode13::entry!(main);

const MODES: [Mode; 6] = [
    Mode::Vga13h,
    Mode::X,
    Mode::Vesa640x400,
    Mode::Vesa640x480,
    Mode::Vesa800x600,
    Mode::Vesa1024x768,
];

struct Chooser(Page<Option<Mode>>);

impl Chooser {
    fn new() -> Self {
        let add = |page: Page<_>, mode: Mode| {
            let (width, height) = mode.size();
            page.button(Some(mode), format!("{width}x{height}"))
        };
        Self(MODES.into_iter().fold(Page::new("Video mode"), add))
    }
}

impl Screen for Chooser {
    fn show(&mut self, ctx: &mut Context) -> Result {
        // Rings of the same size in pixels show how much more a mode has room for.
        let middle = Point::new(ctx.bounds.width, ctx.bounds.height) / 2;
        for ring in (1..=40).rev() {
            let color = 16 + ring as u8 % 6 + 6 * (ring as u8 / 8);
            ctx.background.fill_circle(middle, 16 * ring, color);
        }
        ctx.set_pointer(Pointer::Arrow);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        while let Some(event) = self.0.poll(ctx) {
            match event {
                Event::Pressed(Some(mode)) => match ctx.set_mode(mode) {
                    Ok(()) => self.show(ctx)?,
                    Err(why) => {
                        let notice = Page::new("Not here").label(why.message());
                        self.0.open(notice.button(None, "OK"));
                    }
                },
                Event::Cancelled => ctx.quit(),
                _ => {}
            }
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        self.0.draw(ctx, canvas);
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let mut game = BaseGame::start(Setup::new(), ())?;
    if let Err(why) = game.context().set_mode(Mode::Vesa640x480) {
        mode13::log::warn!("{why}");
    }
    game.run(Chooser::new())
}
