//! Starfall, played on the headless machine.

use mode13::headless::{Headless, Screenshot};
use mode13::{ExitCode, Key};

fn text(shot: &Screenshot) -> String {
    let cells = (0..25).flat_map(|y| (0..80).filter_map(move |x| shot.cells.get((x, y))));
    cells.map(|cell| cell.character()).collect()
}

fn hero(shot: &Screenshot) -> (usize, usize) {
    let index = text(shot).chars().position(|it| it == '☻').unwrap();
    (index % 80, index / 80)
}

#[test]
fn esc_quits() {
    let outcome = Headless::new()
        .wait(12)
        .tap(Key::Escape)
        .wait(99)
        .run(starfall::run);
    assert_eq!(outcome.result.unwrap(), ExitCode::SUCCESS);
    assert!((12..16).contains(&outcome.frames), "{}", outcome.frames);
}

#[test]
fn the_hero_jumps_onto_a_ledge_drops_off_and_stops_at_the_wall() {
    let script = Headless::new()
        .wait(2)
        .press(Key::Right)
        .wait(12)
        .release(Key::Right);
    let script = script.tap(Key::Up).wait(12).screenshot();
    let script = script
        .tap(Key::Down)
        .press(Key::Right)
        .wait(14)
        .screenshot();
    let shots = script.wait(1).run(starfall::run).screenshots;
    assert_eq!((hero(&shots[0]).1, hero(&shots[1])), (17, (78, 21)));
}

#[test]
fn stars_score_imps_end_the_game_and_enter_starts_another() {
    let lap = |script: Headless, key| script.press(key).wait(45).release(key);
    let laps = [Key::Left, Key::Right].into_iter().cycle().take(200);
    let script = laps.fold(Headless::new().seed(1), lap).screenshot();
    let outcome = script.tap(Key::Enter).wait(3).run(starfall::run);
    let (over, again) = (text(&outcome.screenshots[0]), text(&outcome.screen));
    assert!(over.contains("The imps got you") && !over.contains("Stars 0 "));
    assert!(again.contains("Stars 0 ") && !again.contains("Best 0") && !again.contains("imps"));
}
