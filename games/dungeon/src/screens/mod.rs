//! The screens, and what they have in common.

mod end;
mod help;
mod pause;
mod play;
mod scores;
mod title;

use crate::{Game, ink::*, view::grain};
use mode13::prelude::*;

const FADE: Transition = Transition::Fade(500);

/// The others are made when they are needed. These remember something between visits.
pub fn add_named(game: &mut BaseGame<Game>) -> Result {
    game.add_screen("title", title::Title::new())?;
    let pause = pause::Pause::new(&mut game.context());
    game.add_screen("pause", pause)?;
    game.add_screen("end", end::End::new())
}

/// A whole row of the screen, to centre text in.
fn row(y: i32) -> Rect {
    Rect::new(0, y, 80, 1)
}

fn is_dismissed(ctx: &Context<Game>) -> bool {
    let is_key =
        [Key::Enter, Key::NumpadEnter, Key::Space, Key::Escape].map(|it| ctx.keys.pressed(it));
    is_key.contains(&true)
        || ctx.mouse.released(Button::Left)
        || ctx.joystick.pressed(JoyButton::A)
        || ctx.joystick.pressed(JoyButton::B)
}

/// Inverts the cell under the mouse, once that has moved. The engine's `Pointer` would link the
/// drawing of pixels too, for which the floppy has no room.
fn draw_pointer(cells: &mut Cells, ctx: &mut Context<Game>) {
    let at = Point::new(ctx.mouse.x, ctx.mouse.y);
    let has_moved = *ctx.state.first_mouse.get_or_insert(at) != at;
    if let Some(cell) = cells.get(at).filter(|_| has_moved) {
        cells.set(at, cell.inverted());
    }
}

/// A box with a heading.
fn draw_plaque(cells: &mut Cells, area: Rect, heading: &str) {
    cells.draw_box(area, SLATE, NIGHT);
    cells.print_centered(heading, area, GOLD);
}

/// Paints a wall of bricks, lit by the two torches that [`draw_flames`] sets burning.
fn paint_wall(cells: &mut Cells) {
    for y in 0..25 {
        for x in 0..80 {
            let along = x + y % 2 * 3;
            let brick = grain(Point::new(along / 6, y)) as i32;
            let torch = TORCHES[usize::from(x >= 40)];
            let shade = match crate::sight::distance_squared(Point::new(x, y), torch) + brick / 5 {
                ..70 => STONE[2],
                70..190 => STONE[1],
                190..420 => STONE[0],
                _ => BLACK,
            };
            // Low lines and short upright ones are the mortar.
            let (mortar, ink) = (
                if along % 6 == 0 { b'|' } else { b'_' },
                if shade == BLACK { NIGHT } else { BLACK },
            );
            cells.set((x, y), Cell::from_code(mortar, ink, shade));
        }
    }
    for torch in TORCHES {
        cells.print("▀███▀\n ▐█▌\n  █\n  ▀", torch + Point::new(-2, 1), BLACK);
    }
}

const TORCHES: [Point; 2] = [Point::new(9, 14), Point::new(70, 14)];

fn draw_flames(cells: &mut Cells, tick: u32) {
    for torch in TORCHES {
        for (x, y) in (0..4).flat_map(|y| (-2..=2_i32).map(move |x| (x, y))) {
            // The grain scrolls upwards, as flames do.
            let gust = grain(Point::new(torch.x + x, (tick % 4096) as i32 - y)) as i32 / 64;
            let at = torch + Point::new(x, -y);
            match 2 * y + 2 * x.abs() + gust {
                ..2 => cells.set(at, Cell::new('▒', WHITE, GOLD)),
                2..4 => cells.set(at, Cell::new('▓', GOLD, FLAME)),
                4..6 => cells.set(at, Cell::new('▒', FLAME, RED)),
                6 => cells.put(at, '▄', RED),
                7 if y > 1 => cells.put(at, '∙', GOLD),
                _ => {}
            }
        }
    }
}

/// Draws block art in the middle of the screen, with an ink for each of its rows.
fn draw_art(cells: &mut Cells, art: &str, top: i32, inks: &[u8]) {
    let width = art
        .lines()
        .map(|line| line.chars().count())
        .max()
        .unwrap_or(0);
    for ((y, line), &ink) in (top..).zip(art.lines()).zip(inks) {
        for (x, character) in (40 - width as i32 / 2..).zip(line.chars()) {
            if character != ' ' {
                cells.put((x, y), character, ink);
            }
        }
    }
}
