//! Victory or death, and a name for the table.

use super::scores::Scores;
use super::{FADE, draw_art, draw_flames, draw_plaque, is_dismissed, paint_wall, row};
use crate::ink::*;
use crate::{Game, HZ, NAMELESS, res, view};
use mode13::ui::CellPrompt;
use mode13::{Spark, log, prelude::*};

const CROWN: &str = include_str!("../../assets/art/crown.txt");
const SKULL: &str = include_str!("../../assets/art/skull.txt");
const LONGEST_NAME: u8 = 14;

pub struct End {
    /// It keeps the name from one game to the next.
    name: CellPrompt,
    is_ranked: bool,
}

impl End {
    pub fn new() -> Self {
        Self {
            name: CellPrompt::new(LONGEST_NAME),
            is_ranked: false,
        }
    }

    fn name(&self) -> &str {
        match self.name.text().trim() {
            "" => NAMELESS,
            name => name,
        }
    }

    fn take_name(&mut self, ctx: &mut Context<Game>) {
        let is_done = self.name.poll(ctx).is_some();
        let scores = &mut ctx.state.scores;
        scores.set_name(self.name());
        if is_done {
            let is_saved = scores.store();
            let earned = scores.newest().map(|rank| (rank, is_saved));
            ctx.switch_with(Scores(earned), FADE);
        }
    }
}

impl Screen<Game> for End {
    fn show(&mut self, ctx: &mut Context<Game>) -> Result {
        log::info!("end screen");
        self.name.offer();
        ctx.set_palette(&res::palette::DUNGEON);
        self.is_ranked = ctx.state.record_score();
        let (Game { quest, level, .. }, cells) = (&*ctx.state, &mut *ctx.background_cells);
        paint_wall(cells);
        let heading = if quest.is_won {
            "╡ VICTORY ╞"
        } else {
            "╡ THE DARK WINS ╞"
        };
        draw_plaque(cells, Rect::new(17, 1, 46, 23), heading);
        let (place, cause) = (&level.floor.name, quest.last_hurt_by);
        let story = if quest.is_won {
            draw_art(
                cells,
                CROWN,
                3,
                &[WHITE, GOLD, GOLD, GOLD, GOLD, FLAME, GOLD, FLAME],
            );
            for (x, ink) in (31..).step_by(4).zip([BLOOD, ICE, WHITE, ICE, BLOOD]) {
                cells.fill_rect(Rect::new(x, 8, 2, 1), Cell::new(' ', ink, FLAME));
                cells.print("◄►", (x, 8), ink);
            }
            "The Lich is dust. You climb into the dawn\nwith the Hollow Crown in your hands.".into()
        } else {
            draw_art(
                cells,
                SKULL,
                3,
                &[WHITE, WHITE, WHITE, BONE, BONE, BONE, BONE, SLATE],
            );
            match quest.life {
                0 => format!("Slain by {cause}\nin {place}."),
                _ => format!("You turned and fled\nfrom {place}."),
            }
        };
        cells.print_centered(&story, row(12), WHITE);
        cells.print(
            "Floor reached\nMonsters slain\nSeconds taken\nScore",
            (28, 15),
            BONE,
        );
        let figures = [
            quest.depth as u32 + 1,
            quest.kills,
            quest.updates / u32::from(HZ),
            quest.points,
        ];
        for (y, figure) in (15..).zip(figures) {
            cells.print_fmt(format_args!("{figure:7}"), (45, y), GOLD);
        }
        cells.print_centered("Enter goes on", row(22), ICE);
        let tune = if quest.is_won {
            res::music::VICTORY
        } else {
            res::music::DIRGE
        };
        ctx.audio.play_music_once(&tune);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        if ctx.state.quest.is_won && ctx.time.tick.is_multiple_of(4) {
            let random = &mut ctx.state.random;
            let x = if random.chance(1, 2) { 21 } else { 58 };
            Spark::new((x, random.range(4..10)), view::GLITTER).burst(ctx.entities);
        }
        if self.is_ranked {
            self.take_name(ctx);
        } else if !self.name.is_ready() {
            self.name.poll(ctx);
        } else if is_dismissed(ctx) {
            ctx.switch_with(Scores(None), FADE);
        }
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<Game>, cells: &mut Cells) -> Result {
        draw_flames(cells, ctx.time.tick);
        if self.is_ranked {
            cells.print("Your name", (28, 20), BONE);
            self.name.draw(cells, (38, 20), BAR.0, BAR.1);
        }
        Ok(())
    }
}
