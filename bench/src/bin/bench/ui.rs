//! Updating and drawing widgets.

use benchmarks::cases::Bench;
use mode13::{Keys, prelude::*, ui::Page};

const UPDATES: u32 = 20;

pub fn more(bench: &mut Bench) {
    let items = |count| (0..count).map(|number| format!("Level {number}"));
    let options = Page::new("Options")
        .slider(0, "Volume", 0..=20, 14)
        .checkbox(1, "Music", true)
        .choice(2, "Skill", ["Easy", "Fair", "Hard"], 1)
        .line_edit(3, "Name", "Player one", 24)
        .label("Start at")
        .list(4, 5, items(20))
        .buttons([(5, "Play"), (6, "Back")]);
    let menu = Page::new("").button(0, "Play").button(1, "Options");
    let list = |count| Page::new("").list(0, 12, items(count));

    let mut game = BaseGame::start(Setup::new(), ()).expect("the engine starts");
    let mut tapped = Keys::new();
    tapped.record(Key::PageDown, true);
    let mut ctx = game.context();
    let still = ctx.keys;
    for (name, mut page) in [
        ("menu of 3 buttons", menu.button(2, "Quit")),
        ("page of every widget", options),
        ("list of 20 items", list(20)),
        ("list of 1000 items", list(1000)),
    ] {
        for (input, keys) in [("idle", still), ("a key", &tapped)] {
            ctx.keys = keys;
            let cycles = bench.time(UPDATES, |_| {
                for _ in 0..UPDATES {
                    ctx.time.tick += 1;
                    while page.poll(&ctx).is_some() {}
                }
            });
            bench.note(&format!("{name}, update, {input}"), cycles, 0);
        }
        bench.case(&format!("{name}, draw"), 1, |on| page.draw(&ctx, on));
    }
}
