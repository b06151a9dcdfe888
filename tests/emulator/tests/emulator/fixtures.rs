//! What earlier releases stored opens whole.

use mode13::headless::{Headless, Outcome};
use mode13::storage::{HighScores, SafeFile, Save, SaveSlots, Settings};
use mode13::{Binding, Config, Controller, SoundCard, prelude::*};
use mode13_emulator_tests::root;
use std::{cell::RefCell, fs, path::PathBuf};

/// How each name that `STORAGE.EXE` saves ends.
const TAIL: &str = " <&\"> a=b é遊 ";

fn fixtures() -> PathBuf {
    root().join("tests/emulator/fixtures/version-1")
}

fn machine() -> Headless {
    Headless::new().folder(fixtures())
}

fn on(machine: Headless, check: impl FnOnce() -> Result) -> Outcome {
    let outcome = machine.run(|| check().map(|()| ExitCode::SUCCESS));
    assert_eq!(outcome.result, Ok(ExitCode::SUCCESS));
    outcome
}

fn scores(path: &str, secret: &'static str) -> Result<Vec<(String, u32)>> {
    let entries = HighScores::load(path, secret)?.entries().to_vec();
    Ok(entries
        .into_iter()
        .map(|score| (score.name, score.points))
        .collect())
}

#[test]
fn settings_open_before_and_after_a_save() {
    let name = format!("two{TAIL}");
    let values = [
        ("GAME.INI", "Player", "Name", &*name),
        ("GAME.INI", "Controls", "Fire", "Joy B"),
        ("GEMS.INI", "Options", "Music", "7"),
        ("GEMS.INI", "Options", "Effects", "6"),
        ("GEMS.INI", "Options", "Level", "3"),
        ("GEMS.INI", "Options", "Ghost", "false"),
        ("CAVERNS.INI", "Options", "Music", "6"),
        ("CAVERNS.INI", "Options", "Effects", "9"),
        ("CAVERNS.INI", "Options", "Shake", "false"),
        ("CAVERNS.INI", "Controls", "Jump", "LeftCtrl, Joy B"),
    ];
    on(machine(), || {
        for (path, section, key, value) in [values; 2].concat() {
            let mut settings = Settings::load(path)?;
            assert_eq!(settings.get::<String>(section, key)?.unwrap(), value);
            settings.set("Later", "Key", 1)?;
            settings.save()?;
        }
        let mut pad = Controller::new().action((), "Jump", [Key::Space.into()]);
        pad.load(&Settings::load("CAVERNS.INI")?, "Controls")?;
        assert_eq!(
            pad.bindings(()),
            [Key::LeftCtrl.into(), JoyButton::B.into()]
        );
        Ok(())
    });
}

#[test]
fn settings_of_version_2_open() {
    let folder = fixtures().with_file_name("version-2");
    on(Headless::new().folder(folder), || {
        let settings = Settings::load("GAME.INI")?;
        assert_eq!(settings.get("Player", "Name")?, Some(format!("two{TAIL}")));
        assert_eq!(
            settings.get::<String>("Controls", "Fire")?.unwrap(),
            "Joy B"
        );
        Ok(())
    });
}

#[test]
fn the_file_of_setup_opens() {
    let expected = Config {
        sound_card: Some(SoundCard::SoundBlaster),
        sb_irq: Some(5),
        keyboard: Some("gr"),
        use_mouse: Some(false),
        ..Config::default()
    };
    on(machine(), || {
        assert_eq!(
            *BaseGame::start(Setup::new(), ())?.context().config,
            expected
        );
        Ok(())
    });
}

#[test]
fn scores_open() {
    on(machine(), || {
        let expected = [(format!("two{TAIL}"), 1), (format!("Zoe{TAIL}"), 0)];
        assert_eq!(scores("GAME.TOP", "key")?, expected);
        let expected = [("YOö".into(), 110), ("ADA".into(), 10)];
        assert_eq!(scores("GEMS.TOP", "three of a kind")?, expected);
        assert_eq!(
            scores("DUNGEON.TOP", "the hollow crown")?,
            [("yoö".into(), 55)]
        );
        Ok(())
    });
}

#[test]
fn saves_open() {
    on(machine(), || {
        let expected = Save {
            version: 1,
            title: format!("two{TAIL}"),
            data: (0..70_000u32).map(|index| (index % 251) as u8).collect(),
        };
        assert!(SaveSlots::new("GAME", 1).load(0)? == Some(expected));

        let save = SaveSlots::new("CAVERN", 1).load(0)?.unwrap();
        assert_eq!((save.version, &*save.title), (1, "Caverns"));
        let expected = caverns::rules::Progress {
            checkpoint: Some(44),
            taken: 0xD182_001E_00E0,
            gems: 12,
            ticks: 431,
            ..Default::default()
        };
        assert_eq!(
            save.numbers().map(caverns::rules::Progress::from_numbers),
            Some(expected)
        );
        Ok(())
    });
}

/// Notes each update's first press, and every key that is held.
struct Listener(Rc<RefCell<String>>);

impl Screen for Listener {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let held =
            [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space].map(|key| ctx.keys.down(key));
        let pressed = Binding::capture(ctx).map_or(String::new(), |binding| binding.to_string());
        *self.0.borrow_mut() += &format!("{pressed} {held:?}\n");
        Ok(())
    }
}

#[test]
fn recordings_give_the_input_that_they_gave() {
    let found = [
        ("GEMS.REC", 70),
        ("gems/WIN.REC", 70),
        ("caverns/WIN.REC", 70),
        ("dungeon/WIN.REC", 12),
    ]
    .map(|(path, hz)| {
        let (input, mut start) = (Rc::new(RefCell::new(String::new())), (0, ""));
        on(machine().args([format!("/REPLAY={path}")]), || {
            let mut game = BaseGame::start(Setup::new().fixed_timestep(hz), ())?;
            start = (game.context().seed, game.context().keys.layout().code());
            game.add_screen("only", Listener(input.clone()))?;
            game.run("only").map(drop)
        });
        let (input, crc) = (input.take(), crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC));
        (start, input.lines().count(), crc.checksum(input.as_bytes()))
    });
    // The seed and layout, the number of updates, and a checksum of their input.
    let expected = [
        ((2_180_274_468, "gr"), 453, 119_413_020),
        ((3, "us"), 1456, 4_139_148_324),
        ((1, "us"), 5955, 3_926_396_383),
        ((1, "us"), 918, 2_379_309_570),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_recording_brings_its_stored_files() {
    let read = |name| fs::read(fixtures().join(name)).unwrap();
    let machine = Headless::new().file("GEMS.REC", read("GEMS.REC"));
    on(machine.args(["/REPLAY=GEMS.REC"]), || {
        assert_eq!(SafeFile::new("GEMS.INI").load()?, Some(read("GEMS.INI")));
        assert_eq!(
            scores("GEMS.TOP", "three of a kind")?,
            [("YOö".into(), 110)]
        );
        gems::play()?;
        let expected = [("YOö".into(), 110), ("ADA".into(), 10)];
        assert_eq!(scores("GEMS.TOP", "three of a kind")?, expected);
        Ok(())
    });
}
