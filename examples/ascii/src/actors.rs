//! The entities. Each has a body in the world.

use crate::{FRAME_HZ, Game};
use mode13::math::{Angle, Fixed, Vec2};
use mode13::physics::{Body, BodyId};
use mode13::{Controller, Spark, color::*, prelude::*};

const RUN: Fixed = Fixed::ratio(2, 5);
const JUMP: Fixed = Fixed::ratio(2, 5);
const STAR_FALL: Fixed = Fixed::ratio(1, 12);
const IMP_SPEED: Fixed = Fixed::ratio(1, 6);
const SPARKLE: [(char, u8); 4] = [('*', WHITE), ('+', YELLOW), ('∙', YELLOW), ('·', BROWN)];

/// Acts on what the hero touched. Contacts last for one physics step, so this follows each.
pub fn note_contacts(ctx: &mut Context<Game>) {
    let Some((_, hero)) = ctx.entities.iter_mut::<Hero>().next() else {
        return;
    };
    let (game, body) = (&mut *ctx.state, hero.body);
    let touched = |other| game.world.touches(body, other);
    if hero.safe_frames == 0
        && game
            .world
            .contacts(body)
            .any(|it| game.world[it.other].groups == Imp::GROUP)
    {
        hero.safe_frames = 2 * FRAME_HZ;
        game.lives -= 1;
    }
    for (_, star) in ctx.entities.iter_mut::<Star>() {
        star.is_caught |= touched(star.body);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Left,
    Right,
    Jump,
    Drop,
}

pub struct Hero {
    pad: Controller<Act>,
    body: BodyId,
    /// While it blinks, imps do no harm.
    safe_frames: u16,
}

impl Hero {
    pub fn new(game: &mut Game) -> Self {
        Self {
            pad: Controller::new()
                .action(Act::Left, "Left", [Key::Left.into()])
                .action(Act::Right, "Right", [Key::Right.into()])
                .action(Act::Jump, "Jump", [Key::Up.into(), Key::Space.into()])
                .action(Act::Drop, "Drop", [Key::Down.into()]),
            body: game.world.add(Body::new((40, 21), (1, 1))),
            safe_frames: 0,
        }
    }
}

impl Entity<Game> for Hero {
    fn update(&mut self, ctx: &mut Context<Game>, _: Id) -> Result {
        // A frame is long enough for a whole tap.
        let [left, right, jumps, drops] =
            [Act::Left, Act::Right, Act::Jump, Act::Drop].map(|act| self.pad.active(ctx, act));
        let body = &mut ctx.state.world[self.body];
        body.velocity.x = RUN * (i32::from(right) - i32::from(left));
        body.drops_through = drops;
        if body.is_on_ground() && jumps {
            body.velocity.y = -JUMP;
        }
        self.safe_frames = self.safe_frames.saturating_sub(1);
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<Game>, cells: &mut Cells) -> Result {
        let ink = if self.safe_frames % 2 == 1 {
            RED
        } else {
            WHITE
        };
        cells.put(ctx.state.world[self.body].position.round(), '☻', ink);
        Ok(())
    }

    fn layer(&self) -> i32 {
        1
    }
}

pub struct Star {
    body: BodyId,
    is_caught: bool,
}

impl Star {
    pub fn new(game: &mut Game) -> Self {
        let body = Body::new((game.random.range(2..78), 1), (1, 1));
        Self {
            body: game
                .world
                .add(body.sensor().floating().moving((0, STAR_FALL))),
            is_caught: false,
        }
    }
}

impl Entity<Game> for Star {
    fn update(&mut self, ctx: &mut Context<Game>, me: Id) -> Result {
        if self.is_caught {
            let game = &mut *ctx.state;
            game.score += 1;
            game.best = game.best.max(game.score);
            Spark::new(game.world[self.body].position.round(), &SPARKLE).burst(ctx.entities);
            game.world.remove(self.body);
            ctx.entities.remove(me);
        }
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<Game>, cells: &mut Cells) -> Result {
        let at = ctx.state.world[self.body].position.round();
        let twinkles = (ctx.time.tick / 3 + at.x as u32).is_multiple_of(4);
        cells.put(at, if twinkles { '*' } else { '☼' }, YELLOW);
        Ok(())
    }
}

pub struct Imp(BodyId);

impl Imp {
    const GROUP: u16 = 2;

    pub fn new(game: &mut Game) -> Self {
        let heading = Vec2::from_angle(Angle::from_degrees(game.random.range(20..40)));
        let body = Body::new((game.random.range(2..78), 1), (1, 1)).moving(heading * IMP_SPEED);
        let mut body = body.sensor().floating().bouncing(Fixed::ONE);
        (body.groups, body.drops_through) = (Self::GROUP, true);
        Self(game.world.add(body))
    }
}

impl Entity<Game> for Imp {
    fn draw_cells(&mut self, ctx: &mut Context<Game>, cells: &mut Cells) -> Result {
        let at = ctx.state.world[self.0].position.round();
        let wings = if ctx.time.tick % 4 < 2 {
            "\\ /"
        } else {
            "/ \\"
        };
        cells.print(wings, (at.x - 1, at.y), MAGENTA);
        cells.put(at, 'Ö', LIGHT_RED);
        Ok(())
    }
}
