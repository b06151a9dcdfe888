//! A steady frame leaves the heap alone.

mod common;

use heap_calls::heap_calls;
use mode13::{Pause, headless::Headless, prelude::*};

struct Drifter(Image);

impl Entity for Drifter {
    fn draw(&mut self, ctx: &mut Context, canvas: &mut Surface) -> Result {
        canvas.draw(&self.0, (ctx.time.tick as i32, 50));
        Ok(())
    }

    fn draw_cells(&mut self, ctx: &mut Context, cells: &mut Cells) -> Result {
        cells.put((ctx.time.tick as i32, 5), '*', 7);
        Ok(())
    }
}

struct Field;

impl Screen for Field {
    fn show(&mut self, ctx: &mut Context) -> Result {
        ctx.set_pointer(Pointer::Arrow);
        for color in 1..20 {
            ctx.entities.spawn(Drifter(Image::from_fn(8, 8, |_| color)));
        }
        ctx.entities.spawn_task(async |task| {
            task.wait_ms(2000).await;
            task.with(|ctx| ctx.push("pause"));
            Ok(())
        });
        Ok(())
    }
}

#[test]
fn entities_tasks_input_and_overlays_allocate_nothing() {
    for mode in [Mode::Vga13h, Mode::X, Mode::Text80x25] {
        let script = Headless::new().without_sound_card();
        let script = (0..230).fold(script, |it, step| it.move_mouse(step, 9).wait(1));
        let mut counts = Vec::with_capacity(300);
        script.run(|| {
            let mut game = BaseGame::start(Setup::new().mode(mode).fixed_timestep(50), ())?;
            game.add_screen("field", Field)?;
            game.add_screen("pause", Pause::saying("Paused"))?;
            game.run_with("field", |game| {
                counts.push(heap_calls());
                game.update()
            })
        });
        assert_eq!(
            (counts[20], counts[170]),
            (counts[100], counts[229]),
            "{mode:?}"
        );
    }
}

#[test]
fn a_controller_allocates_nothing() {
    let defaults = [Key::A.into(), Button::Left.into(), JoyButton::Up.into()];
    let pad = mode13::Controller::new().action(0, "Go", defaults);
    let script = Headless::new()
        .tap(Key::A)
        .click(1, 1)
        .tilt(0, -200)
        .wait(1);
    let outcome = common::play(script, move |ctx| {
        let before = heap_calls();
        assert!(pad.pressed(ctx, 0) && pad.axis(ctx, 1, 0) > 0);
        assert_ne!(pad.down(ctx, 0), pad.released(ctx, 0));
        assert!(mode13::Binding::capture(ctx).is_some());
        assert_eq!(heap_calls(), before);
        Ok(())
    });
    assert_eq!(outcome.frames, 3);
}
