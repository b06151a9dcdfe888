//! A scrolling level with parallax, animated and flipped tiles, a camera, collision and a minimap.
#![cfg_attr(target_os = "none", no_std, no_main)]

use drawing::{art, label, tiles, tiles::*};
use mode13::gfx::{Camera, Flip, Grid, Layer, Tile, Tilemap, Tileset};
use mode13::prelude::*;

mode13::entry!(main);

const LEVEL: &[&str] = &[
    "                                                            ",
    "                                                            ",
    "                                                            ",
    "                                  ooo                       ",
    "               ooo               [===]                      ",
    "              [===]                        o o              ",
    "         oo                 [=]           [===]        ooo  ",
    "        [==]          o o                            T      ",
    "                 T                  T               [======]",
    " T           o  [====]   T         [====]       [===########",
    "[======]    [===######==========]  ######=====] ############",
    "########    #####################  ############ ############",
    "########~~~~#####################~~############~############",
];
const MOUNTAINS: &[&str] = &[
    r"     <>                 ",
    r"    /%%\          <>    ",
    r"   /%%%%\  <>    /%%\   ",
    r"  /%%%%%%\/%%\  /%%%%\  ",
    r" /%%%%%%%%%%%%\/%%%%%%\ ",
    r"/%%%%%%%%%%%%%%%%%%%%%%\",
    r"%%%%%%%%%%%%%%%%%%%%%%%%",
    r"%%%%%%%%%%%%%%%%%%%%%%%%",
];
const CLOUDS: &[&str] = &[
    "  c                        ",
    "             c             ",
    "                    c      ",
];

const SOLID: u8 = 1;
const START: Point = Point::new(64, 144);
/// The robot moves in steps of this length, so that it jumps alike at any frame rate.
const STEP_MS: u32 = 14;

fn layer(rows: &[&str]) -> Layer {
    let tile = |at: Point| match rows[at.y as usize].as_bytes()[at.x as usize] {
        b'=' => GRASS,
        b'[' => LEDGE,
        b']' => LEDGE.flipped(Flip::X),
        b'#' => EARTH.flipped(Flip::X.when(at.x % 3 == 0) | Flip::Y.when((at.x + at.y) % 2 == 0)),
        b'/' => SLOPE,
        b'\\' => SLOPE.flipped(Flip::X),
        b'<' => PEAK,
        b'>' => PEAK.flipped(Flip::X),
        b'%' => ROCK,
        b'T' => TREE,
        b'c' => CLOUD,
        b'~' => WATER,
        b'o' => COIN,
        _ => Tile::EMPTY,
    };
    Layer::new(Grid::from_fn(rows[0].len() as u16, rows.len() as u16, tile))
}

fn level() -> Tilemap {
    let mut map = Tilemap::new(tiles::tileset(), SIZE, SIZE);
    let distant = |rows, percent, top| Layer {
        parallax: (percent, 0),
        offset: Point::new(0, top),
        repeats: (true, false),
        ..layer(rows)
    };
    map.layers = vec![
        distant(CLOUDS, 15, 24),
        distant(MOUNTAINS, 40, 76),
        layer(LEVEL),
    ];
    map.collision = Grid::from_fn(LEVEL[0].len() as u16, LEVEL.len() as u16, |at| {
        if b"=[]#".contains(&LEVEL[at.y as usize].as_bytes()[at.x as usize]) {
            SOLID
        } else {
            0
        }
    });
    map
}

/// A surface of its own, which shows a layer of the level in small tiles that are not square.
struct Minimap {
    surface: Surface,
    tiles: Tilemap,
}

impl Minimap {
    const CELL: (u16, u16) = (4, 3);

    fn new(level: &Tilemap) -> Self {
        let (width, height) = Self::CELL;
        let images = level.tileset().images().iter();
        let small = images.map(|image| image.scaled(width, height)).collect();
        Self {
            surface: Surface::new(101, LEVEL.len() as u16 * height),
            tiles: Tilemap::new(Tileset::new(small), width, height),
        }
    }

    fn paint(&mut self, layer: &Layer, robot: Point) -> &Surface {
        let [width, height, size] = [Self::CELL.0, Self::CELL.1, SIZE].map(i32::from);
        let robot = Point::new(robot.x * width / size, robot.y * height / size);
        let mut camera = Camera::new(self.surface.bounds());
        camera.follow(robot, (0, 0));
        camera.keep_within(Rect::new(0, 0, layer.tiles.columns() * width, 0));
        self.surface.clear(art::rgb(0, 0, 1));
        self.surface.draw_layer(&self.tiles, layer, &camera, 0);
        let (at, white) = (camera.to_screen(robot), art::rgb(5, 5, 5));
        self.surface.fill_rect(Rect::new(at.x, at.y, 3, 3), white);
        self.surface.draw_rect(self.surface.bounds(), white);
        &self.surface
    }
}

struct Level {
    minimap: Minimap,
    map: Tilemap,
    camera: Camera,
    robot: [Image; 2],
    at: Point,
    /// In eighths of a pixel a step.
    fall: i32,
    facing: Flip,
    played_ms: u32,
}

impl Level {
    fn is_free(&self, by: Point) -> bool {
        let to = self.at + by;
        let is_in_world = (0..=self.map.bounds().width - 12).contains(&to.x);
        is_in_world && self.map.flags_in(Rect::new(to.x, to.y, 12, 16)) & SOLID == 0
    }

    /// Moves pixel by pixel, and tells whether nothing was in the way.
    fn slide(&mut self, by: Point, times: i32) -> bool {
        (0..times).all(|_| {
            let is_free = self.is_free(by);
            if is_free {
                self.at += by;
            }
            is_free
        })
    }

    fn step(&mut self, walk: i32, jumps: bool) {
        let stands = !self.is_free(Point::new(0, 1));
        self.fall = if jumps && stands { -44 } else { self.fall + 2 };
        self.slide(Point::new(walk, 0), 2);
        if !self.slide(Point::new(0, self.fall.signum()), self.fall.abs() / 8) {
            self.fall = 0;
        }
        if self.at.y > self.map.bounds().bottom() {
            self.at = START;
        }
        let cell = self.map.cell_at(self.at + Point::new(6, 8));
        if let Some(front) = self.map.layers.last_mut()
            && front.tiles.get(cell) == COIN
        {
            front.tiles.set(cell, Tile::EMPTY);
        }
    }
}

impl Screen for Level {
    fn show(&mut self, ctx: &mut Context) -> Result {
        art::gradient(ctx.background, &art::DUSK);
        let font = Font::built_in_proportional();
        label(ctx.background, &font, "Arrows walk, Space jumps", (160, 6));
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let walk = i32::from(ctx.keys.down(Key::Right)) - i32::from(ctx.keys.down(Key::Left));
        if walk != 0 {
            self.facing = Flip::X.when(walk < 0);
        }
        while ctx.time.now_ms.wrapping_sub(self.played_ms) >= STEP_MS {
            self.played_ms = self.played_ms.wrapping_add(STEP_MS);
            self.step(walk, ctx.keys.down(Key::Space));
        }
        self.camera.follow(self.at, (24, 0));
        self.camera.keep_within(self.map.bounds());
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        canvas.draw_map(&self.map, &self.camera, ctx.time.now_ms);
        let pose = &self.robot[self.at.x as usize / 12 % 2];
        canvas.draw(pose.flipped(self.facing), self.camera.to_screen(self.at));
        if let Some(front) = self.map.layers.last() {
            canvas.copy_from(self.minimap.paint(front, self.at), (213, 20));
        }
        Ok(())
    }
}

fn main() -> Result<ExitCode> {
    let map = level();
    drawing::run(Level {
        minimap: Minimap::new(&map),
        map,
        camera: Camera::new(Rect::new(0, 0, WIDTH, HEIGHT)),
        robot: art::robot(),
        at: START,
        fall: 0,
        facing: Flip::NONE,
        played_ms: 0,
    })
}
