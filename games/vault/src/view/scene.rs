//! The view through the hero's eyes.

use super::ink;
use crate::res::sprite;
use crate::rules::{HZ, Hit, Kind, Level, State, Thing, World, cents, middle};
use mode13::gfx::{Grid, Lens, Lights, Texture, Vertex};
use mode13::math::{Fixed, Vec2};
use mode13::{Name, prelude::*};

/// How many pixels high a wall is at a distance of 1.
const FOCUS: i32 = 200;
/// The pixels of a sprite that are as high as a wall.
const TEXELS: i32 = 68;
/// How many cells a lamp lights.
const LAMP_REACH: i32 = 4;

pub struct Scene {
    lights: Lights,
    /// What a foe is drawn through when it is hit.
    pain: [u8; 256],
    /// How much the lamps light the top left corner of each cell.
    glow: Grid<u8>,
    /// The indices of the floor's tile and the ceiling's.
    flats: [usize; 2],
    /// The distance of the wall in each column, and half its height.
    depths: [Fixed; WIDTH as usize],
    halves: [i32; WIDTH as usize],
}

fn shade(distance: Fixed) -> i32 {
    (40 + (distance * 17).floor()).min(215)
}

/// Its sprite, and how far that is above the floor.
fn look(thing: &Thing) -> (Name<Sprite>, Fixed) {
    use sprite::*;
    let pose = |walk, attack, fall| match thing.state {
        State::Attacking => attack,
        State::Fallen => fall,
        _ => walk,
    };
    let standing = match thing.kind {
        Kind::Skeleton => pose(SKELETON_WALK, SKELETON_ATTACK, SKELETON_FALL),
        Kind::Watcher => pose(WATCHER_WALK, WATCHER_ATTACK, WATCHER_FALL),
        Kind::Warden => pose(WARDEN_WALK, WARDEN_ATTACK, WARDEN_FALL),
        Kind::Coins => COINS,
        Kind::Chalice => CHALICE,
        Kind::Potion => POTION,
        Kind::Crown => CROWN,
        Kind::Brazier => BRAZIER,
        Kind::Urn => URN,
        Kind::SilverKey => return (SILVER_KEY, cents(22)),
        Kind::GoldKey => return (GOLD_KEY, cents(22)),
        Kind::Spark => return (SPARK, cents(34)),
        Kind::Fireball => return (FIREBALL, cents(36)),
        Kind::Burst => return (BURST, cents(26)),
    };
    (standing, Fixed::ZERO)
}

impl Scene {
    pub fn new(level: &Level) -> Result<Self> {
        let mut glow = Grid::<u8>::new(level.map.columns() as u16, level.map.rows() as u16);
        let around = || -LAMP_REACH..=LAMP_REACH;
        for &lamp in &level.lamps {
            for (x, y) in around().flat_map(|y| around().map(move |x| (x, y))) {
                let corner = lamp.floor() + Point::new(x, y);
                let light =
                    ((Fixed::new(LAMP_REACH) - (Vec2::from(corner) - lamp).length()) * 24).floor();
                glow.set(
                    corner,
                    (i32::from(glow.get(corner)) + light.max(0)).min(150) as u8,
                );
            }
        }
        let flat = |class| {
            let index = level
                .map
                .tiles()
                .by_class(class)
                .and_then(|tile| tile.index());
            index.ok_or(format!("no tile has the class \"{class}\""))
        };
        Ok(Self {
            lights: Lights::from_fn(|shade, pixel| match pixel {
                ink::FIRES.. => pixel,
                _ => (pixel & 0xF0
                    | ((u32::from(pixel & 15) * (290 - u32::from(shade))) >> 8).min(15) as u8)
                    .max(1),
            }),
            pain: std::array::from_fn(|pixel| ink::SPARKS + 8 + pixel as u8 % 16 / 2),
            glow,
            flats: [flat("floor")?, flat("ceiling")?],
            depths: [Fixed::ZERO; _],
            halves: [0; _],
        })
    }

    /// Fills the canvas down to twice the row of the horizon.
    pub fn draw(&mut self, canvas: &mut Surface, level: &Level, world: &World, horizon: i32) {
        let ahead = Vec2::from_angle(world.facing);
        let right = Vec2::new(-ahead.y, ahead.x);
        canvas.clipped(Rect::new(0, 0, WIDTH, 2 * horizon), |canvas| {
            let (mut ray, step) = (ahead - right * (WIDTH / 2) / FOCUS, right / FOCUS);
            for x in 0..WIDTH {
                let hit = level.cast(&world.doors, world.at, ray, |_| {});
                let half = Fixed::new(FOCUS / 2).0 / hit.distance.0.max(0x1000) + 1;
                if let Some(image) = hit
                    .tile
                    .index()
                    .and_then(|index| level.map.tiles().images().get(index))
                {
                    let image = image.flipped(hit.tile.flip());
                    let texture = Texture::new(image).opaque().lit(self.wall_light(&hit));
                    let u = (hit.across * image.width()).floor();
                    canvas.draw_column(texture, u, x, horizon - half..horizon + half);
                }
                (self.depths[x as usize], self.halves[x as usize]) =
                    (hit.distance, half.min(horizon));
                ray += step;
            }
            self.draw_flats(canvas, level, [world.at, ahead, right], horizon);
            self.draw_things(canvas, world, [ahead, right], horizon);
        });
    }

    fn wall_light(&self, hit: &Hit) -> &[u8; 256] {
        let (corner, next, along) = match hit.faces_x {
            true => (
                Point::new(hit.at.x.round(), hit.at.y.floor()),
                (0, 1),
                hit.at.y,
            ),
            false => (
                Point::new(hit.at.x.floor(), hit.at.y.round()),
                (1, 0),
                hit.at.x,
            ),
        };
        let [from, to] = [corner, corner + next.into()].map(|it| i32::from(self.glow.get(it)));
        let glow = from + (((to - from) * (along.0 & 0xFFFF)) >> 16);
        self.lights
            .table(shade(hit.distance) + 45 + 20 * i32::from(hit.faces_x) - glow)
    }

    /// Draws only the runs of floor and ceiling that the walls have left bare.
    fn draw_flats(
        &self,
        canvas: &mut Surface,
        level: &Level,
        [eye, ahead, right]: [Vec2; 3],
        horizon: i32,
    ) {
        let images = self.flats.map(|index| &level.map.tiles().images()[index]);
        // The column at which each row's run began. Rows from `bare` on have one.
        let (mut starts, mut bare) = ([0; HEIGHT as usize / 2], horizon);
        for (x, &half) in (0..).zip(self.halves.iter().chain([&horizon])) {
            for row in bare..half {
                let (start, distance) = (starts[row as usize], Fixed::new(FOCUS) / (2 * row + 1));
                let step = right * images[0].width() / (2 * row + 1);
                let from =
                    (eye + ahead * distance) * images[0].width() + step * (start - WIDTH / 2);
                for (image, y) in [(images[0], horizon + row), (images[1], horizon - 1 - row)] {
                    let texture = Texture::new(image)
                        .opaque()
                        .lit(self.lights.table(shade(distance)));
                    canvas.draw_span(texture, start..x, y, from, step);
                }
            }
            for row in half..bare {
                starts[row as usize] = x;
            }
            bare = half;
        }
    }

    fn draw_things(
        &self,
        canvas: &mut Surface,
        world: &World,
        [ahead, right]: [Vec2; 2],
        horizon: i32,
    ) {
        let lens = Lens {
            centre: Point::new(WIDTH / 2, horizon),
            focal_length: FOCUS as u16,
            near: cents(45),
        };
        let distances = world
            .things
            .iter()
            .map(|thing| ((thing.at - world.at).dot(ahead), thing));
        let mut things: Vec<_> = distances.filter(|it| it.0 > lens.near).collect();
        things.sort_by_key(|it| -it.0);
        for (distance, thing) in things {
            let ((sprite, lift), aside) = (look(thing), (thing.at - world.at).dot(right));
            let Some(foot) = lens.project(Vertex::new(aside, cents(50) - lift, distance)) else {
                continue;
            };
            let image = &sprite
                .frame_at(thing.age % 0x10_0000 * 1000 / u32::from(HZ))
                .image;
            let size = |texels: i32| Fixed::new(texels * FOCUS / TEXELS).0 / distance.0;
            let (foot, width, height) = (foot.floor(), size(image.width()), size(image.height()));
            let glow = i32::from(self.glow.get(middle(thing.at.floor()).round()));
            let light = if thing.pain > 0 {
                &self.pain
            } else {
                self.lights.table(shade(distance) + 10 - glow / 2)
            };
            let area = Rect::new(foot.x - width / 2, foot.y - height, width, height);
            canvas.draw_billboard(image, area, distance, &self.depths, Some(light));
        }
    }
}
