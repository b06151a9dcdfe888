//! The tally of a game that has ended, and then the top ten.

use super::FADE;
use crate::rules::{HZ, World};
use crate::view::{self, hud, ink};
use crate::{Ctx, Game, TITLE, res};
use mode13::ui::{Page, ScoreBoard};
use mode13::{gfx::Align, log, prelude::*};

const PLATE: Rect = Rect::new(56, 36, 208, 138);
/// The tally appears row by row, and takes no input until it is whole.
const ROW_TICKS: usize = 14;

pub struct Ending {
    board: ScoreBoard,
    /// It is empty once the top ten is shown.
    rows: Vec<(&'static str, String)>,
    go_on: Page<()>,
    is_won: bool,
    ticks: usize,
}

impl Ending {
    /// Saves the score of a game, if there is one.
    pub fn new(world: Option<&World>) -> Self {
        let mut board = ScoreBoard::load("VAULT.TOP", "under lock and key");
        let rows = world.map_or_else(Vec::new, |World { tally, .. }| {
            let share = |[got, all]: [u32; 2]| format!("{got} / {all}");
            let seconds = tally.ticks / u32::from(HZ);
            board.offer(tally.score);
            vec![
                ("Foes", share(tally.foes)),
                ("Treasure", share(tally.treasure)),
                ("Secrets", share(tally.secrets)),
                ("Time", format!("{}:{:02}", seconds / 60, seconds % 60)),
                ("Score", tally.score.to_string()),
            ]
        });
        let go_on = Page::new("").button((), "Go on").themed(view::theme());
        Self {
            board,
            rows,
            go_on: go_on
                .bare()
                .placed(Rect::new(120, 176, 80, 24), Align::Center),
            is_won: world.is_some_and(|world| world.health > 0),
            ticks: 0,
        }
    }

    fn is_tally_whole(&self) -> bool {
        self.ticks > (self.rows.len() + 1) * ROW_TICKS
    }
}

impl Screen<Game> for Ending {
    fn show(&mut self, ctx: &mut Ctx) -> Result {
        if self.is_won {
            log::info!("end screen");
            ctx.audio.crossfade_music(&res::music::CELLARS, 600);
        }
        ctx.set_pointer(Pointer::Arrow);
        let wall = &res::map::TITLE.tiles().images()[0];
        for at in (0..20).map(|tile| (tile % 5 * 64, tile / 5 * 64)) {
            ctx.background.draw_opaque(wall, at);
        }
        let shade = ctx.palette().tint_table([0; 3], 130);
        ctx.background.recolor_rect(ctx.bounds, &shade);
        hud::draw_plate(ctx.background, PLATE);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Ctx) -> Result {
        self.ticks += 1;
        if self.rows.is_empty() {
            if self.board.update(ctx) {
                ctx.switch_with(TITLE, FADE);
            }
        } else if self.is_tally_whole() {
            if self.go_on.poll(ctx).is_some() {
                self.rows.clear();
            }
        } else if self.ticks.is_multiple_of(ROW_TICKS) {
            ctx.audio.play(&res::sound::CLICK);
        }
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Ctx, canvas: &mut Surface) -> Result {
        let (font, now) = (&res::font::SMALL, ctx.time.now_ms);
        if self.rows.is_empty() {
            let hint = match (self.board.is_naming(), self.board.is_saved()) {
                (true, _) => "Type your name, then press Enter",
                (false, true) => "Press Enter",
                (false, false) => "The disk did not take this score",
            };
            hud::draw_heading(canvas, "High scores", 12);
            hud::draw_line(canvas, hint, 183, ink::GOLD);
            let (area, colors) = (PLATE.inset(9), view::COLORS);
            self.board.draw(canvas, area, font, colors, now);
            return Ok(());
        }
        if self.is_won {
            hud::draw_heading(canvas, "The crown is yours!", 12);
            canvas.draw_sprite(&res::sprite::CROWN, (146, 45), now);
            hud::draw_line(canvas, "Daylight never looked so good.", 95, ink::WHITE);
        } else {
            hud::draw_heading(canvas, "You have fallen", 12);
            canvas.draw_sprite(&res::sprite::WATCHER_WALK, (136, 42), now);
            hud::draw_line(canvas, "Continue tries this floor again.", 95, ink::WHITE);
        }
        let shown = self.rows.iter().take(self.ticks / ROW_TICKS);
        for ((label, value), y) in shown.zip((111..).step_by(11)) {
            let area = Rect::new(90, y, 140, 10);
            canvas.draw_text_in(font, label, area, Align::Left, ink::PALE);
            canvas.draw_text_in(font, value, area, Align::Right, ink::GOLD);
        }
        if self.is_tally_whole() {
            self.go_on.draw(ctx, canvas);
        }
        Ok(())
    }
}
