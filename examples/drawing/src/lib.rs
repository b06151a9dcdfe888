//! What the drawing examples share: their art, and a way to start.
#![no_std]
#![forbid(unsafe_code)]

pub mod art;
pub mod tiles;

use mode13::prelude::*;

/// Runs one screen until Esc is pressed.
pub fn run(screen: impl Screen + 'static) -> Result<ExitCode> {
    let mut game = BaseGame::start(Setup::new(), ())?;
    game.add_screen("example", UntilEscape(screen))?;
    game.run("example")
}

/// Draws white text with a shadow, centred below `top`.
pub fn label(canvas: &mut Surface, font: &Font, text: &str, top: (i32, i32)) {
    let (x, y) = (top.0 - font.measure(text).width / 2, top.1);
    canvas.draw_text(font, text, (x + 1, y + 1), art::rgb(0, 0, 1));
    canvas.draw_text(font, text, (x, y), art::rgb(5, 5, 5));
}

struct UntilEscape<S>(S);

impl<S: Screen> Screen for UntilEscape<S> {
    fn post_init(&mut self, ctx: &mut Context) -> Result {
        self.0.post_init(ctx)
    }

    fn show(&mut self, ctx: &mut Context) -> Result {
        self.0.show(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.keys.pressed(Key::Escape) {
            ctx.quit();
        }
        self.0.update(ctx)
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        self.0.draw(ctx, canvas)
    }
}
