use crate::{KINDS, on};
use mode13::headless::Headless;
use mode13::storage::{ErrorKind, HighScores, Save, SaveSlots, Settings};

// Players have files like these: a change of format gets a new version, and these still load.
const SETTINGS_1: &[u8] =
    b"[Format]\r\nVersion=1\r\n\r\n[Player]\r\nName=&#32;<&\"> &#59;\xC3\xA9\r\n";
const SETTINGS_2: &[u8] = b"[Format]\r\nVersion=2\r\n\r\n[Player]\r\nName=&#32;<&\"> &#59;\x82\r\n";
const SAVE_1: &[u8] = b"M13S\x01\x00\x03\x00\x04Cave\x00\xFF\x1A\xC4\xE3\x9B\x8B";
const SCORES_1: &[u8] =
    b"M13H\x01\x00\x02p\x11\x01\x00\x03a=b\x05\x00\x00\x00\x05\xC3\xA9\xE9\x81\x8A\xBA\x2C\x8F\xC9";
const SAVE_2: &[u8] = b"M13S\x02\x00?\x86\x84\x4D\xFD";
const SCORES_2: &[u8] = b"M13H\x02\x00?\xC7\x52\x5F\x88";

#[test]
fn each_version_is_frozen() {
    let (_, outcome) = on(Headless::new(), || {
        (KINDS[0].save)(" <&\"> ;é").unwrap();
        SaveSlots::new("GAME", 3)
            .save(7, "Cave", &[0, 255, 26])
            .unwrap();
        let mut table = HighScores::new("GAME.TOP", "key");
        table
            .insert("é遊", 5)
            .and(table.insert("a=b", 70_000))
            .unwrap();
        table.save().unwrap();
    });
    for (kind, frozen) in KINDS.iter().zip([SETTINGS_2, SCORES_1, SAVE_1]) {
        assert_eq!(outcome.file(kind.path).unwrap(), frozen);
    }
    assert_eq!(KINDS[0].loaded(outcome.restart()).unwrap(), " <&\"> ;é");
    on(outcome.restart().file("GAME.INI", SETTINGS_1), || {
        assert_eq!((KINDS[0].load)().unwrap().unwrap(), " <&\"> ;é");
        let table = HighScores::load("GAME.TOP", "key").unwrap();
        let scores: Vec<_> = table
            .entries()
            .iter()
            .map(|it| (&*it.name, it.points))
            .collect();
        assert_eq!(scores, [("a=b", 70_000), ("é遊", 5)]);
        // A later game is told the old version, to migrate from.
        let expected = Save {
            version: 3,
            title: "Cave".into(),
            data: vec![0, 255, 26],
        };
        assert_eq!(SaveSlots::new("GAME", 4).load(7), Ok(Some(expected)));
    });
}

#[test]
fn a_newer_file_is_refused_and_kept() {
    let (_, later) = on(Headless::new(), || {
        SaveSlots::new("GAME", 4).save(7, "", b"")
    });
    let later = later.file("GAME07.SAV").unwrap();
    let files = [
        (0, &b"[format]\nversion = 3\nnot INI"[..]),
        (1, SCORES_2),
        (2, SAVE_2),
        (2, &later),
    ];
    for (kind, file) in files.map(|(index, file)| (&KINDS[index], file)) {
        let both = || [(kind.load)().unwrap_err(), (kind.save)("x").unwrap_err()];
        let (errors, outcome) = on(Headless::new().file(kind.path, file), both);
        assert_eq!(errors.map(|it| it.kind()), [ErrorKind::Newer; 2]);
        assert_eq!(outcome.disk_steps(), 0);
    }
}

#[test]
fn names_come_back_as_typed() {
    for name in [
        "<&\">",
        "a=b",
        " padded ",
        "é遊",
        "",
        "\"a\"",
        "&#59;",
        "a\r\n[b]",
        "\u{fffd}",
        "├⌐",
        "├⌐遊",
    ] {
        for kind in &KINDS {
            let saved = kind.saved(Headless::new(), name);
            assert_eq!(kind.loaded(saved.restart()).unwrap(), name);
        }
    }
}

#[test]
fn every_short_text_of_awkward_characters_survives_in_a_setting() {
    const AWKWARD: [&str; 13] = [
        "", " ", "\u{a0}", "\n", "\x1a", "\"", "'", ";", "#", "&", "=", "9", "é",
    ];
    for file in ["", "[Player]\nName = 'old' ; it's a \"comment\"\n"] {
        for number in 0..AWKWARD.len().pow(4) {
            let pick = |place| AWKWARD[number / AWKWARD.len().pow(place) % AWKWARD.len()];
            let text: String = (0..4).map(pick).collect();
            let both = || (KINDS[0].save)(&text).and((KINDS[0].load)());
            assert_eq!(
                on(Headless::new().file("GAME.INI", file), both).0,
                Ok(Some(text))
            );
        }
    }
}

#[test]
fn settings_keep_what_the_player_typed() {
    let file =
        b"; caf\x82\n[ game ]\nSPEED = 3 ; fast\nHints=Yes\nLives=\nLevel=two\nName=Ren\x82\n";
    let (_, outcome) = on(Headless::new().file("G.INI", *file), || {
        let mut settings = Settings::load("G.INI").unwrap();
        assert_eq!(settings.get("Game", "Speed"), Ok(Some(3)));
        assert_eq!(settings.get_switch("Game", "Hints"), Ok(Some(true)));
        assert_eq!(settings.get::<u8>("Game", "Lives"), Ok(None));
        let error = settings.get::<u8>("Game", "Level").unwrap_err().to_string();
        assert!(
            error.starts_with("G.INI: line 6: Level is \"two\": "),
            "{error}"
        );
        assert_eq!(settings.get("Game", "Name"), Ok(Some(String::from("René"))));
        settings
            .set("Game", "Speed", 10)
            .and(settings.save())
            .unwrap();
    });
    let expected = b"; caf\x82\n[ game ]\nSPEED = 10 ; fast\nHints=Yes\nLives=\nLevel=two\nName=Ren\x82\n\n[Format]\nVersion=2\n";
    assert_eq!(outcome.file("G.INI").unwrap(), expected);
}

#[test]
fn the_table_keeps_the_ten_best_and_the_earlier_of_equals() {
    on(Headless::new(), || {
        let mut table = HighScores::new("TOP", "");
        for points in 1..=12 {
            assert_eq!(table.insert("first", points), Ok(Some(0)));
        }
        table.save().unwrap();
        assert_eq!((table.rank(3), table.rank(4)), (None, Some(9)));
        let mut other = HighScores::new("TOP", "");
        other.insert("second", 12).unwrap();
        other.save().unwrap();
        let points: Vec<_> = other.entries().iter().map(|it| it.points).collect();
        assert_eq!(points, [12, 12, 11, 10, 9, 8, 7, 6, 5, 4]);
        assert_eq!(other.entries()[1].name, "second");
    });
}

#[test]
fn what_is_past_a_limit_is_refused_before_the_disk_is_touched() {
    let (errors, outcome) = on(Headless::new(), || {
        let (slots, mut settings) = (SaveSlots::new("S", 1), Settings::new("INI"));
        [
            slots.save(SaveSlots::COUNT, "", b""),
            slots.save(0, "", &vec![0; SaveSlots::MAX_BYTES + 1]),
            slots.save(0, &"a".repeat(256), b""),
            (KINDS[1].save)(&"é".repeat(128)),
            settings.set("A", "a=b", 1),
            settings.set("", "B", 1),
            settings.set("format", "Version", 2),
            settings.set("A", "B", "a".repeat(Settings::MAX_VALUE_BYTES + 1)),
        ]
    });
    assert_eq!(
        errors.map(|it| it.unwrap_err().kind()),
        [ErrorKind::Value; 8]
    );
    assert_eq!(outcome.disk_steps(), 0);
}
