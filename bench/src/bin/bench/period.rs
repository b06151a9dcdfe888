//! Whole frames of the engine, to run on a machine with slow video memory.
//!
//! Each row gives the microseconds that a frame takes, waiting included, and then the bytes that it writes.

use benchmarks::{cases::Bench, workload::Random};
use mode13::gfx::{Camera, Grid, Layer, Tile, Tilemap, Tileset};
use mode13::prelude::*;

/// Until then, images are being compiled and the display is settling.
const FIRST_FRAME: u32 = 16;
const FRAMES: u32 = 96;

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    /// Only the sprites move, over the background.
    Still,
    Scrolling,
    /// No frame is like the one before.
    Jumping,
}

struct Scene {
    motion: Motion,
    map: Tilemap,
    disc: Image,
    starts: Vec<Point>,
    font: Font,
    line: String,
}

/// From 0 up to `len` and back.
fn bounce(step: i32, len: i32) -> i32 {
    len - (step % (2 * len) - len).abs()
}

impl Scene {
    fn new(mut random: Random, motion: Motion) -> Self {
        let (font, mut lines) = random.text();
        let (tiles, disc, starts) = (random.tiles().0, random.disc(16), random.positions(16, 16));
        let grid = Grid::from_fn(100, 100, |_| Tile::new(random.below(64) as usize));
        let mut map = Tilemap::new(Tileset::new(tiles), 16, 16);
        map.layers.push(Layer::new(grid));
        Self {
            motion,
            map,
            disc,
            starts,
            font,
            line: lines.remove(0),
        }
    }

    fn draw_map(&self, to: &mut Surface, at: Point) {
        let mut camera = Camera::new(to.bounds());
        camera.position = at;
        to.draw_map(&self.map, &camera, 0);
    }
}

impl Screen for Scene {
    fn show(&mut self, ctx: &mut Context) -> Result {
        self.draw_map(ctx.background, Point::default());
        Ok(())
    }

    fn uses_background(&self) -> bool {
        self.motion == Motion::Still
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        let frame = ctx.time.frame as i32;
        match self.motion {
            Motion::Still => {}
            Motion::Scrolling => self.draw_map(canvas, Point::new(bounce(2 * frame, 150), frame)),
            Motion::Jumping => {
                self.draw_map(canvas, Point::new(frame * 97 % 900, frame * 61 % 900))
            }
        }
        for (index, start) in (0..16).zip(&self.starts) {
            let x = bounce(start.x + frame * (index % 2 + 1), ctx.bounds.width - 16);
            let y = bounce(start.y + frame * (index / 2 % 2), ctx.bounds.height - 16);
            canvas.draw(&self.disc, (x, y));
        }
        canvas.draw_text(&self.font, &self.line, (0, 0), 15);
        Ok(())
    }
}

pub fn run(bench: &mut Bench) -> Result {
    for (mode, mode_name) in [(Mode::Vga13h, "13h"), (Mode::X, "Mode X")] {
        for (motion, name) in [
            (Motion::Scrolling, "scrolling"),
            (Motion::Still, "still"),
            (Motion::Jumping, "jumping"),
        ] {
            let frames = if motion == Motion::Jumping {
                FRAMES / 8
            } else {
                FRAMES
            };
            let (mut started, mut micros, mut bytes) = (0, 0, 0);
            let game = BaseGame::start(Setup::new().mode(mode), ())?;
            game.run_with(Scene::new(bench.random, motion), |game| {
                game.update()?;
                let mut ctx = game.context();
                match ctx.time.frame.checked_sub(FIRST_FRAME) {
                    None => {}
                    Some(0) => started = bench.watch.now(),
                    Some(count) => {
                        bytes += ctx.video_bytes as u32;
                        if count == frames {
                            micros = bench.watch.since(started) / 20;
                            ctx.quit();
                        }
                    }
                }
                Ok(())
            })?;
            let (micros, bytes) = (micros / frames, bytes / frames);
            bench.report += &format!("{mode_name}, {name}\t{micros}\t{bytes}\n");
        }
    }
    Ok(())
}
