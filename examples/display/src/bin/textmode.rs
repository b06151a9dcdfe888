//! Text mode: walk about a room with the arrow keys. `/50` gives 50 rows, and Esc quits.
#![cfg_attr(target_os = "none", no_std, no_main)]
#![forbid(unsafe_code)]

use mode13::{color::*, prelude::*};

mode13::entry!(main);

struct Room {
    hero: Point,
}

impl Screen for Room {
    fn show(&mut self, ctx: &mut Context) -> Result {
        let (room, rows) = (&mut *ctx.background_cells, ctx.bounds.height);
        room.draw_box(Rect::new(0, 0, 80, rows - 1), LIGHT_CYAN, BLUE);
        room.print("┤ Arrows walk, Esc quits ├", (27, 0), WHITE);
        for paper in 0..16 {
            let pillar = Rect::new(9 + 4 * i32::from(paper), 5, 2, rows / 5);
            room.fill_rect(pillar, Cell::new('░', WHITE, paper));
        }
        room.print("♠♣♠\n♣♠♣", (12, rows - 8), LIGHT_GREEN);
        room.print("≈≈≈≈≈≈\n≈≈≈≈≈≈", (58, rows - 8), LIGHT_BLUE);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.keys.pressed(Key::Escape) {
            ctx.quit();
        }
        let held = |key| i32::from(ctx.keys.down(key));
        let step = Point::new(
            held(Key::Right) - held(Key::Left),
            held(Key::Down) - held(Key::Up),
        );
        let ahead = ctx.background_cells.get(self.hero + step);
        if ctx.time.frame.is_multiple_of(4) && ahead.is_some_and(|cell| cell.character() == ' ') {
            self.hero += step;
        }
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context, cells: &mut Cells) -> Result {
        cells.put(self.hero, '☻', YELLOW);
        let status = format!("♥♥♥  at {}, {}", self.hero.x, self.hero.y);
        cells.print(&status, (1, ctx.bounds.height - 1), LIGHT_RED);
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let is_tall = mode13::args().iter().any(|arg| arg == "/50");
    let mode = if is_tall {
        Mode::Text80x50
    } else {
        Mode::Text80x25
    };
    let mut game = BaseGame::start(Setup::new().mode(mode), ())?;
    let hero = Point::new(40, 17);
    game.add_screen("room", Room { hero })?;
    game.run("room")
}
