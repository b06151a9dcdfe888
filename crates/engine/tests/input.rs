//! Typed text, the joystick and the pointer, on the headless side.

mod common;

use common::play;
use mode13::{FULL_TILT, headless::Headless, log::info, prelude::*};

#[test]
fn text_is_typed_in_the_layout_that_the_settings_name() {
    let script = Headless::new().file("CONFIG.INI", "Keyboard=gr");
    let outcome = play(script.tap(Key::Y).tap(Key::Semicolon), |ctx| {
        ctx.keys
            .typed()
            .for_each(|character| info!("> {character}"));
        Ok(())
    });
    let typed: String = outcome
        .log
        .iter()
        .filter_map(|it| it.strip_prefix("> "))
        .collect();
    assert_eq!(typed, "zö");
}

#[test]
fn one_update_sees_each_press_of_the_joystick() {
    let script = Headless::new()
        .tilt(FULL_TILT, 0)
        .joy_button(JoyButton::A, true);
    let outcome = play(script.wait(3), |ctx| {
        let (stick, is_first) = (ctx.joystick, ctx.time.frame == 0);
        assert!(ctx.has_joystick && stick.x == FULL_TILT && stick.down(JoyButton::Right));
        assert_eq!(stick.pressed(JoyButton::A), is_first);
        Ok(())
    });
    assert_eq!(outcome.frames, 3);
}

/// Paints once, and relies on the canvas keeping that.
struct Painting;

impl Screen for Painting {
    fn draw_cells(&mut self, _: &mut Context, _: &mut Cells) -> Result {
        Ok(())
    }

    fn uses_background(&self) -> bool {
        false
    }

    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        if ctx.time.frame == 0 {
            canvas.clear(4);
        }
        Ok(())
    }
}

fn point(mode: Mode, pointer: Pointer) -> Vec<mode13::headless::Screenshot> {
    let script = Headless::new()
        .wait(1)
        .screenshot()
        .move_mouse(3, 4)
        .wait(2);
    let outcome = script.move_mouse(30, 20).wait(1).screenshot().run(|| {
        let mut game = BaseGame::start(Setup::new().mode(mode), ())?;
        game.context().set_pointer(pointer);
        game.add_screen("only", Painting)?;
        game.run("only")
    });
    outcome.screenshots
}

#[test]
fn the_pointer_shows_once_the_mouse_moves_and_leaves_no_trail() {
    let dot = Rc::new(Image::from_fn(3, 3, |at| u8::from(at == Point::new(2, 1))));
    for mode in [Mode::Vga13h, Mode::X] {
        for (pointer, count) in [
            (Pointer::Arrow, 57),
            (Pointer::Image(dot.clone(), Point::new(2, 1)), 1),
        ] {
            let shots = point(mode, pointer);
            let marks = |shot: usize| {
                shots[shot]
                    .pixels
                    .pixels()
                    .iter()
                    .filter(|&&it| it != 4)
                    .count()
            };
            assert_eq!((marks(0), marks(1)), (0, count));
            assert_ne!(shots[1].pixels.pixel((30, 20)), Some(4));
        }
    }
    let cells = &point(Mode::Text80x25, Pointer::Arrow)[1].cells;
    assert_eq!(cells.get((3, 4)), Some(Cell::BLANK));
    assert_eq!(cells.get((30, 20)), Some(Cell::BLANK.inverted()));
}
