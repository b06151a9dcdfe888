//! A game for each video mode, whose every frame is different and depends on its number alone.
//! The emulator tests also run it on the host, to learn what DOS must show.

use mode13::{Channels, Samples, prelude::*};

/// From this frame on the picture stands still.
pub const LAST_FRAME: u32 = 48;

/// Its colour changes with each frame, unless mixing may make that late.
const CLOCK_COLOR: u8 = 3;

struct Scene {
    number: i32,
    has_sound: bool,
}

impl Scene {
    /// Boxes of many sizes, at every alignment, some of them cut by an edge.
    fn boxes(&self, screen: Rect) -> impl Iterator<Item = (Rect, u8)> {
        let (number, unit) = (self.number, screen.width / 80);
        (0..12).map(move |index| {
            let x = (index * 37 + number * (index % 5 + 1)) % (screen.width + 8) - 8;
            let y = (index * 29 + number * (index % 3)) % (screen.height + 4) - 4;
            let (width, height) = (1 + index * 7 * unit / 4, 1 + index % 4 * unit);
            (Rect::new(x, y, width, height), 4 + index as u8)
        })
    }
}

impl Screen for Scene {
    fn show(&mut self, ctx: &mut Context) -> Result {
        for (at, pixel) in ctx.background.pixels_mut().iter_mut().enumerate() {
            *pixel = (at % 251) as u8;
        }
        for paper in 0..16 {
            let stripe = Rect::new(5 * i32::from(paper), 0, 5, 50);
            (ctx.background_cells).fill_rect(stripe, Cell::new(' ', 15, paper));
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let number = ctx.time.frame.min(LAST_FRAME) as i32;
        self.number = number;
        if !self.has_sound {
            ctx.palette_mut()[CLOCK_COLOR] = [4 * number as u8, 128, 0];
        }
        if number % 5 == 0 {
            let mark = Rect::new(number, number / 3, 3, 2);
            ctx.background.fill_rect(mark, 9);
            ctx.background_cells.fill_rect(mark, Cell::new('█', 9, 0));
        }
        if ctx.keys.pressed(Key::Escape) {
            ctx.quit();
        }
        Ok(())
    }

    fn uses_background(&self) -> bool {
        !(20..26).contains(&self.number)
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        if !self.uses_background() {
            canvas.clear(self.number as u8);
        }
        for (area, color) in self.boxes(ctx.bounds) {
            canvas.fill_rect(area, color);
        }
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context, cells: &mut Cells) -> Result {
        if !self.uses_background() {
            cells.clear(Cell::new(' ', 0, self.number as u8));
        }
        for (area, color) in self.boxes(ctx.bounds) {
            cells.fill_rect(area, Cell::new('█', color, 15));
        }
        Ok(())
    }
}

/// Starts the game, in the mode that the first argument names. `sound` adds voices to mix.
pub fn start() -> Result<BaseGame> {
    let mode = match mode13::args().first().map(String::as_str) {
        Some("x") => Mode::X,
        Some("25") => Mode::Text80x25,
        Some("50") => Mode::Text80x50,
        _ => Mode::Vga13h,
    };
    let mut game = BaseGame::start(Setup::new().mode(mode), ())?;
    let has_sound = mode13::args().iter().any(|arg| arg == "sound");
    game.add_screen(
        "scene",
        Scene {
            number: 0,
            has_sound,
        },
    )?;
    let square = Samples::U8([[120; 10], [136; 10]].concat());
    let hum = Rc::new(Sound::new(square, Channels::Mono, 8800).expect("the rate is not 0"));
    for _ in 0..4 * u8::from(has_sound) {
        (game.context().audio).play_with(&hum, PlayOptions::default().looping());
    }
    Ok(game)
}
