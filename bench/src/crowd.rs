//! A world for timing physics: a walled map with ledges, and a solid body to each five tiles.

use alloc::vec::Vec;
use mode13::gfx::{Grid, Point};
use mode13::math::{Fixed, Random, Vec2};
use mode13::physics::{Body, Tiles, World};

const TILE: u16 = 16;

/// Bodies of 8x8 that bounce off each other and off tiles of 16x16.
pub struct Crowd {
    world: World,
    grid: Grid<u8>,
}

impl Crowd {
    /// With gravity, the bodies soon slide along the ledges and the floor.
    pub fn new(seed: u32, columns: u16, rows: u16, has_gravity: bool) -> Self {
        let mut random = Random::new(seed);
        let last = Point::new(i32::from(columns) - 1, i32::from(rows) - 1);
        let mut empty = Vec::new();
        let grid = Grid::from_fn(columns, rows, |at| {
            let is_wall = at.x % last.x == 0 || at.y % last.y == 0;
            let is_solid = is_wall || (at.y % 4 == 0 && (at.x + at.y) % 8 < 4);
            empty.extend((!is_solid).then_some(at));
            u8::from(is_solid)
        });
        random.shuffle(&mut empty);
        let mut world = World::new((0, Fixed::ratio(has_gravity.into(), 4)));
        for &at in &empty[..usize::from(columns) * usize::from(rows) / 5] {
            let velocity = Vec2::from_angle(random.angle()) * 2;
            let body = Body::new(Vec2::from(at) * i32::from(TILE), (8, 8)).moving(velocity);
            world.add(body.bouncing(if has_gravity {
                Fixed::ratio(1, 2)
            } else {
                Fixed::ONE
            }));
        }
        Self { world, grid }
    }

    /// Bodies that stand still on a floor, in stacks of five.
    pub fn stacked(stacks: u16) -> Self {
        let grid = Grid::from_fn(stacks, 4, |at| u8::from(at.y == 3));
        let mut world = World::new((0, Fixed::ratio(1, 4)));
        for number in 0..5 * i32::from(stacks) {
            world.add(Body::new(
                (number / 5 * i32::from(TILE), 40 - number % 5 * 8),
                (8, 8),
            ));
        }
        Self { world, grid }
    }

    /// Moves them all.
    pub fn step(&mut self) {
        self.world.step(Tiles::new(&self.grid, TILE, TILE));
    }

    /// Of every position.
    pub fn checksum(&self) -> u32 {
        let parts = (self.world.iter()).flat_map(|(_, it)| [it.position.x, it.position.y]);
        crate::cases::checksum(&parts.flat_map(|it| it.0.to_le_bytes()).collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use super::Crowd;

    #[test]
    fn the_host_gets_the_checksums_that_dos_prints() {
        for (has_gravity, on_dos) in [(false, 0x18BC_0BA1), (true, 0x4A59_DAAC)] {
            let mut crowd = Crowd::new(1, 40, 25, has_gravity);
            (0..64).for_each(|_| crowd.step());
            assert_eq!(crowd.checksum(), on_dos);
        }
    }
}
