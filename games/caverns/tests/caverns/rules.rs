use crate::level;
use caverns::rules::{Event, HEARTS, Hero, Input, Item, Level, Progress, Run, Species, Thing};
use mode13::prelude::*;

fn play(level: &Level, run: &mut Run, ticks: u32, input: Input) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        run.step(level, input, &mut |event, _| events.push(event));
    }
    events
}

fn hero_at(feet: Point) -> Hero {
    Hero::new(Rect::new(feet.x, feet.y, 0, 0))
}

#[test]
fn holding_jump_goes_higher() {
    let level = level(0);
    let height = |held: u32| {
        let mut run = Run::new(&level, Progress::default());
        play(&level, &mut run, 2, Input::default());
        let ground = run.hero.feet().y;
        let heights = (0..60).map(|tick| {
            let input = Input {
                jump_pressed: tick == 0,
                jump_held: tick < held,
                ..Input::default()
            };
            play(&level, &mut run, 1, input);
            ground - run.hero.feet().y
        });
        heights.max().unwrap()
    };
    assert!((16..32).contains(&height(2)), "a tap clears one tile");
    assert!((52..64).contains(&height(60)), "a full jump clears three");
}

#[test]
fn beetles_can_be_stomped_and_urchins_cannot() {
    let level = level(1);
    for (species, event) in [
        (Species::Beetle, Event::Stomped),
        (Species::Urchin, Event::Hurt),
    ] {
        let mover = level
            .movers
            .iter()
            .find(|it| it.species == species)
            .unwrap();
        let mut run = Run::new(&level, Progress::default());
        run.hero = hero_at(mover.position(10) - Point::new(0, 20));
        assert_eq!(play(&level, &mut run, 20, Input::default()), [event]);
    }
}

#[test]
fn lava_sends_the_hero_back_with_his_gems() {
    let level = level(2);
    let mut run = Run::new(
        &level,
        Progress {
            gems: 5,
            ..Progress::default()
        },
    );
    let start = run.hero.feet();
    run.hero = hero_at(Point::new(13 * 16, 13 * 16));
    assert_eq!(
        play(&level, &mut run, 120, Input::default()),
        [Event::Fell, Event::Revived]
    );
    assert_eq!((run.hero.feet(), run.hero.hearts), (start, HEARTS));
    assert_eq!((run.progress.gems, run.progress.falls), (5, 1));
}

#[test]
fn down_and_jump_drops_through_a_ledge() {
    let level = level(0);
    let mut run = Run::new(&level, Progress::default());
    run.hero = hero_at(Point::new(28 * 16, 13 * 16));
    play(&level, &mut run, 5, Input::default());
    assert!(run.hero.body.is_on_ground());
    play(
        &level,
        &mut run,
        10,
        Input {
            across: 0,
            down: true,
            jump_pressed: true,
            jump_held: true,
        },
    );
    assert!(run.hero.feet().y > 13 * 16);
}

#[test]
fn progress_survives_being_stored() {
    let numbers = std::array::from_fn(|index| index as u32 + 1);
    assert_eq!(Progress::from_numbers(numbers).to_numbers(), numbers);
}

#[test]
fn a_lit_brazier_heals_and_saves_at_each_visit() {
    let level = level(0);
    let is_brazier = |it: &&Thing| matches!(it.item, Item::Checkpoint);
    let area = level.things.iter().find(is_brazier).unwrap().area;
    let mut run = Run::new(&level, Progress::default());
    for _ in 0..2 {
        run.hero = hero_at(Point::new(area.x - 8, area.bottom()));
        run.hero.hearts = 1;
        let right = Input {
            across: 1,
            ..Input::default()
        };
        let mut events = play(&level, &mut run, 14, right);
        events.retain(|&it| it == Event::LitCheckpoint);
        assert_eq!((events.len(), run.hero.hearts), (1, HEARTS));
    }
}
