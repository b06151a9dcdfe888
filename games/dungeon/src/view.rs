//! How the floor and those on it look.

use crate::monster::{Kind, Monster, Plan};
use crate::{Game, Level, Tile, ink::*, level::Spikes, missile::Shot};
use mode13::prelude::*;

type Looks = &'static [(char, u8)];

pub const DUST: Looks = &[('*', BONE), ('∙', BONE), ('·', STONE[2])];
pub const GORE: Looks = &[('*', RED), ('∙', RED), ('·', BLOOD)];
pub const GLITTER: Looks = &[('*', WHITE), ('+', GOLD), ('∙', GOLD), ('·', FLAME)];
pub const HEALING: Looks = &[('+', WHITE), ('+', GREEN), ('∙', GREEN)];
pub const MAGIC: Looks = &[
    ('☼', WHITE),
    ('☼', VIOLET),
    ('*', VIOLET),
    ('*', ICE),
    ('∙', VIOLET),
    ('·', SLATE),
];

pub fn metal_ink(metal: u8) -> u8 {
    [GOLD, GREEN, ICE][usize::from(metal)]
}

/// The character and ink of anything that stands out from the stone.
pub fn thing(tile: Tile) -> Option<(char, u8)> {
    Some(match tile {
        Tile::Door => ('∩', FLAME),
        Tile::Lock(metal) => ('◘', metal_ink(metal)),
        Tile::Key(metal) => ('♀', metal_ink(metal)),
        Tile::Slit(..0) => ('◄', RED),
        Tile::Slit(_) => ('►', RED),
        Tile::Stairs => ('≡', WHITE),
        Tile::Gold => ('$', GOLD),
        Tile::Gem => ('♦', VIOLET),
        Tile::Potion => ('¡', GREEN),
        Tile::Dagger => ('/', ICE),
        Tile::Heart => ('♥', RED),
        Tile::Crown => ('W', GOLD),
        _ => return None,
    })
}

pub fn creature(kind: Kind, tick: u32) -> (char, u8) {
    match kind {
        Kind::Rat => ('r', FLAME),
        Kind::Bat => (if tick % 4 < 2 { 'v' } else { '^' }, VIOLET),
        Kind::Archer => ('¥', WHITE),
        Kind::Ghost => ('Ω', if tick % 8 < 6 { ICE } else { WHITE }),
        Kind::Ogre => ('Ö', GREEN),
        Kind::Lich => ('Φ', if tick % 6 < 3 { VIOLET } else { WHITE }),
    }
}

pub fn missile(shot: Shot, step: Point, age: u32) -> (char, u8) {
    match (shot, step.x, step.y) {
        (Shot::Dagger, ..) => (['-', '\\', '|', '/'][age as usize % 4], WHITE),
        (Shot::Fire, ..) => ('☼', [GOLD, FLAME, RED][age as usize % 3]),
        (_, ..=-1, _) => ('←', WHITE),
        (_, 1.., _) => ('→', WHITE),
        (_, _, ..0) => ('↑', WHITE),
        _ => ('↓', WHITE),
    }
}

/// A number that looks random, and is always the same for a place.
#[inline(always)]
pub fn grain(at: Point) -> u32 {
    let mixed = ((at.x * 73 + at.y * 151) as u32).wrapping_mul(0x9E37_79B1);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x85EB_CA6B) >> 24
}

/// Draws what is in view. It also notes that on `memory`, which shows once the light has moved on.
pub fn draw_floor(cells: &mut Cells, memory: &mut Cells, level: &Level) {
    for (at, light) in level.sight.lit(level.age) {
        let (lit, remembered) = looks(level, at, usize::from(light));
        cells.set(at, lit);
        memory.set(at, remembered);
    }
}

#[inline(always)]
fn looks(level: &Level, at: Point, light: usize) -> (Cell, Cell) {
    const SPECK: u8 = 0xFA;
    const SHADE: u8 = 0xB1;
    const DENSE_SHADE: u8 = 0xB2;
    let (tile, grain) = (level.tile(at), grain(at));
    let ground = [BLACK, BLACK, STONE[0], STONE[1]][light];
    let masonry = Cell::from_code(SHADE, SLATE, NIGHT);
    match tile {
        Tile::Ground => {
            let code = if light == 1 || grain < 70 {
                SPECK
            } else {
                b' '
            };
            let ink = STONE[light.min(2)];
            (
                Cell::from_code(code, ink, ground),
                Cell::from_code(SPECK, NIGHT, BLACK),
            )
        }
        Tile::Wall => {
            let code = if grain < 50 || light == 1 {
                SHADE
            } else {
                DENSE_SHADE
            };
            let (ink, paper) = [(2, 0), (2, 3), (3, 2)][light - 1];
            (Cell::from_code(code, STONE[ink], STONE[paper]), masonry)
        }
        Tile::Cracked => (Cell::new('%', STONE[light - 1], STONE[light]), masonry),
        Tile::Torch => {
            let ink = [GOLD, WHITE, GOLD, GOLD][((level.age / 2 + grain) % 4) as usize];
            (Cell::new('♠', ink, FLAME), Cell::new('♠', FLAME, NIGHT))
        }
        Tile::Water => {
            let ripple = ['≈', '~', ' ', '~'][((level.age / 4 + grain) % 4) as usize];
            let (ink, paper) = if light == 1 {
                (SLATE, NIGHT)
            } else {
                (ICE, SLATE)
            };
            (Cell::new(ripple, ink, paper), Cell::new('~', SLATE, BLACK))
        }
        Tile::Spikes => {
            let (character, ink) = match level.spikes(at) {
                Spikes::Down => ('°', STONE[2]),
                Spikes::Rising => ('^', FLAME),
                Spikes::Up => ('▲', WHITE),
            };
            (
                Cell::new(character, ink, ground),
                Cell::new('°', SLATE, BLACK),
            )
        }
        _ => {
            let (character, ink) = thing(tile).unwrap_or((' ', BLACK));
            let is_landmark = matches!(
                tile,
                Tile::Lock(_) | Tile::Key(_) | Tile::Stairs | Tile::Crown
            );
            let faded = if is_landmark { ink } else { SLATE };
            (
                Cell::new(character, ink, ground),
                Cell::new(character, faded, BLACK),
            )
        }
    }
}

pub fn draw_hero(cells: &mut Cells, Game { level, quest, .. }: &Game, facing: Point) {
    if quest.life == 0 {
        return cells.set(level.hero, Cell::new('%', WHITE, BLOOD));
    }
    if level.tile(level.hero + facing) == Tile::Ground {
        cells.put(level.hero + facing, '∙', BONE);
    }
    cells.put(
        level.hero,
        '☻',
        if quest.safe_updates % 2 == 1 {
            RED
        } else {
            WHITE
        },
    );
}

pub fn draw_monster(cells: &mut Cells, level: &Level, monster: &Monster) {
    let glows = matches!(monster.kind, Kind::Ghost | Kind::Lich) && monster.plan != Plan::Sleep;
    if glows || level.sight.sees(monster.at) {
        let (character, ink) = creature(monster.kind, level.age);
        match monster.plan {
            _ if monster.flinch != 0 => cells.set(monster.at, Cell::new(character, BLOOD, WHITE)),
            Plan::Sleep | Plan::Think if level.tile(monster.at).is_solid() => {
                cells.set(monster.at, Cell::new(character, ink, NIGHT));
            }
            Plan::Sleep | Plan::Think => cells.put(monster.at, character, ink),
            _ => cells.set(monster.at, Cell::new(character, WHITE, RED)),
        }
    }
}
