//! The view through the hero's eyes.

use super::ink;
use crate::res::{palette, sprite};
use crate::rules::{HZ, Kind, Level, State, Thing, World, cents};
use mode13::gfx::{Grid, Hit, Lights, Raycaster, Texture, Tile};
use mode13::math::{Fixed, Vec2};
use mode13::{Name, prelude::*};

/// The pixels of a sprite that are as high as a wall.
const TEXELS: i32 = 68;
/// How many cells a lamp lights.
const LAMP_REACH: i32 = 4;

pub struct Scene {
    pub level: Level,
    area: Rect,
    raycaster: Raycaster,
    lights: Lights,
    /// How much the lamps light the top left corner of each cell.
    glow: Grid<u8>,
    /// What a foe is drawn through when it is hit.
    pain: [u8; 256],
    floor: Image,
    ceiling: u8,
}

fn shade(distance: Fixed) -> i32 {
    (30 + (distance * 15).floor()).min(200)
}

fn shaded(shade: u8, pixel: u8) -> u8 {
    let level = (u32::from(pixel % 16) * (290 - u32::from(shade)) / 256).min(15) as u8;
    match pixel {
        ink::FIRES.. => pixel,
        _ => (pixel / 16 * 16 + level).max(ink::BLACK),
    }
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
    pub fn new(level: Level, area: Rect) -> Result<Self> {
        let mut glow = level.grid::<u8>();
        let around = || -LAMP_REACH..=LAMP_REACH;
        for &lamp in &level.lamps {
            for step in around().flat_map(|y| around().map(move |x| Point::new(x, y))) {
                let corner = lamp.floor() + step;
                let nearness = Fixed::new(LAMP_REACH) - (Vec2::from(corner) - lamp).length();
                let light = i32::from(glow.get(corner)) + (nearness * 24).floor().max(0);
                glow.set(corner, light.min(150) as u8);
            }
        }
        let (tiles, ceiling) = (level.map.tiles(), level.map.properties.color("ceiling"));
        let floor = tiles.by_class("floor").and_then(Tile::index);
        Ok(Self {
            raycaster: Raycaster::new(area, area.width as u16 * 5 / 8),
            area,
            lights: Lights::from_fn(shaded),
            glow,
            pain: std::array::from_fn(|pixel| ink::SPARKS + 8 + pixel as u8 % 16 / 2),
            floor: tiles.images()[floor.ok_or("no tile has the class \"floor\"")?].clone(),
            ceiling: palette::VAULT.nearest(ceiling.ok_or("a map has no \"ceiling\" colour")?),
            level,
        })
    }

    pub fn draw(&mut self, canvas: &mut Surface, world: &World) {
        let (view, lights, images) = (
            &mut self.raycaster,
            &self.lights,
            self.level.map.tiles().images(),
        );
        let light = |distance, glow| lights.table(shade(distance) - glow);
        view.look(world.at, world.facing);
        for y in self.area.y..self.area.y + self.area.height / 2 {
            let color = light(view.distance_in_row(y), 0)[usize::from(self.ceiling)];
            canvas.fill_rect(Rect::new(self.area.x, y, self.area.width, 1), color);
        }
        let block_at = |cell| self.level.block(&world.doors, cell);
        view.draw_walls(canvas, block_at, |hit| {
            let image = images[hit.wall.index().unwrap_or(0)].flipped(hit.wall.flip());
            Texture::new(image).lit(light(hit.distance, wall_glow(&self.glow, hit)))
        });
        view.draw_floor(canvas, |far| Texture::new(&self.floor).lit(light(far, 0)));

        let mut things =
            Vec::from_iter(world.things.iter().map(|it| (view.distance_to(it.at), it)));
        things.retain(|&(distance, _)| distance > cents(45));
        things.sort_by_key(|&(distance, _)| -distance);
        for (distance, thing) in things {
            let ((sprite, rise), ms) = (look(thing), thing.age % 0x10_0000 * 1000 / u32::from(HZ));
            let image = &sprite.frame_at(ms).image;
            let glow = i32::from(self.glow.get(thing.at.round())) / 2;
            let light = if thing.pain > 0 {
                &self.pain
            } else {
                light(distance, glow)
            };
            let size = [rise, Fixed::new(image.height()) / TEXELS];
            view.draw_sprite(canvas, image, thing.at, size, Some(light));
        }
    }
}

/// Blends the light of the two corners of a face. Those that look along x are darker.
fn wall_glow(glow: &Grid<u8>, &Hit { at, faces_x, .. }: &Hit<Tile>) -> i32 {
    let (corner, next, along) = match faces_x {
        true => (Point::new(at.x.round(), at.y.floor()), (0, 1), at.y),
        false => (Point::new(at.x.floor(), at.y.round()), (1, 0), at.x),
    };
    let [from, to] = [corner, corner + next.into()].map(|it| i32::from(glow.get(it)));
    from + (((to - from) * (along.0 & 0xFFFF)) >> 16) - if faces_x { 65 } else { 45 }
}
