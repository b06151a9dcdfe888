//! Typing, the mouse's range and the joystick, through the program in `tests/input`.

use mode13_emulator_tests::{
    Boot, Desktop, End, Kind, Machine, Program, Run, assert_same_machine, build, extras, folder,
    on_each, probe,
};
use std::fs;

fn input(args: &str) -> Program {
    Program::new(build("input")).args(args.split(' '))
}

fn numbers(line: &str) -> Vec<i32> {
    line.split_whitespace()
        .filter_map(|it| it.parse().ok())
        .collect()
}

/// The default machine, and those that `DOS_EXTRAS` adds.
fn hosts() -> Vec<Machine> {
    [vec![Machine::default()], Machine::matrix().split_off(6)].concat()
}

fn outputs(runs: &[Run]) -> Vec<&str> {
    runs.iter().map(|run| run.stdout.trim()).collect()
}

#[test]
fn text_follows_the_layout_and_the_locks() {
    // Y three times by repeat; Shift+2; the key after L, under Caps Lock; right Alt+Q; Ctrl+A; Esc.
    let bytes = [
        0x15, 0x15, 0x15, 0x95, 0x2A, 0x03, 0x83, 0xAA, 0x3A, 0xBA, 0x27, 0xA7, 0x1E, 0x9E, 0xE0,
        0x38, 0x10, 0x90, 0xE0, 0xB8, 0x1D, 0x1E, 0x9E, 0x9D, 0x01, 0x81,
    ];
    on_each(hosts(), |machine| {
        // Each run leaves Caps Lock on, and the next must find it off.
        let programs = ["type us", "type gr"].map(|it| input(it).scan_codes(500, &bytes));
        let runs = machine.run_clean_in(folder(), programs);
        for (run, expected) in runs.iter().zip(["yyy@;A", "zzz\"ÖA@"]) {
            let (text, longest_poll) = run.stdout.split_once('\n').unwrap();
            assert_eq!(text, expected);
            // Had the keyboard not acknowledged the lights, the wait would be 20 ms or more.
            if !machine.kind.boots_dos() {
                assert!(numbers(longest_poll)[0] < 10, "{run}");
            }
        }
    });
}

#[test]
fn the_layout_comes_from_keyb_or_else_the_country() {
    let programs = ["layout", "keyb FR", "keyb US", "keyb ??"].map(input);
    let german = Machine::default().with("[config]\ncountry=49");
    let runs = german.run_in(folder(), programs);
    assert_eq!(outputs(&runs), ["gr", "fr", "us", "gr"]);
}

/// Runs `command` with each name, and expects its layout, with nothing else changed.
#[track_caller]
fn assert_layouts(boot: Boot, command: &str, cases: &[(&str, &str)]) {
    let boot = cases.iter().fold(boot, |boot, (name, _)| {
        boot.command(&format!("{command} {name}"))
            .program(input("ahead"))
    });
    let probed = [probe(), input("ahead"), probe()];
    let report = probed.into_iter().fold(boot, Boot::program).run().unwrap();
    assert!(report.end == End::Finished, "{report}");
    assert_same_machine(&report.runs[cases.len()], &report.runs[cases.len() + 2]);
    let seen = cases.iter().zip(outputs(&report.runs));
    let seen = seen.map(|((name, _), output)| format!("{name}: {output}"));
    let expected = cases
        .iter()
        .map(|(name, layout)| format!("{name}: {layout} abcdefghijklmno"));
    assert_eq!(seen.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}

/// Names that every driver takes. The Swiss and Belgian layouts get the one with their letters.
const LAYOUTS: [(&str, &str); 9] = [
    ("gr", "gr"),
    ("fr", "fr"),
    ("uk", "uk"),
    ("no", "no"),
    ("sv", "sv"),
    ("su", "sv"),
    ("sg", "gr"),
    ("us", "us"),
    ("be", "fr"),
];

#[test]
fn the_layouts_of_both_dosboxes_are_noticed() {
    let mut machines = [hosts(), vec![Machine::dosbox()]].concat();
    machines.retain(|machine| matches!(machine.kind, Kind::DosBox | Kind::DosBoxX));
    on_each(machines, |machine| {
        let drive = folder();
        let others = [("dv", "dvorak"), ("co", "colemak")];
        let known = if machine.kind == Kind::DosBox { 1 } else { 2 };
        assert_layouts(
            machine.boot(&drive),
            "keyb",
            &[&LAYOUTS, &others[..known]].concat(),
        );
        let german = machine.with("[dos]\nkeyboardlayout=gr");
        assert_eq!(german.run(input("layout")).stdout, "gr\n");
    });
}

#[test]
fn the_layouts_of_freedos_keyb_and_mkeyb_are_noticed() {
    let Some(extras) = extras("KEYB and MKEYB") else {
        return;
    };
    let drive = folder();
    for name in ["KEYB.EXE", "KEYBOARD.SYS", "MKEYB.EXE"] {
        fs::copy(extras.join(name), drive.path().join(name)).unwrap();
    }
    // KEYB has no Norwegian layout for code page 437.
    let for_keyb = LAYOUTS.map(|case| {
        if case.0 == "no" {
            ("no,865", "no")
        } else {
            case
        }
    });
    let freedos = ["freedos-bare", "freedos-jemm386"].map(Machine::extra);
    on_each(freedos.into_iter().flatten(), |machine| {
        assert_layouts(machine.boot(&drive), "KEYB", &for_keyb);
        assert_layouts(machine.boot(&drive), "MKEYB", &LAYOUTS);
    });
}

#[test]
fn the_mouse_stops_at_the_corner_of_each_mode() {
    on_each([hosts(), vec![Machine::dosbox()]].concat(), |machine| {
        let run = machine.run(input("corners"));
        // The driver's units to a pixel or cell, and the last of those.
        let expected = [
            ([2, 1], [319, 199]),
            ([2, 1], [319, 239]),
            ([8, 8], [79, 24]),
            ([8, 8], [79, 49]),
        ];
        assert_eq!(run.stdout.lines().count(), expected.len(), "{run}");
        for (seen, (units, last)) in run.stdout.lines().map(numbers).zip(expected) {
            assert_eq!([seen[0] / units[0], seen[1] / units[1]], last, "{run}");
            assert_eq!(seen[2..], last, "{run}");
        }
    });
}

#[test]
fn a_click_keeps_its_place_when_the_mouse_moves_on() {
    let with_real_driver = hosts().into_iter().filter(|it| it.kind.boots_dos());
    on_each(with_real_driver, |machine| {
        assert_eq!(machine.run(input("click")).stdout, "160 164\n");
    });
}

#[test]
fn an_empty_gameport_is_no_joystick() {
    on_each([hosts(), vec![Machine::dosbox()]].concat(), |machine| {
        let run = machine.run(input("steady 0 0"));
        assert!(
            run.stdout.starts_with("none") && numbers(&run.stdout)[0] <= 5,
            "{run}"
        );
    });
}

#[test]
fn a_stick_at_rest_reads_the_same_at_any_speed_and_under_interrupts() {
    let mut machines = hosts();
    machines.retain(|it| !it.kind.boots_dos());
    machines.extend([
        Machine::default().with("[cpu]\ncycles=fixed 4000"),
        Machine::dosbox(),
    ]);
    on_each(machines, |machine| {
        let programs = ["steady 0 0", "steady 19 0", "steady 700 500"].map(input);
        for run in machine.with_joystick().run_in(folder(), programs) {
            // The emulators' pulse lasts 684 microseconds.
            assert!(
                matches!(numbers(&run.stdout)[..], [640..=730, 640..=730, 0]),
                "{run}"
            );
        }
    });
}

#[test]
fn a_joystick_tilts_and_fires() {
    let drive = folder();
    let boot = Machine::with_keys_as_joystick(&drive).boot(&drive);
    let mut desktop = Desktop::start(boot.program(input("stick")));
    desktop.wait_for("ready");
    for (key, name, tilt) in [
        ("1", "Left", "-256 0"),
        ("2", "Right", "256 0"),
        ("3", "Up", "0 -256"),
        ("4", "Down", "0 256"),
        ("5", "A", "0 0"),
        ("6", "B", "0 0"),
    ] {
        desktop.key_down(key);
        desktop.wait_for(&format!("+{name} {tilt}\n"));
        desktop.key_up(key);
        desktop.wait_for(&format!("-{name} 0 0\n"));
    }
    assert_eq!(desktop.output().lines().count(), 13);
    desktop.key("Escape");
    assert_eq!(desktop.finish()[0].exit_code, Some(0));
}
