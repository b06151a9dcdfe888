//! What everything is.

use super::{draw_plaque, draw_pointer, is_dismissed, row};
use crate::{Game, Kind, Tile, ink::*, view};
use mode13::prelude::*;

const THINGS: [(Tile, &str); 9] = [
    (Tile::Stairs, "Stairs lead down"),
    (Tile::Door, "Doors open at a touch"),
    (Tile::Lock(0), "Locks need their key"),
    (Tile::Key(0), "Keys last for a floor"),
    (Tile::Potion, "Potions heal 5 hearts"),
    (Tile::Heart, "Heartstones add 2"),
    (Tile::Dagger, "Daggers can be reused"),
    (Tile::Gem, "Gems and gold score"),
    (Tile::Slit(1), "Slits shoot darts"),
];
const MONSTERS: [(Kind, &str); 6] = [
    (Kind::Rat, "Rats follow your scent"),
    (Kind::Bat, "Bats flit over water"),
    (Kind::Archer, "Skeletons line up and shoot"),
    (Kind::Ogre, "Ogres charge: step aside"),
    (Kind::Ghost, "Ghosts ignore walls, daggers"),
    (Kind::Lich, "The Lich wears the crown"),
];

pub struct Help;

impl Screen<Game> for Help {
    fn update(&mut self, ctx: &mut Context<Game>) -> Result {
        if is_dismissed(ctx) {
            ctx.pop();
        }
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context<Game>, cells: &mut Cells) -> Result {
        cells.clear(Cell::new('░', NIGHT, BLACK));
        draw_plaque(cells, Rect::new(5, 1, 70, 22), "╡ How to play ╞");
        let story = "Deep below, the Lich keeps the Hollow Crown. Bring it back.\n\
                     Walk into a monster to strike. One that turns red is attacking.";
        cells.print_centered(story, row(3), WHITE);
        let things = THINGS.map(|(tile, text)| (view::thing(tile).unwrap_or_default(), text));
        let monsters = MONSTERS.map(|(kind, text)| (view::creature(kind, ctx.time.tick), text));
        let others = [
            (('▲', WHITE), "Spikes rise in waves"),
            (('%', STONE[3]), "Cracked walls hide secrets"),
        ];
        for (x, top, entries) in [(11, 6, &things[..]), (41, 6, &monsters), (41, 13, &others)] {
            for (y, &((character, ink), text)) in (top..).zip(entries) {
                cells.put((x, y), character, ink);
                cells.print(text, (x + 3, y), BONE);
            }
        }
        cells.print("Walk\nThrow\nDrink\nPause", (18, 17), BONE);
        cells.print(
            "Arrows or WASD\nSpace or F\nEnter or E\nEsc or P",
            (28, 17),
            ICE,
        );
        cells.print("Joystick\nButton 1\nButton 2\nButton 3", (50, 17), ICE);
        cells.print_centered("Enter or Esc closes this", row(23), GOLD);
        draw_pointer(cells, ctx);
        Ok(())
    }

    fn uses_background(&self) -> bool {
        false
    }
}
