//! A game for each video mode, whose every frame is different and depends on its number alone.
//! The emulator tests also run it on the host, to learn what DOS must show.

use mode13::{Channels, Samples, Vsync, math::Random, prelude::*};

/// From this frame on the picture stands still.
pub const LAST_FRAME: u32 = 48;

/// Its colour changes with each frame, unless mixing may make that late.
const CLOCK_COLOR: u8 = 3;

struct Scene {
    number: i32,
    has_sound: bool,
    /// With it, this is drawn all over in place of the background, from a corner that moves.
    pattern: Option<Image>,
    /// Whether the mode changes every few frames.
    tours: bool,
}

const MODES: [(&str, Mode); 8] = [
    ("13", Mode::Vga13h),
    ("1024", Mode::Vesa1024x768),
    ("x", Mode::X),
    ("400", Mode::Vesa640x400),
    ("25", Mode::Text80x25),
    ("800", Mode::Vesa800x600),
    ("480", Mode::Vesa640x480),
    ("50", Mode::Text80x50),
];

/// How far the pattern has moved: at many speeds and in every direction, further than memory reaches.
fn travelled(number: i32) -> Point {
    let step = |frame: i32| match frame {
        ..14 => Point::new(frame % 3, 0),
        14..18 => Point::new(-1, -frame % 4),
        18..22 => Point::default(),
        _ => Point::new(frame % 5 - 3, (frame - 20).min(11)),
    };
    (0..number)
        .map(step)
        .fold(Point::new(900, 900), |sum, step| sum + step)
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
        let ramp: [u8; 251] = core::array::from_fn(|at| at as u8);
        for part in ctx.background.pixels_mut().chunks_mut(ramp.len()) {
            part.copy_from_slice(&ramp[..part.len()]);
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
        if self.tours && number % 6 == 5 {
            match ctx.set_mode(MODES[(number as usize / 6 + 1) % MODES.len()].1) {
                Ok(()) => self.show(ctx)?,
                Err(why) => mode13::log::warn!("{why}"),
            }
        }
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
        self.pattern.is_none() && !(20..26).contains(&self.number)
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        if let Some(pattern) = &self.pattern {
            let (moved, side) = (travelled(self.number), pattern.width());
            for y in (-moved.y % side..ctx.bounds.height).step_by(side as usize) {
                for x in (-moved.x % side..ctx.bounds.width).step_by(side as usize) {
                    canvas.draw_opaque(pattern, (x, y));
                }
            }
        } else if !self.uses_background() {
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

/// Starts the game, in the mode that an argument names. `sound` adds voices to mix, `scroll` a
/// pattern that moves, and `tour` every other mode. `torn` turns vsync off.
pub fn start() -> Result<BaseGame> {
    let args = mode13::args();
    let has = |word: &str| args.iter().any(|arg| arg == word);
    let named = MODES.iter().find(|(name, _)| has(name));
    let setup = Setup::new().mode(named.map_or(Mode::Vga13h, |named| named.1));
    // The emulator shows nothing for a while after a change of mode.
    let setup = if has("tour") {
        setup.frame_cap(30)
    } else {
        setup
    };
    let vsync = if has("torn") {
        Vsync::Off
    } else {
        Vsync::Adaptive
    };
    let (mut game, has_sound) = (BaseGame::start(setup.vsync(vsync), ())?, has("sound"));
    let mut random = Random::new(13);
    let noise = || Image::from_fn(150, 150, |_| random.below(256) as u8);
    let scene = Scene {
        number: 0,
        has_sound,
        pattern: has("scroll").then(noise),
        tours: has("tour"),
    };
    game.add_screen("scene", scene)?;
    let square = Samples::U8([[120; 10], [136; 10]].concat());
    let hum = Rc::new(Sound::new(square, Channels::Mono, 8800).expect("the rate is not 0"));
    for _ in 0..4 * u8::from(has_sound) {
        (game.context().audio).play_with(&hum, PlayOptions::default().looping());
    }
    Ok(game)
}
