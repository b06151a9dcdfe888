//! The table of best scores.

use super::{FADE, draw_flames, draw_plaque, draw_pointer, is_dismissed, paint_wall, row};
use crate::{Game, ink::*};
use mode13::{prelude::*, storage::HighScores};

/// With the row that was just earned, and whether it reached the disk.
pub struct Scores(pub Option<(usize, bool)>);

impl Screen<Game> for Scores {
    fn show(&mut self, ctx: &mut Context<Game>) -> Result {
        let (cells, new_score) = (&mut *ctx.background_cells, self.0);
        paint_wall(cells);
        draw_plaque(cells, Rect::new(20, 4, 40, 17), "╡ Best scores ╞");
        for (index, y) in (0..HighScores::LENGTH).zip(7..) {
            let is_new = new_score.is_some_and(|(rank, _)| rank == index);
            if is_new {
                cells.fill_rect(Rect::new(23, y, 34, 1), Cell::new(' ', BAR.0, BAR.1));
            }
            cells.print_fmt(format_args!("{:2}  {:·<28}", index + 1, ""), (24, y), SLATE);
            if let Some(score) = ctx.state.scores.entries().get(index) {
                let (ink, name) = (if is_new || index == 0 { GOLD } else { BONE }, &score.name);
                cells.print_fmt(
                    format_args!("{:2}  {name:21.21}{:7}", index + 1, score.points),
                    (24, y),
                    ink,
                );
            }
        }
        if let Some((_, false)) = new_score {
            cells.print_centered("The table could not be saved.", row(18), RED);
        }
        cells.print_centered("Enter goes on", row(19), ICE);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        if is_dismissed(ctx) {
            ctx.switch_with("title", FADE);
        }
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<Game>, cells: &mut Cells) -> Result {
        draw_flames(cells, ctx.time.tick);
        draw_pointer(cells, ctx);
        Ok(())
    }
}
