//! Each video mode on DOS, against what the same game shows on the host.

#[path = "../../../engine/src/modes.rs"]
mod modes;

use mode13::headless::{Headless, Screenshot};
use mode13_emulator_tests::{
    Cpu, Desktop, Frame, Kind, Machine, Package, Program, folder, on_each,
};

const MODES: [&str; 4] = ["13", "x", "25", "50"];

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
    let matches = |x: usize, y: usize| {
        let at = (
            (x * width / frame.width) as i32,
            (y * height / frame.height) as i32,
        );
        let color = match shot.cells.get(at) {
            Some(cell) if cell.character() == ' ' => cell.paper(),
            Some(cell) => cell.ink(),
            None => shot.pixels.pixel(at).unwrap(),
        };
        frame.pixel(x, y).map(|it| it >> 2) == shot.palette[color].map(|it| it >> 2)
    };
    (0..frame.height).all(|y| (0..frame.width).all(|x| matches(x, y)))
}

#[test]
fn every_frame_is_shown_whole_in_order_and_in_its_own_colours() {
    // Only with two pages can no interrupt make a frame tear.
    let cases = ["13", "x", "x sound", "25", "50"];
    let programs = cases.map(|mode| game(&format!("{mode} /FRAMES=54")).record_video());
    let runs = Machine::default().run_in(folder(), programs);
    for (mode, run) in cases.into_iter().zip(runs) {
        let (expected, mut seen) = (on_the_host(mode), Vec::new());
        let identify = |frame: &Frame| seen.push(expected.iter().position(|it| shows(frame, it)));
        match mode {
            "25" | "50" => run.text_frames(identify).unwrap(),
            _ => run.frames(identify).unwrap(),
        }
        // The emulator shows nothing for a while after a change of mode.
        seen.dedup();
        let wanted: Vec<_> = (12..expected.len()).map(Some).collect();
        let is_there = seen.windows(wanted.len()).any(|part| part == wanted);
        assert!(is_there, "mode {mode} showed {seen:?}");
    }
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
        let args = [&quits[0], &quits[1], "x panic", "25 panic"];
        let runs = machine.run_clean_in(folder(), args.map(game));
        let codes: Vec<_> = runs.iter().map(|run| run.exit_code.unwrap()).collect();
        assert_eq!(codes, [0, 0, 101, 101]);
        for (run, expected_ms) in runs.iter().zip([1168_u32, 999]).filter(|_| is_timed) {
            let (_, elapsed_ms) = run.stdout.split_once("70 frames take ").unwrap();
            let elapsed_ms: u32 = elapsed_ms.trim_end().parse().unwrap();
            assert!(elapsed_ms.abs_diff(expected_ms) < 10, "{run}");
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
