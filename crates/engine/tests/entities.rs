//! Entities, updaters and tasks.

mod common;

use common::{play, said};
use mode13::{headless::Headless, log::info, prelude::*};

/// Says its name at each update, and then does what it was given to do.
struct Actor {
    name: char,
    layer: i32,
    act: fn(&mut Context, Id),
}

fn actor(name: char, layer: i32, act: fn(&mut Context, Id)) -> Actor {
    Actor { name, layer, act }
}

impl Entity for Actor {
    fn update(&mut self, ctx: &mut Context, me: Id) -> Result {
        info!("> {}", self.name);
        (self.act)(ctx, me);
        Ok(())
    }

    fn draw(&mut self, _: &mut Context, canvas: &mut Surface) -> Result {
        canvas.set_pixel((0, 0), self.name as u8);
        Ok(())
    }

    fn layer(&self) -> i32 {
        self.layer
    }
}

struct Rock;
impl Entity for Rock {}

fn with_start(frames: u32, start: fn(&mut Context)) -> mode13::headless::Outcome {
    play(Headless::new().wait(frames), move |ctx| {
        if ctx.time.tick == 0 {
            start(ctx);
        }
        info!("> |");
        Ok(())
    })
}

#[test]
fn layers_then_age_give_the_order_and_updaters_come_last() {
    let outcome = with_start(2, |ctx| {
        ctx.entities.add_updater(|_| {
            info!("> u");
            Ok(())
        });
        for (name, layer) in [('c', 5), ('a', 0), ('b', 0)] {
            ctx.entities.spawn(actor(name, layer, |_, _| ()));
        }
    });
    assert_eq!(said(&outcome).concat(), "|abcu|abcu");
    assert_eq!(outcome.screen.pixels.pixel((0, 0)), Some(b'c'));
}

#[test]
fn spawning_and_removing_during_an_update_is_safe() {
    let outcome = with_start(3, |ctx| {
        ctx.entities.spawn(actor('a', 0, |ctx, me| {
            let others: Vec<_> = ctx.entities.iter::<Actor>().map(|(it, _)| it).collect();
            assert_eq!(others.len(), 2);
            ctx.entities.remove(others[0]);
            ctx.entities.remove(me);
            // These take the places that were just freed.
            ctx.entities.spawn(actor('x', 0, |_, _| ()));
            ctx.entities
                .spawn(actor('y', 0, |ctx, _| ctx.entities.clear()));
            assert!(!ctx.entities.contains(me) && ctx.entities.get(others[0]).is_none());
        }));
        ctx.entities.spawn(actor('b', 0, |_, _| ()));
        ctx.entities.spawn(actor('c', 0, |_, _| ()));
    });
    assert_eq!(said(&outcome).concat(), "|ac|cxy|");
}

#[test]
fn a_handle_finds_only_its_own_entity() {
    let outcome = with_start(1, |ctx| {
        let (list, nothing) = (&mut *ctx.entities, Handle::<Rock>::default());
        let first = list.spawn(actor('a', 0, |_, _| ()));
        list.get_mut(first).unwrap().name = 'z';
        assert!(list.get(Handle::<Rock>::from(first.id())).is_none());
        let rock = list.spawn(Rock);
        list.remove(rock);
        list.remove(nothing);
        let second = list.spawn(Rock);
        list.remove(rock);
        assert!(list.get(rock).is_none() && list.get(second).is_some() && list.len() == 2);
    });
    assert_eq!(said(&outcome).concat(), "|z");
}

#[test]
fn entities_rest_under_another_screen_and_go_with_their_own() {
    struct Room(char);
    impl Screen<Handle<Rock>> for Room {
        fn show(&mut self, ctx: &mut Context<Handle<Rock>>) -> Result {
            struct Voice(char);
            impl Entity<Handle<Rock>> for Voice {
                fn update(&mut self, _: &mut Context<Handle<Rock>>, _: Id) -> Result {
                    info!("> {}", self.0);
                    Ok(())
                }
            }
            let voice = ctx.entities.spawn(Voice(self.0));
            assert!(!ctx.entities.contains(*ctx.state));
            *ctx.state = voice.id().into();
            Ok(())
        }

        fn update(&mut self, ctx: &mut Context<Handle<Rock>>) -> Result {
            match ctx.time.tick {
                0 => ctx.push("b"),
                2 => ctx.pop(),
                3 => ctx.switch_to("a"),
                _ => {}
            }
            Ok(())
        }
    }
    let outcome = Headless::new().wait(5).run(|| {
        let mut game = BaseGame::start(Setup::new(), Handle::default())?;
        game.add_screen("a", Room('a'))?;
        game.add_screen("b", Room('b'))?;
        game.run("a")
    });
    assert_eq!(said(&outcome).concat(), "abbaa");
}

#[test]
fn a_task_runs_across_updates_and_its_error_ends_the_game() {
    let outcome = play(Headless::new().wait(20).tap(Key::Space).wait(20), |ctx| {
        if ctx.time.tick == 0 {
            let cancelled = ctx.entities.spawn_task(async |task| {
                task.wait_ms(200).await;
                Err(Error::new("not cancelled"))
            });
            ctx.entities.spawn_task(async move |task| {
                let say = || task.with(|ctx| info!("> {}", ctx.time.tick));
                task.wait_ms(100).await;
                say();
                task.with(|ctx| ctx.entities.remove(cancelled));
                task.until(|ctx| ctx.keys.pressed(Key::Space)).await;
                say();
                task.next_update().await;
                Err(Error::new("the end"))
            });
        }
        Ok(())
    });
    assert_eq!(said(&outcome), ["7", "20"]);
    assert_eq!(
        (outcome.result, outcome.frames),
        (Err(Error::new("the end")), 21)
    );
}
