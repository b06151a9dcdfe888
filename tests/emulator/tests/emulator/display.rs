//! Each video mode on DOS, against what the same game shows on the host.

#[path = "../../../engine/src/modes.rs"]
mod modes;

use mode13::headless::{Headless, Screenshot};
use mode13_emulator_tests::{
    Cpu, Desktop, Frame, Kind, Machine, Memory, Package, Program, Run, folder, on_each,
};
use std::fs;

const MODES: [&str; 5] = ["13", "x", "25", "50", "480"];

fn game(args: &str) -> Program {
    Program::new(Package::new("engine").bin("modes").build()).args(args.split(' '))
}

/// Every frame up to the one that stays.
fn on_the_host(args: &str) -> Vec<Screenshot> {
    let script = Headless::new().args(args.split(' '));
    let script = (0..=modes::LAST_FRAME).fold(script, |script, _| script.wait(1).screenshot());
    script.run(|| modes::start()?.run("scene")).screenshots
}

fn size(shot: &Screenshot) -> (usize, usize) {
    let bounds = shot.pixels.bounds().union(shot.cells.bounds());
    (bounds.width as usize, bounds.height as usize)
}

/// Compares every pixel, to the six bits of a VGA. The game's glyphs are all ink or all paper.
fn shows(frame: &Frame, shot: &Screenshot) -> bool {
    let (width, height) = size(shot);
    let color = |index: usize| {
        let cell = shot
            .cells
            .get(((index % width) as i32, (index / width) as i32));
        cell.map(|cell| match cell.character() {
            ' ' => cell.paper(),
            _ => cell.ink(),
        })
    };
    let cells: Vec<u8> = (0..).map_while(color).collect();
    let indices = if cells.is_empty() {
        shot.pixels.pixels()
    } else {
        &cells
    };
    // Unoptimised, this loop is many times faster than one with iterators.
    let (seen, palette, mut at) = (&frame.pixels[..], shot.palette.colors(), 0);
    while at < seen.len() {
        let (x, y) = (at % frame.width, at / frame.width);
        let index = indices[y * height / frame.height * width + x * width / frame.width];
        let ([a, b, c], [d, e, f]) = (seen[at], palette[index as usize]);
        if (a ^ d | b ^ e | c ^ f) > 3 {
            return false;
        }
        at += 1;
    }
    true
}

/// Runs each case, and gives `check` the number of each frame that was shown, if it was a whole one.
fn watch(machine: &Machine, cases: &[&str], check: impl Fn(&str, &Run, &[Option<usize>])) {
    let program = |case| game(&format!("{case} /FRAMES=54")).record_video();
    let runs = machine.run_in(folder(), cases.iter().map(program));
    for (&case, run) in cases.iter().zip(runs) {
        assert_eq!(run.exit_code, Some(0), "{case}: {run}");
        let (expected, mut seen) = (on_the_host(case), Vec::new());
        let mut previous: Option<Frame> = None;
        let identify = |frame: &Frame| {
            if previous.as_ref() != Some(frame) {
                seen.push(expected.iter().position(|it| shows(frame, it)));
                previous = Some(frame.clone());
            }
        };
        match case {
            "25" | "50" => run.text_frames(identify).unwrap(),
            _ => run.frames(identify).unwrap(),
        }
        seen.dedup();
        println!("{case}: {run}{seen:?}");
        check(case, &run, &seen);
    }
}

/// The emulator shows nothing for a while after a change of mode.
fn assert_all_whole(case: &str, _: &Run, seen: &[Option<usize>]) {
    let wanted: Vec<_> = (12..=modes::LAST_FRAME as usize).map(Some).collect();
    let is_there = seen.windows(wanted.len()).any(|part| part == wanted);
    assert!(is_there, "{case} showed {seen:?}");
}

fn assert_ends_right(case: &str, _: &Run, seen: &[Option<usize>]) {
    let last = Some(modes::LAST_FRAME as usize);
    assert!(seen.contains(&last), "{case} showed {seen:?}");
}

fn with_card(card: &str) -> Machine {
    let mut machine = Machine::default().with(&format!("[dosbox]\nmachine={card}"));
    machine.name = card.into();
    machine
}

fn bytes_written(run: &Run) -> usize {
    let (_, rest) = run.stdout.split_once("a frame wrote ").unwrap();
    rest.lines().next().unwrap().parse().unwrap()
}

#[test]
fn every_frame_is_shown_whole_in_order_and_in_its_own_colours() {
    // Only with two pages can no interrupt make a frame tear.
    let cases = ["13", "x", "x sound", "x late", "25", "50", "480"];
    watch(&Machine::default(), &cases, assert_all_whole);
}

#[test]
fn a_slow_card_scrolls_without_tearing_even_when_frames_are_late() {
    let cases = [
        "13 scroll",
        "13 scroll sound",
        "13 scroll late",
        "x scroll late",
    ];
    watch(&Machine::default().on_isa(), &cases, |case, run, seen| {
        assert_all_whole(case, run, seen);
        assert!(bytes_written(run) < 24_000, "{run}");
    });
    let cases = ["13", "13 scroll torn", "x scroll torn", "400"];
    watch(&Machine::default().on_isa(), &cases, assert_ends_right);
}

#[test]
fn scrolling_is_right_on_cards_that_wrap_differently() {
    let cards = ["vgaonly", "svga_et3000", "svga_et4000", "svga_paradise"];
    on_each(cards.map(with_card), |machine| {
        // With sound the palette stays. These cards' last rows may be drawn late, in the next one.
        let cases = ["13 scroll sound", "x scroll sound"];
        watch(&machine.on_isa(), &cases, |case, run, seen| {
            // Where the picture has to jump back in memory, it is written whole and may tear.
            let whole = (12..=48).filter(|&number| seen.contains(&Some(number)));
            assert!(whole.count() >= 34, "{case} showed {seen:?}");
            assert_ends_right(case, run, seen);
        });
    });
}

#[test]
fn a_late_frame_does_not_wait_and_vsync_can_be_off() {
    let cases = ["13 late", "x late", "13 scroll late", "13 torn"];
    let programs = cases.map(|case| game(&format!("{case} /FRAMES=101")));
    for machine in [Machine::default(), Machine::default().on_isa()] {
        let runs = machine.run_in(folder(), programs.clone());
        // Waiting would make these 1,998, 2,336, 1,998 and 999.
        for (run, most_ms) in runs.iter().zip([1400, 1400, 1400, 500]) {
            assert!(milliseconds(run) < most_ms, "{run}");
        }
    }
}

#[test]
fn a_game_goes_through_every_mode_by_banks_or_linear_memory() {
    let cards = [
        Machine::dosbox_x(Memory::Vcpi, Cpu::I386),
        with_card("vesa_oldvbe"),
    ];
    let hosts = ["dosbox-x-cwsdpmi-386", "dosbox-x-hdpmi32-486"].map(Machine::extra);
    // It has room for only one page of the larger modes.
    let small = with_card("vesa_nolfb").with("[video]\nvmemsize=1");
    on_each(
        cards
            .into_iter()
            .chain([small])
            .chain(hosts.into_iter().flatten()),
        |machine| {
            watch(machine, &["13 tour"], |_, _, seen| {
                // One frame on each page of each graphics mode.
                for number in [3, 8, 9, 14, 15, 20, 21, 32, 33, 38, 39, 48] {
                    assert!(seen.contains(&Some(number)), "{number} is not in {seen:?}");
                }
            });
        },
    );
}

#[test]
fn without_vesa_a_game_is_told_and_can_go_on() {
    let runs = with_card("vgaonly").run_clean_in(folder(), ["480", "13 tour /FRAMES=20"].map(game));
    let message = "in 256 colours needs a VESA BIOS of version 1.2 or later";
    for (run, code) in runs.iter().zip([1, 0]) {
        assert!(
            run.exit_code == Some(code) && run.stderr.contains(message),
            "{run}"
        );
    }
}

fn milliseconds(run: &Run) -> u32 {
    let (_, elapsed_ms) = run.stdout.split_once("70 frames take ").unwrap();
    elapsed_ms.trim_end().parse().unwrap()
}

#[test]
fn modes_keep_their_rate_with_sound_and_restore_the_machine() {
    let mut machines = Machine::matrix();
    machines.retain(|it| it.kind.boots_dos() || it.cpu == Cpu::I386);
    machines.push(Machine::dosbox());
    on_each(machines, |machine| {
        let is_timed = ["dosbox-0.74", "dosbox-x-xms-386"].contains(&machine.name.as_str());
        let frames = if is_timed { 101 } else { 3 };
        let quits = ["x", "50"].map(|mode| format!("{mode} sound /FRAMES={frames}"));
        let args = [
            &quits[0],
            &quits[1],
            "x panic",
            "25 panic",
            "480 panic /LOG=MODE.LOG",
        ];
        let drive = folder();
        let runs = machine.run_clean_in(&drive, args.map(game));
        let log = fs::read_to_string(drive.path().join("MODE.LOG")).unwrap();
        assert!(log.contains("VESA memory is linear, pages: 2"), "{log}");
        let codes: Vec<_> = runs.iter().map(|run| run.exit_code.unwrap()).collect();
        assert_eq!(codes, [0, 0, 101, 101, 101]);
        for (run, expected_ms) in runs.iter().zip([1168_u32, 999]).filter(|_| is_timed) {
            assert!(milliseconds(run).abs_diff(expected_ms) < 10, "{run}");
        }
    });
}

#[test]
fn both_dosboxes_show_each_mode_and_the_mouse_reaches_its_corner() {
    on_each(Machine::emulators(), |machine| {
        let drive = folder();
        let boot = MODES.map(game).into_iter();
        let mut desktop = Desktop::start(boot.fold(machine.boot(&drive), |b, it| b.program(it)));
        for mode in MODES {
            let last = on_the_host(mode).pop().unwrap();
            let frame = desktop.wait_for_picture(|frame| shows(frame, &last));
            let (width, height) = size(&last);
            desktop.move_mouse(frame.width / 3, frame.height / 3);
            desktop.move_mouse(frame.width - 1, frame.height - 1);
            // DOSBox 0.74 spreads a pointer that it has not captured over 25 rows at most.
            let is_short = (machine.kind, mode) == (Kind::DosBox, "50");
            let last_row = if is_short { 25 } else { height - 1 };
            desktop.wait_for(&format!("pointer {} {last_row}\n", width - 1));
            desktop.key("Escape");
        }
        assert!(desktop.finish().iter().all(|run| run.exit_code == Some(0)));
    });
}
