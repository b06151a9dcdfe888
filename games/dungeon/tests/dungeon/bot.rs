//! A player that looks at the game and taps the keys.

use dungeon::{Game, Kind, Monster, STEPS, Tile};
use mode13::headless::{self, Headless, Outcome};
use mode13::{gfx::Grid, prelude::*};
use std::collections::VecDeque;

const ARROWS: [Key; 4] = [Key::Up, Key::Down, Key::Left, Key::Right];
const MOST_FRAMES: u32 = 12 * 600;

/// Plays from the title to the crown, or to its death, then signs the table and quits.
pub fn play(machine: Headless, mut watch: impl FnMut(&mut Context<Game>)) -> Outcome {
    let (mut ending, mut rest) = (0, 0_u8);
    machine.wait(6).tap(Key::Enter).wait(MOST_FRAMES).run(|| {
        dungeon::start()?.run_with("title", |game| {
            let ctx = &mut game.context();
            watch(ctx);
            let key = if ctx.state.quest.is_won || ctx.state.quest.life == 0 {
                ending += 1;
                sign_off(ending)
            } else if rest != 0 {
                rest -= 1;
                None
            } else {
                choose(ctx, &mut rest)
            };
            for (key, down) in key.into_iter().flat_map(|key| [(key, true), (key, false)]) {
                headless::set_key(key, down);
            }
            game.update()
        })
    })
}

fn sign_off(frame: u32) -> Option<Key> {
    Some(match frame {
        36 => Key::A,
        38 => Key::D,
        40 => Key::A,
        48 | 66 | 80 => Key::Enter,
        76 => Key::Escape,
        _ => return None,
    })
}

fn choose(ctx: &Context<Game>, rest: &mut u8) -> Option<Key> {
    let Game { level, quest, .. } = &*ctx.state;
    if level.tile(level.hero) == Tile::Stairs {
        return None;
    }
    if quest.potions != 0 && quest.life <= quest.full_life - 5 {
        return Some(Key::Enter);
    }
    let monsters: Vec<_> = ctx.entities.iter::<Monster>().map(|it| it.1).collect();
    let is_goal = |at: Point| match level.tile(at) {
        Tile::Stairs | Tile::Key(_) | Tile::Crown => true,
        _ => monsters
            .iter()
            .any(|it| it.kind == Kind::Lich && it.at == at),
    };
    let is_useful = |at| matches!(level.tile(at), Tile::Potion | Tile::Heart) && quest.potions < 5;

    let mut seen = Grid::<bool>::new(60, 23);
    let mut open: VecDeque<_> = (0..4)
        .map(|way| (level.hero + STEPS[way], way, 1))
        .collect();
    while let Some((at, way, steps)) = open.pop_front() {
        if seen.get(at) || !level.tile(at).yields_to(level.keys) {
            continue;
        }
        if is_goal(at) || (steps < 8 && is_useful(at)) {
            let next = level.hero + STEPS[way];
            if monsters.iter().any(|it| it.at == next) {
                *rest = 3;
            } else if level.is_dangerous(next) && level.tile(level.hero) != Tile::Spikes {
                return None;
            }
            return Some(ARROWS[way]);
        }
        seen.set(at, true);
        open.extend(STEPS.map(|step| (at + step, way, steps + 1)));
    }
    None
}
