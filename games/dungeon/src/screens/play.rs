//! One floor, from arriving to the stairs, the crown or death.

use super::FADE;
use crate::missile::{Missile, Shot};
use crate::{Floor, Game, HZ, Kind, Level, Monster, Tile, controls::Act, hero::Hero};
use crate::{ink, panel, res, res::data, sound, view};
use mode13::{Name, prelude::*};

const FLOORS: [Name<Vec<u8>>; 5] = [
    data::CELLARS,
    data::CISTERN,
    data::GAUNTLET,
    data::CRYPT,
    data::THRONE,
];
const DART_UPDATES: u32 = 20;
const SCENT_UPDATES: u32 = 3;

#[derive(Default)]
pub struct Play {
    /// Updates since the quest was won or lost, in which the player sees how.
    aftermath: u16,
}

impl Screen<Game> for Play {
    fn show(&mut self, ctx: &mut Context<Game>) -> Result {
        let depth = ctx.state.quest.depth;
        let file = ctx.resources.path(mode13::Kind::Data, FLOORS[depth])?;
        let floor = Floor::read(&file, &FLOORS[depth])?;
        ink::tint_stone(ctx.palette_mut(), floor.stone);
        if floor.monsters.iter().any(|it| it.0 == Kind::Lich) {
            ctx.audio.play_music(&res::music::LICH);
        }
        ctx.entities.spawn(Hero::new());
        for &(kind, at) in &floor.monsters {
            ctx.entities.spawn(Monster::new(kind, at));
        }
        ctx.entities.add_updater(stir);
        ctx.state
            .quest
            .say(ink::WHITE, format_args!("{}", floor.hint));
        ctx.state.level = Level::new(floor);
        ctx.background_cells.clear(Cell::BLANK);
        panel::paint(ctx.background_cells, ctx.state, FLOORS.len());
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        let Game { quest, level, .. } = &mut *ctx.state;
        if quest.life == 0 || quest.is_won {
            // At once, as the player may quit before the end screen.
            ctx.state.record_score();
            self.aftermath += 1;
            if self.aftermath == HZ {
                ctx.switch_with("end", Transition::Fade(1200));
            }
        } else if level.tile(level.hero) == Tile::Stairs && quest.depth + 1 < FLOORS.len() {
            quest.finish_floor(level.age);
            quest.depth += 1;
            ctx.entities.clear();
            ctx.switch_with(Self::default(), FADE);
            sound::STAIRS.play(ctx);
        } else if ctx.state.pad.pressed(ctx, Act::Pause) {
            ctx.push("pause");
        }
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<Game>, cells: &mut Cells) -> Result {
        view::draw_floor(cells, ctx.background_cells, &ctx.state.level);
        panel::draw(cells, ctx);
        Ok(())
    }
}

/// What the floor itself does, once everybody has moved.
fn stir(ctx: &mut Context<Game>) -> Result {
    let Game { quest, level, .. } = &mut *ctx.state;
    quest.pass_time();
    level.look_around();
    if level.age.is_multiple_of(SCENT_UPDATES) {
        level.spread_scent();
    }
    level.age += 1;
    for &(at, step) in &level.slits {
        if (level.age + 3 * at.y as u32).is_multiple_of(DART_UPDATES) {
            ctx.entities.spawn(Missile::new(Shot::Dart, at, step));
        }
    }
    Ok(())
}
