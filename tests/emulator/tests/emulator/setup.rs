//! SETUP.EXE, worked by keys and the mouse, and a game that then reads its file.

use mode13_emulator_tests::{
    Boot, Channel, Desktop, Frame, Machine, Package, Program, TempDir, audible, build, folder,
    loudness, pitch,
};
use std::{collections::BTreeMap, fs, time::Duration};

const OWN_FILE: &[u8] =
    b"; F\x81r mich\n[Sound]\nsbirq = 7 ; jumper\nEcho=on\n\n[Game]\nName=a=b\n";

/// SETUP with these keys. A number is a pause, in milliseconds.
fn setup(keys: &str) -> Program {
    let (mut program, mut at_ms) = (Program::new(build("setup")), 600);
    for key in keys.split(' ') {
        match key.parse::<u32>() {
            Ok(pause) if pause > 9 => at_ms += pause,
            _ => {
                program = program.hold_key(at_ms, key, 0);
                at_ms += 120;
            }
        }
    }
    program
}

/// The machine, slower so that the host has less to do.
fn machine() -> Machine {
    Machine::default().with("[cpu]\ncycles=fixed 8000")
}

fn drive_with(file: &[u8]) -> TempDir {
    let drive = folder();
    fs::write(drive.path().join("CONFIG.INI"), file).unwrap();
    drive
}

#[track_caller]
fn assert_files(drive: &TempDir, expected: &[(&str, &[u8])]) {
    let shown = |bytes: &[u8]| bytes.escape_ascii().to_string();
    let entries = fs::read_dir(drive).unwrap().map(Result::unwrap);
    let found: BTreeMap<_, _> = entries
        .map(|it| {
            (
                it.file_name().into_string().unwrap(),
                shown(&fs::read(it.path()).unwrap()),
            )
        })
        .filter(|(name, _)| !name.ends_with(".LOG"))
        .collect();
    let expected = expected
        .iter()
        .map(|&(name, bytes)| (name.into(), shown(bytes)));
    assert_eq!(found, expected.collect());
}

fn saved(drive: &TempDir) -> String {
    fs::read_to_string(drive.path().join("CONFIG.INI")).unwrap()
}

fn game(log: &str) -> Program {
    let args = ["/FRAMES=2".into(), format!("/LOG={log}")];
    Program::new(Package::new("engine").bin("game").build()).args(args)
}

#[test]
fn a_game_obeys_what_was_chosen_and_keeps_its_own_lines() {
    let drive = drive_with(OWN_FILE);
    // IRQ 5, the German layout, no mouse, no joystick.
    let keys = "enter i enter 5 enter escape k enter enter g enter escape m enter enter escape j enter enter escape e enter";
    let programs = [game("BEFORE.LOG"), setup(keys), game("AFTER.LOG")];
    let runs = machine().with_joystick().run_clean_in(&drive, programs);
    assert_eq!(runs[1].stdout, "The settings are saved in CONFIG.INI.\n");
    let expected = b"; F\x81r mich\n[Sound]\nsbirq = 5 ; jumper\nEcho=on\nSoundCard=2\n\n[Game]\nName=a=b\n\n[Input]\nKeyboard=gr\nUseMouse=0\nUseJoystick=0\n";
    assert_files(&drive, &[("CONFIG.INI", expected)]);
    let signs = [
        "IRQ 5",
        "keyboard layout gr",
        "start: mouse",
        "joystick found",
    ];
    for (log, expected) in [
        ("BEFORE.LOG", [false, false, true, true]),
        ("AFTER.LOG", [true, true, false, false]),
    ] {
        let log = fs::read_to_string(drive.path().join(log)).unwrap();
        assert_eq!(signs.map(|it| log.contains(it)), expected, "{log}");
    }
}

#[test]
fn the_card_is_found_though_blaster_is_wrong() {
    let drive = folder();
    let card = machine().with("[sblaster]\nsbtype=sbpro2\nsbbase=240\nirq=7");
    let boot = card.boot(&drive).command("set BLASTER=A220 I5 D1");
    boot.program(setup("500 e enter")).run().unwrap();
    let file = saved(&drive);
    assert!(
        file.ends_with("[Sound]\r\nSoundCard=2\r\nSBPort=4\r\nSBIRQ=7\r\nSBDMA=1\r\n"),
        "{file}"
    );
}

#[test]
fn both_tests_are_heard_and_then_stop() {
    let drive = folder();
    let effects = setup("enter t enter 900 escape 500 escape q enter");
    let music = setup("enter t t enter 600 escape 500 escape q enter");
    let runs = machine().run_clean_in(&drive, [effects, music].map(Program::record_audio));
    let chimes = runs[0].audio().unwrap();
    for (channel, hertz) in [(Channel::Left, 440.0), (Channel::Right, 660.0)] {
        let heard = pitch(&chimes, channel);
        assert!((heard - hertz).abs() < 5.0, "{channel:?} is at {heard} Hz");
    }
    let tune = audible(&runs[1].audio().unwrap());
    assert_eq!(tune.len(), 1);
    assert!(loudness(&tune[0], Channel::Left) > 0.02);
    let ms = tune[0].samples.len() as u32 * 1000 / tune[0].rate;
    assert!((500..1000).contains(&ms), "{ms} ms");
    assert_files(&drive, &[]);
}

#[test]
fn with_no_hardware_each_test_says_so() {
    let bare = machine().with("[sblaster]\nsbtype=none\noplmode=none\n[dos]\nint33=false");
    let keys = "enter t enter enter t enter enter f enter enter escape m enter t enter enter escape j enter c enter enter escape escape enter";
    let drive = folder();
    bare.run_clean_in(&drive, [setup(keys)]);
    assert!(saved(&drive).ends_with("[Sound]\r\nSoundCard=0\r\n"));
}

#[test]
fn a_damaged_file_is_reported_and_kept() {
    let damaged = b"[Game]\nScore=9\n\xFF\xFE garbage\n";
    let drive = drive_with(damaged);
    let run = machine().run_clean_in(&drive, [setup("enter")]).remove(0);
    assert_eq!(run.exit_code, Some(1));
    assert!(run.stderr.contains("CONFIG.INI: line 3"), "{run}");
    assert_files(&drive, &[("CONFIG.INI", damaged)]);

    machine().run_in(&drive, [setup("s enter e enter")]);
    let file = saved(&drive);
    assert!(file.contains("SoundCard=2"));
    assert_files(
        &drive,
        &[("CONFIG.BAD", damaged), ("CONFIG.INI", file.as_bytes())],
    );
}

#[test]
fn a_save_that_fails_or_was_cut_short_loses_nothing() {
    // The machine stopped between the two renames, and now the new file cannot be made.
    let drive = folder();
    fs::write(drive.path().join("1038A29F.$$2"), OWN_FILE).unwrap();
    fs::create_dir(drive.path().join("1038A29F.$$N")).unwrap();
    let programs = [setup("e enter enter q enter"), setup("m enter enter c-c")];
    let runs = machine().run_clean_in(&drive, programs);
    assert_eq!(runs[0].stdout, "Nothing was changed.\n");
    assert_eq!(runs[1].exit_code, Some(130));
    fs::remove_dir(drive.path().join("1038A29F.$$N")).unwrap();
    assert_files(&drive, &[("CONFIG.INI", OWN_FILE)]);
}

/// The pixel near the corner of a cell, which shows its paper.
fn cell(frame: &Frame, column: usize, row: usize) -> (usize, usize) {
    (column * frame.width / 80 + 1, row * frame.height / 25 + 1)
}

/// Whether the cell has the grey of a selected line, or of the two bars.
fn is_grey(frame: &Frame, column: usize, row: usize) -> bool {
    let (x, y) = cell(frame, column, row);
    frame.pixel(x, y).iter().all(|it| (160..180).contains(it))
}

fn start(boot: Boot) -> Desktop {
    let mut desktop = Desktop::start(boot.program(Program::new(build("setup"))));
    desktop.wait_for_picture(|it| is_grey(it, 0, 24) && is_grey(it, 66, 6));
    desktop
}

#[test]
fn the_mouse_works_the_menus() {
    let drive = folder();
    let mut desktop = start(machine().boot(&drive));
    let frame = desktop.wait_for_picture(|_| true);
    let point_at = |desktop: &mut Desktop, column, row| {
        let (x, y) = cell(&frame, column, row);
        desktop.move_mouse(x + 3, y + 6);
        desktop.wait_for_picture(|it| is_grey(it, 66, row) && !is_grey(it, column, row));
    };
    // Mouse, Use the mouse, Back, Exit and save. The pointer's move shows that a click is over.
    for row in [8, 8, 11] {
        point_at(&mut desktop, 60, row);
        desktop.click(1);
        desktop.wait_for_picture(|it| is_grey(it, 66, 8));
        point_at(&mut desktop, 56, 8);
    }
    point_at(&mut desktop, 60, 11);
    desktop.click(1);
    desktop.finish();
    assert!(saved(&drive).ends_with("[Input]\r\nUseMouse=0\r\n"));
}

#[test]
fn a_joystick_is_calibrated() {
    let drive = folder();
    let mut desktop = start(Machine::with_keys_as_joystick(&drive).boot(&drive));
    for key in "Down Down Down Return Down Down Return".split(' ') {
        desktop.key(key);
    }
    let has_marker = |frame: &Frame, column, row| {
        let (x, y) = cell(frame, column, row);
        matches!(frame.pixel(x, y), [250..=255, 250..=255, 0..100])
    };
    let first_step = desktop.wait_for_picture(|it| has_marker(it, 20, 11));
    desktop.key("Return");
    let above_marker = ..first_step.pixels.len() * 7 / 25;
    desktop.wait_for_picture(|it| it.pixels[above_marker] != first_step.pixels[above_marker]);
    for (key, column, row) in [("1", 12, 11), ("2", 28, 11), ("3", 20, 8), ("4", 20, 14)] {
        desktop.key_down(key);
        desktop.wait_for_picture(|it| has_marker(it, column, row));
        desktop.key_up(key);
    }
    desktop.key_down("5");
    desktop.wait_for_picture(|it| is_grey(it, 66, 9));
    for key in ["Escape", "Escape", "Return"] {
        desktop.key(key);
    }
    desktop.finish();
    let file = saved(&drive);
    for key in ["JoystickX=", "JoystickY="] {
        let value = file.lines().find_map(|it| it.strip_prefix(key)).unwrap();
        let pulses: Vec<u32> = value.split(',').map(|it| it.parse().unwrap()).collect();
        // The emulator's are 24, 684 and 1344 microseconds, and a sixteenth is kept as a margin.
        assert!(
            matches!(pulses[..], [45..85, 665..705, 1280..1325]),
            "{file}"
        );
    }
}

#[test]
fn the_last_screenshot_is_never_of_the_mode_being_set() {
    let drive = folder();
    // Each ends at another moment of the display's frame.
    let programs = [10, 14, 19].map(|pause| setup(&format!("e {pause} enter")).record_video());
    for run in machine().run_in(&drive, programs) {
        let menu = run.screenshot_at(Duration::from_millis(550)).unwrap();
        let last = run.screenshot().unwrap();
        let bottom_row = |frame: &Frame| frame.pixels[399 * frame.width..].to_vec();
        assert!(bottom_row(&last) == bottom_row(&menu), "{run}");
    }
}
