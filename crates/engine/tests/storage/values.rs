//! Saves through serde.

use super::on;
use mode13::gfx::{Grid, Point, Rect};
use mode13::headless::Headless;
use mode13::math::{Random, Vec2};
use mode13::storage::{ErrorKind, SaveSlots};
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct World {
    hero: (Point, Vec2, Rect),
    seen: Grid<u8>,
    name: Option<String>,
}

#[test]
fn a_value_comes_back_only_in_its_own_version_and_type() {
    let world = World {
        hero: (Point::new(-3, 4), Vec2::new(1, -2), Rect::new(1, 2, 3, 4)),
        seen: Grid::from_fn(3, 2, |cell| cell.x as u8),
        name: Some("Zoë".into()),
    };
    let slots = |version| SaveSlots::new("SAVE", version);
    let (saved, outcome) = on(Headless::new(), || slots(1).save_value(0, "Caves", &world));
    saved.unwrap();
    on(outcome.restart(), || {
        assert_eq!(slots(1).load_value(0).unwrap().as_ref(), Some(&world));
        assert_eq!(slots(1).load_value::<World>(1), Ok(None));
        let wrong_type = slots(1).load_value::<u8>(0).unwrap_err();
        assert_eq!(wrong_type.kind(), ErrorKind::Value);
        let older = slots(2).load_value::<World>(0).unwrap_err();
        assert_eq!(
            older.to_string(),
            "SAVE00.SAV: its save version is 1, and this game's is 2"
        );

        let (mut slot, old) = slots(2).open(0, |save| save.value::<World>());
        assert!(slot.store_value("Caves", &(old.unwrap().name, Random::new(7))));
        let (name, mut random): (Option<String>, Random) = slots(2).load_value(0).unwrap().unwrap();
        assert_eq!((&name, random.bits()), (&world.name, Random::new(7).bits()));
    });
}

#[test]
fn a_value_that_could_not_be_loaded_is_not_saved() {
    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Loose {
        Number(u8),
    }
    let slots = SaveSlots::new("SAVE", 1);
    let (saved, outcome) = on(Headless::new(), || {
        slots.save_value(0, "", &Loose::Number(1))
    });
    assert_eq!(saved.unwrap_err().kind(), ErrorKind::Value);
    assert!(outcome.file_names().is_empty());
}
