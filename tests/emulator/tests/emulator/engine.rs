//! The engine on DOS, through the programs of `tests/engine`.

use mode13_emulator_tests::{Channel, Desktop, Frame, Kind, Machine, Package, Program, Run};
use mode13_emulator_tests::{assert_same_machine, audible, copy_of, corpus, folder};
use mode13_emulator_tests::{on_each, pitch, probe};
use std::{fs, path::Path};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 170];
const GREEN: [u8; 3] = [0, 170, 0];

/// Ctrl+Break without the release of Break. A keyboard sends that at once, but injected it would
/// come after the game has gone, and QEMU's BIOS would take it for another break.
const BREAK: [u8; 4] = [0x1D, 0xE0, 0x46, 0x9D];

const START: [&str; 9] = [
    "start: exit handler",
    "start: config",
    "start: resources",
    "start: timer",
    "start: keyboard",
    "start: sound",
    "start: mouse",
    "start: framebuffers",
    "run: video",
];
const DONE: [&str; 8] = [
    "done: framebuffers",
    "done: screens",
    "done: mouse",
    "done: sound",
    "done: keyboard",
    "done: timer",
    "done: resources",
    "done: video",
];

fn program(name: &str, args: &str) -> Program {
    let exe = Package::new("engine").bin(name).build();
    Program::new(exe).args(args.split_whitespace())
}

fn game(args: &str) -> Program {
    program("game", args)
}

/// The messages, without their levels.
fn log(folder: impl AsRef<Path>, name: &str) -> Vec<String> {
    let text = fs::read_to_string(folder.as_ref().join(name)).unwrap();
    text.lines()
        .map(|line| line.split_once(' ').unwrap().1.into())
        .collect()
}

fn steps(log: &[String]) -> Vec<&str> {
    let lines = log.iter().map(String::as_str);
    lines
        .filter(|line| START.contains(line) || DONE.contains(line))
        .collect()
}

fn codes(runs: &[Run]) -> Vec<u8> {
    runs.iter().map(|run| run.exit_code.unwrap()).collect()
}

/// Whether a pixel of the 320x200 screen has a colour, to the six bits of a VGA.
fn shows(frame: &Frame, x: usize, y: usize, color: [u8; 3]) -> bool {
    let seen = frame.pixel(x * frame.width / 320, y * frame.height / 200);
    seen.map(|channel| channel >> 2) == color.map(|channel| channel >> 2)
}

fn shows_page(frame: &Frame, paper: [u8; 3]) -> bool {
    let corners = [(0, 0), (319, 199)]
        .iter()
        .all(|&(x, y)| shows(frame, x, y, RED));
    corners && shows(frame, 1, 0, paper) && shows(frame, 318, 199, paper)
}

#[test]
fn start_and_done_run_in_order_and_time_is_right() {
    on_each(Machine::emulators(), |machine| {
        let drive = folder();
        let game = game("clock /FRAMES=100 /LOG=GAME.LOG").record_audio();
        let runs = machine.run_clean_in(&drive, [game]);
        assert_eq!(codes(&runs), [0]);
        assert_eq!(
            steps(&log(&drive, "GAME.LOG")),
            [&START[..], &DONE].concat()
        );

        let (_, elapsed_ms) = runs[0].stdout.split_once("70 frames take ").unwrap();
        let elapsed_ms: u32 = elapsed_ms.trim_end().parse().unwrap();
        assert!((980..=1020).contains(&elapsed_ms), "{elapsed_ms} ms");
        let hertz = pitch(&runs[0].audio().unwrap(), Channel::Left);
        assert!((hertz - 440.0).abs() < 4.0, "{hertz} Hz");
    });
}

#[test]
fn every_way_out_restores_the_machine_and_the_game_runs_again() {
    let logged = |args: &str, name: &str| game(&format!("{args} /LOG={name}"));
    on_each(Machine::matrix(), |machine| {
        let drive = folder();
        let runs = machine.run_clean_in(
            &drive,
            [
                logged("", "QUIT").key(1000, "escape"),
                logged("", "ALTQ").key(1000, "a-q"),
                logged("", "CTRLC").key(1000, "c-c"),
                logged("", "BREAK").scan_codes(1000, &BREAK),
                logged("error", "ERROR"),
                logged("panic", "PANIC"),
                logged("stuck", "STUCK")
                    .key(1000, "c-break")
                    .scan_codes(1500, &BREAK),
                logged("/FRAMES=5", "AGAIN"),
            ],
        );
        assert_eq!(codes(&runs), [7, 0, 130, 130, 1, 101, 130, 0]);
        assert!(runs[4].stderr.contains("asked to fail"));
        assert!(runs[5].stderr.contains("asked to panic") && runs[5].stderr.contains("game.rs:"));
        let mut expected = [&START[..], &DONE].concat();
        expected.retain(|&step| step != "done: sound" || machine.kind != Kind::Bochs);
        for name in ["QUIT", "ALTQ", "CTRLC", "BREAK", "ERROR", "AGAIN"] {
            assert_eq!(steps(&log(&drive, name)), expected, "{name}");
        }
        // These run only the runtime's undo records.
        for name in ["PANIC", "STUCK"] {
            assert_eq!(steps(&log(&drive, name)), START, "{name}");
        }
    });
}

#[test]
fn alt_q_can_be_turned_off() {
    let run = Machine::default().run(game("no-shortcut").key(500, "a-q").key(1200, "escape"));
    assert_eq!(run.exit_code, Some(7));
    assert!(run.stdout.contains("Press LeftAlt\nPress Q\n"), "{run}");
}

#[test]
fn a_person_can_play_and_leave_in_each_emulator() {
    on_each(Machine::emulators(), |machine| {
        let drive = folder();
        let programs = [
            game(""),
            game(""),
            game(""),
            game("panic"),
            game("/FRAMES=5"),
        ];
        let boot = machine.boot(&drive).program(probe());
        let boot = programs
            .into_iter()
            .fold(boot, |boot, it| boot.program(it).program(probe()));
        let mut desktop = Desktop::start(boot);

        desktop.wait_for("ready");
        let window = desktop.wait_for_picture(|frame| shows_page(frame, BLUE));
        desktop.move_mouse(window.width / 2, window.height / 2);
        desktop.key("Tab");
        desktop.wait_for("Press Tab\nRelease Tab\n");
        desktop.wait_for_picture(|frame| shows_page(frame, GREEN));
        desktop.move_mouse(window.width * 3 / 4, window.height / 4);
        desktop.click(1);
        desktop.wait_for_picture(|frame| shows(frame, 240, 50, RED));
        desktop.key("Escape");
        for key in ["alt+q", "ctrl+c"] {
            desktop.wait_for("ready");
            desktop.wait_for_picture(|frame| shows_page(frame, BLUE));
            desktop.key(key);
        }

        let runs = desktop.finish();
        for (pair, code) in runs[1..].chunks(2).zip([7, 0, 130, 101, 0]) {
            assert_eq!(pair[0].exit_code, Some(code));
            assert_same_machine(&runs[0], &pair[1]);
        }
    });
}

#[test]
fn config_then_blaster_then_detection_find_the_card() {
    const FOUND: &str = "Sound Blaster at 240h, IRQ 5, DMA 1";
    let machine = Machine::default().with("[sblaster]\nsbtype=sbpro2\nsbbase=240\nirq=5\ndma=1");
    for (config, blaster, expected) in [
        (None, "", FOUND),
        (None, "A240 I5 D1", FOUND),
        (
            None,
            "A220 I5 D1",
            "no sound: no Sound Blaster answers at port 220h",
        ),
        (
            Some("[Sound]\r\nSoundCard=2\r\nSBPort=4\r\nSBIRQ=5"),
            "A220 I7 D1",
            FOUND,
        ),
        (
            Some("[Sound]\r\nSoundCard=0"),
            "A240 I5 D1",
            "done: keyboard",
        ),
    ] {
        let drive = folder();
        if let Some(config) = config {
            fs::write(drive.path().join("CONFIG.INI"), config).unwrap();
        }
        let boot = machine
            .boot(&drive)
            .command(&format!("set BLASTER={blaster}"));
        let game = game("/FRAMES=20 /LOG=GAME.LOG").record_audio();
        let run = boot.program(game).run().unwrap().runs.remove(0);
        assert_eq!(run.exit_code, Some(0));
        let log = log(&drive, "GAME.LOG");
        assert!(
            log.iter().any(|line| line.starts_with(expected)),
            "{log:#?}"
        );
        let heard = run.audio().is_ok_and(|audio| !audible(&audio).is_empty());
        assert_eq!(heard, expected == FOUND, "{log:#?}");
    }
}

#[test]
fn a_config_file_from_a_real_setup_program_is_obeyed() {
    let Some(setup) = corpus("dge/setup") else {
        return;
    };
    let drive = copy_of(setup);
    let machine = Machine::default().with("[sblaster]\nirq=7");
    assert_eq!(
        codes(&machine.run_in(&drive, [game("/FRAMES=2 /LOG=GAME.LOG")])),
        [0]
    );
    let log = log(&drive, "GAME.LOG").join("\n");
    assert!(
        log.contains("Sound Blaster at 220h, IRQ 7") && !log.contains("mouse"),
        "{log}"
    );
}

#[test]
fn a_machine_with_no_card_and_no_mouse_plays_in_silence() {
    let machine = Machine::default().with("[sblaster]\nsbtype=none\n[dos]\nint33=false");
    let drive = folder();
    assert_eq!(
        codes(&machine.run_clean_in(&drive, [game("/FRAMES=5 /LOG=GAME.LOG")])),
        [0]
    );
    let log = log(&drive, "GAME.LOG").join("\n");
    assert!(
        log.contains("no sound: ") && log.contains("no mouse: "),
        "{log}"
    );
}
