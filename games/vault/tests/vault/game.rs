use crate::bot;
use mode13::headless::{self, Headless};
use mode13::prelude::*;

fn tap(key: Key) {
    headless::set_key(key, true);
    headless::set_key(key, false);
}

#[test]
fn the_crown_can_be_won() {
    let script = Headless::new().seed(1).args(["/RECORD=WIN.REC"]);
    let script = script.wait(20).screenshot().tap(Key::Enter).wait(130).screenshot().wait(9000);
    let mut since_won = 0;
    let outcome = bot::play(script, |ctx| {
        if let Some(w) = &ctx.state.world && ctx.time.tick % 100 == 0 { println!("DBG {} {} {:?} {} {:?}", ctx.time.tick, w.floor, w.at, w.health, w.tally.foes); }
        since_won += u32::from(ctx.time.tick > 100 && ctx.state.world.is_none());
        match since_won {
            210 | 240 | 255 | 305 => tap(Key::Enter),
            220 | 230 => tap(Key::A),
            225 => tap(Key::D),
            300 => tap(Key::Escape),
            _ => {}
        }
        true
    });
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
    assert!(outcome.log.iter().any(|line| line.contains("end screen")));
    let is_clipped = |sample: &i16| sample.unsigned_abs() >= i16::MAX as u16;
    assert!(!outcome.audio.iter().flatten().any(is_clipped));
    let recording = outcome.file("WIN.REC").unwrap();
    if std::env::var_os("MODE13_BLESS").is_some() {
        std::fs::write("tests/WIN.REC", &recording).unwrap();
    }
    let is_same = std::fs::read("tests/WIN.REC").unwrap() == recording;
    assert!(is_same, "set MODE13_BLESS=1 to record again");
    outcome.screenshots[0].assert_matches("tests/golden/title.png");
    outcome.screenshots[1].assert_matches("tests/golden/cellars.png");
}
