//! The calls after which a game goes on.

use crate::on;
use mode13::headless::{DiskFault, Headless};
use mode13::storage::{ErrorKind, HighScores, SafeFile, SaveSlots, Settings};
use mode13::{Controller, Key};

#[test]
fn a_bad_line_costs_only_itself_wherever_the_power_fails() {
    let file = "[Game]\nBest=7\noops\nHints=yes\nLives=few\n[Other\nBest=1\n";
    let values = || {
        let settings = Settings::open("G.INI");
        let number = |key| settings.get_or("Game", key, 3);
        (
            number("Best"),
            number("Lives"),
            settings.get_or("Game", "Hints", false),
        )
    };
    let store = || Settings::open("G.INI").store("Game", "Speed", 2);
    let start = Headless::new().file("G.INI", file);
    let (found, outcome) = on(start.clone(), values);
    assert_eq!(found, (7, 3, true));
    assert!(outcome.log[0].starts_with("G.INI: line 3: \"oops\""));
    assert!(outcome.log[1].starts_with("G.INI: line 5: Lives"));

    let (is_saved, saved) = on(start.clone(), store);
    assert!(is_saved && saved.file("G.BAD").unwrap() == file.as_bytes());
    let mended = "[Game]\nBest=7\n; oops\nHints=yes\nLives=few\nSpeed=2\n; [Other\n; Best=1\n\n[Format]\nVersion=2\n";
    assert_eq!(
        String::from_utf8(saved.file("G.INI").unwrap()).unwrap(),
        mended
    );
    for steps in 0..saved.disk_steps() {
        let (_, cut) = on(
            start.clone().disk_fault(DiskFault::PowerCutAfter(steps)),
            store,
        );
        assert_eq!(on(cut.restart(), values).0, found);
    }
}

#[test]
fn a_protected_disk_is_logged_and_the_value_stays_set() {
    let (found, outcome) = on(Headless::new().disk_fault(DiskFault::ReadOnly), || {
        let mut settings = Settings::open("G.INI");
        (
            settings.store("Game", "Best", 9),
            settings.get_or("Game", "Best", 0),
        )
    });
    assert_eq!(found, (false, 9));
    assert_eq!(outcome.log[0], "G.INI: the disk is write-protected");
}

#[test]
fn a_bad_binding_costs_only_its_own_action() {
    on(
        Headless::new().file("G.INI", "[Keys]\nJump=Spice\nFire=Z"),
        || {
            let pad = Controller::new().action(0, "Jump", [Key::Space.into()]);
            let mut pad = pad.action(1, "Fire", [Key::X.into()]);
            pad.restore(&Settings::open("G.INI"), "Keys");
            assert_eq!(
                [0, 1].map(|action| pad.bindings(action)[0]),
                [Key::Space.into(), Key::Z.into()]
            );
        },
    );
}

#[test]
fn a_recorded_score_is_renamed_and_never_doubled() {
    let names = || {
        let entries = HighScores::open("TOP", "").entries().to_vec();
        entries
            .into_iter()
            .map(|score| score.name)
            .collect::<Vec<_>>()
    };
    for machine in [
        Headless::new(),
        Headless::new().disk_fault(DiskFault::ErrorAfter(3)),
    ] {
        on(machine, || {
            let mut table = HighScores::open("TOP", "");
            assert_eq!(
                [table.record("?", 5), table.record("?", 5)],
                [Some(0), Some(1)]
            );
            assert_eq!(names(), ["?", "?"]);
            table.set_name("A");
            table.set_name(&"é".repeat(200));
            drop(table);
            assert_eq!(names(), ["?".into(), "é".repeat(127)]);
        });
    }
}

#[test]
fn a_slot_keeps_a_refused_save_once() {
    let (old, outcome) = on(Headless::new(), || {
        let slots = SaveSlots::new("S", 1);
        slots.save_numbers(0, "", &[1, 2, 3]).unwrap();
        let old = SafeFile::new("S00.SAV").load().unwrap();
        let (mut slot, found) = slots.open(0, |save| save.numbers::<2>());
        assert_eq!(
            (found, slot.error().unwrap().kind()),
            (None, ErrorKind::Value)
        );
        assert!(slot.store_numbers("", &[4, 5]) && slot.store_numbers("", &[6, 7]));
        assert_eq!(slots.open(0, |save| save.numbers()).1, Some([6, 7]));
        old
    });
    assert_eq!(outcome.file_names(), ["S00.BAD", "S00.SAV"]);
    assert_eq!(outcome.file("S00.BAD"), old);
}
