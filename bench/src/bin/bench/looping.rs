//! The cases that time the engine's own loop.

use benchmarks::{cases::Bench, median};
use mode13::prelude::*;

const FRAMES: u32 = 50;

struct Empty;

impl Screen for Empty {
    fn uses_background(&self) -> bool {
        false
    }
}

impl Entity for Empty {}

pub fn more(bench: &mut Bench) {
    let mut game = BaseGame::start(Setup::new(), ()).expect("the engine starts");
    game.add_screen("empty", Empty).expect("it is the first");
    game.context().switch_to("empty");
    // Until `run` there is no video, so an update neither presents nor waits.
    let frames = |game: &mut BaseGame| {
        let update = |_| game.update().expect("nothing can fail");
        bench.watch.time(|| (0..FRAMES).for_each(update)) / FRAMES
    };
    let empty = median(|| frames(&mut game));
    (0..200).for_each(|_| _ = game.context().entities.spawn(Empty));
    let crowded = median(|| frames(&mut game));

    // Here the frame does nothing, which leaves the loop around it.
    let (mut left, mut started) = (FRAMES, 0);
    let mut around = 0;
    let result = game.run_with("empty", |game| {
        match left {
            FRAMES => started = bench.watch.now(),
            0 => {
                around = bench.watch.since(started) / FRAMES;
                game.context().quit();
            }
            _ => {}
        }
        left = left.wrapping_sub(1);
        Ok(())
    });
    result.expect("nothing can fail");
    bench.note("an empty frame", empty + around, 0);
    bench.note("each of 200 idle entities", (crowded - empty) / 200, 0);
}
