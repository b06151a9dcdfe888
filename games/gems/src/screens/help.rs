//! How to play.

use super::WIPE;
use crate::rules::STAR;
use crate::view::{Art, Face, GOLD, Look, WHITE, panel, shimmer};
use crate::{Ctx, Shared, controls};
use mode13::prelude::*;

const RULES: [([u8; 3], &str); 3] = [
    ([0; 3], "Line up three or more: across,\nup or on a slant."),
    (
        [2, 1, 3],
        "Gems that fall into line make\na chain, worth far more.",
    ),
    (
        [STAR; 3],
        "Stars clear every gem like\nthe one that they land on.",
    ),
];
const KEYS: [(&str, &str); 5] = [
    ("Left, Right", "Move the stack"),
    ("Up or X, Z", "Cycle its gems"),
    ("Down", "Hurry"),
    ("Space", "Drop"),
    ("Esc, P, Up+Fire", "Pause"),
];

pub struct Help(pub Rc<Art>);

impl Screen<Shared> for Help {
    fn show(&mut self, ctx: &mut Ctx) -> Result {
        Look::of_level(5).show(ctx);
        let (on, art) = (&mut *ctx.background, &self.0);
        art.heading(on, "How to play", 8);
        panel(on, Rect::new(20, 30, 280, 150));
        for ((gems, rule), y) in RULES.into_iter().zip((40..).step_by(25)) {
            for (gem, x) in gems.into_iter().zip((30..).step_by(16)) {
                on.draw(art.gem(gem, Face::Plain), (x, y + 2));
            }
            for (line, y) in rule.lines().zip([y, y + 10]) {
                on.draw_text(&art.font, line, (86, y), WHITE);
            }
        }
        for ((keys, action), y) in KEYS.into_iter().zip((119..).step_by(11)) {
            on.draw_text(&art.font, keys, (66, y), GOLD);
            on.draw_text(&art.font, action, (160, y), WHITE);
        }
        art.caption(on, "Clear level 12 to win", 185, GOLD);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Ctx) -> Result {
        shimmer(ctx);
        if controls::any_pressed(ctx) {
            ctx.switch_with("title", WIPE);
        }
        Ok(())
    }
}
