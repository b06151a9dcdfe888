use crate::bot::way;
use mode13::math::{Fixed, Vec2};
use mode13::{gfx::Tile, headless::Headless, map::Map, prelude::*};
use vault::rules::{Event, FULL, Input, Kind, Level, State, Tally, Thing, World, middle};
use vault::{FLOORS, res};

fn map(floor: usize) -> Map {
    let mut map = None;
    Headless::new().run(|| {
        let _game = BaseGame::start(Setup::new().assets(res::PACK), ())?;
        map = Some(Map::clone(&FLOORS[floor].0.load()));
        Ok(ExitCode::SUCCESS)
    });
    map.unwrap()
}

fn start(floor: usize) -> (Level, World) {
    let level = Level::new(map(floor).into()).unwrap();
    let world = World::new(floor, &level, Tally::default());
    (level, world)
}

fn events(level: &Level, world: &mut World, input: Input, ticks: u32) -> Vec<Event> {
    let steps = (0..ticks).flat_map(|_| {
        world.step(level, input);
        world.events.clone()
    });
    steps.map(|(event, _)| event).collect()
}

#[test]
fn everything_can_be_reached_but_the_way_out_needs_a_key() {
    for floor in 0..FLOORS.len() {
        let (level, mut world) = start(floor);
        let crown = world
            .things
            .iter()
            .find(|it| it.kind == Kind::Crown)
            .map(|it| it.at);
        let sides = |&at| [(-1, 0), (0, 1)].map(|side| at + Vec2::from(side));
        let exits = Vec::from_iter(level.stairs.iter().flat_map(sides).chain(crown));
        let can_leave = |world: &World| exits.iter().any(|&at| way(world, at).is_some());
        assert!(!can_leave(&world));
        world.keys = vec![Kind::SilverKey, Kind::GoldKey];
        assert!(can_leave(&world));
        for thing in &world.things {
            let is_clutter = matches!(thing.kind, Kind::Brazier | Kind::Urn);
            assert!(
                is_clutter || way(&world, thing.at).is_some(),
                "{floor}: {thing:?}"
            );
        }
    }
}

#[test]
fn a_locked_door_opens_only_for_its_key_and_closes_behind() {
    let (level, mut world) = start(0);
    let door = world.doors.iter().position(|it| it.key.is_some()).unwrap();
    let at = middle(world.doors[door].cell);
    (world.at, world.facing) = (at - Vec2::new(0, 2), Vec2::new(0, 1).angle());
    (world.things, world.keys) = (vec![], vec![Kind::GoldKey]);
    let onward = Input {
        forward: Fixed::ONE,
        ..Input::default()
    };
    assert_eq!(
        events(&level, &mut world, onward, 99),
        [Event::Locked(Kind::SilverKey)]
    );
    assert!(world.at.y < at.y);
    world.keys.push(Kind::SilverKey);
    assert_eq!(events(&level, &mut world, onward, 400), [Event::Slid; 2]);
    assert!(world.at.y > at.y && world.doors[door].open == Fixed::ZERO);
}

#[test]
fn a_foe_finds_its_way_round_a_pillar() {
    let (level, mut world) = start(1);
    let (hero, foe) = (middle(Point::new(9, 11)), middle(Point::new(15, 11)));
    (world.at, world.things) = (hero, vec![Thing::new(Kind::Skeleton, foe, foe)]);
    events(&level, &mut world, Input::default(), 50);
    assert_eq!(world.things[0].state, State::Idle);
    world.things[0].enter(State::Chasing);
    assert!(events(&level, &mut world, Input::default(), 500).contains(&Event::Hurt));
    assert!(world.health < FULL);
}

#[test]
fn a_faulty_map_is_refused_by_place_and_cause() {
    let fault = |change: fn(&mut Map)| {
        let mut map = map(0);
        change(&mut map);
        Level::new(map.into()).err().unwrap().to_string()
    };
    let gap = fault(|map| map.set_tile(0, (3, 0), Tile::EMPTY));
    assert_eq!(gap, "The Cellars, cell 3, 0: the map's edge must be a wall");
    let buried = fault(|map| map.set_tile(0, (1, 4), Tile::new(0)));
    assert_eq!(buried, "The Cellars, cell 1, 4: an object is in a wall");
    let unknown = fault(|map| map.layers[1].objects[0].class = "dragon".into());
    assert!(unknown.ends_with("no thing has the class \"dragon\""));
    let lost = fault(|map| drop(map.take_objects("start")));
    assert_eq!(lost, "The Cellars has no object \"start\"");
}
